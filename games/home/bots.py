"""The game that Play against bots deals. A cookie remembers a browser's choice."""

from datetime import timedelta
from itertools import cycle, islice

from django import forms
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext, pgettext_lazy

from accounts.errors import Refusal
from games.engine import Rules
from games.engine.rules import MAX_SEATS, MIN_SEATS
from games.lobby.presets import PRESETS
from games.tables.hosting import check_options
from games.tables.starting import QUICK_OPPONENTS
from games.tables.values import TableOptions

COOKIE = "bots"
REMEMBERED_FOR = timedelta(days=365)
USUAL = {"level": "mixed", "seats": 4, "game": "quick"}
LEVELS = {
    "mixed": pgettext_lazy("bots", "Mixed"),
    "random": pgettext_lazy("bots", "Random"),
    "easy": pgettext_lazy("bots", "Easy"),
    "medium": pgettext_lazy("bots", "Medium"),
    "hard": pgettext_lazy("bots", "Hard"),
    "expert": pgettext_lazy("bots", "Expert"),
}


class BotsForm(forms.Form):
    level = forms.ChoiceField(label=_("Level"), choices=LEVELS, widget=forms.RadioSelect)
    seats = forms.TypedChoiceField(
        label=_("Seats"),
        choices=[(seats, seats) for seats in range(MIN_SEATS, MAX_SEATS + 1)],
        coerce=int,
        widget=forms.RadioSelect,
    )
    game = forms.ChoiceField(
        label=_("Game"), choices=[(key, preset.name) for key, preset in PRESETS.items()]
    )

    @classmethod
    def remembered(cls, request: HttpRequest) -> "BotsForm":
        """A valid form, whatever the cookie holds."""
        form = cls(dict(zip(USUAL, request.COOKIES.get(COOKIE, "").split("."), strict=False)))
        if not form.is_valid():
            form = cls(USUAL)
            form.full_clean()
        return form

    def remember(self, request: HttpRequest, response: HttpResponse) -> None:
        choice = ".".join(str(self.cleaned_data[name]) for name in USUAL)
        response.set_cookie(
            COOKIE,
            choice,
            REMEMBERED_FOR,
            secure=request.is_secure(),
            httponly=True,
            samesite="Lax",
        )

    def clean(self) -> None:
        try:
            if not self.errors:
                check_options(TableOptions(self.rules, size=self.cleaned_data["seats"]))
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message) from refusal

    @property
    def rules(self) -> Rules:
        return PRESETS[self.cleaned_data["game"]].rules

    @property
    def opponents(self) -> list[str]:
        level, count = self.cleaned_data["level"], self.cleaned_data["seats"] - 1
        if level != "mixed":
            return [level] * count
        return list(islice(cycle(QUICK_OPPONENTS), count))

    def in_short(self) -> str:
        """Nothing for the usual game."""
        level, seats, game = (self.cleaned_data[name] for name in USUAL)
        if self.cleaned_data == USUAL:
            return ""
        bots = ngettext("With %d bot", "With %d bots", seats - 1) % (seats - 1)
        return f"{bots} · {LEVELS[level]} · {PRESETS[game].name}"
