"""The forms of a tournament's pages."""

from datetime import datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from django import forms
from django.utils import timezone
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from accounts.errors import Refusal
from accounts.folding import tidy
from accounts.words import require_clean
from games.board.rules_summary import VARIANTS, clock_in_words
from games.engine import Rules
from games.engine.rules import MAX_SEATS, MIN_SEATS
from games.history.forms import LONGEST_ZONE_NAME
from games.lobby.forms import CLOCKS
from games.models import RoundSeat, Tournament
from games.models.tournaments import NOTICE_LENGTH, TITLE_LENGTH
from games.tables.names import BOT_NAMES, BUFFALO
from games.tournaments.entrants import MOST_BOTS
from games.tournaments.planning import most_seats

MOST_ROUNDS = 20
MOST_HEADS = 9999
LONGEST_LIST = 100_000
FURTHEST_START = timedelta(days=366)
FOLDED = ("pairing", "scoring", "has_final", "same_cards", "listed", "starts_at")
# The fields that are columns as they stand.
PLAIN = ("table_size", "round_count", *FOLDED)
# The buffalo is one team's game, and ranks nobody.
GAMES = {line.anchor: (option, line) for option, line in VARIANTS.items() if option[0] != "coop"}


class PublicText(forms.CharField):
    """One line that everybody in the tournament will read."""

    def to_python(self, value: Any) -> str:
        text = tidy(super().to_python(value) or "")
        return "".join(each for each in text if each.isprintable() or each in "\u200c\u200d")

    def clean(self, value: Any) -> str:
        text: str = super().clean(value)
        try:
            require_clean(text)
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message) from refusal
        return text


def _lengths() -> list[tuple[int, str]]:
    deals = [(n, ngettext("%d deal", "%d deals", n) % n) for n in range(1, 7)]
    return [*deals, (0, gettext("Match to %(target)d") % {"target": Rules().target})]


def _clocks() -> list[tuple[int, str]]:
    return [(seconds, clock_in_words(seconds or None)) for seconds in (*CLOCKS, 0)]


class TournamentForm(forms.Form):
    """A field that is left out has its default."""

    name = PublicText(
        label=_("Name of the tournament"),
        max_length=TITLE_LENGTH,
        widget=forms.TextInput({"placeholder": _("6 nimmt! tournament")}),
    )
    kind = forms.ChoiceField(
        label=_("How you play"),
        help_text=_(
            "A class plays on phones too, with a practice deal first and no chat or spectators. "
            "With real cards, the site seats people and each table keeps score on a phone."
        ),
        choices=[("phones", _("On phones")), ("class", _("Class")), ("real", _("Real cards"))],
        initial="phones",
        widget=forms.RadioSelect,
    )
    table_size = forms.TypedChoiceField(
        label=_("Players at a table"),
        help_text=_("If the numbers do not work out, some tables differ by one."),
        choices=[(seats, seats) for seats in range(MIN_SEATS, MAX_SEATS + 1)],
        coerce=int,
        initial=5,
        widget=forms.RadioSelect,
    )
    round_count = forms.IntegerField(
        label=_("Rounds"), min_value=1, max_value=MOST_ROUNDS, initial=3
    )
    deals = forms.TypedChoiceField(label=_("Each round"), choices=_lengths, coerce=int, initial=2)
    game = forms.ChoiceField(
        label=_("Game"),
        choices=[("classic", _("Classic")), *((key, each[1].name) for key, each in GAMES.items())],
        initial="classic",
    )
    clock = forms.TypedChoiceField(label=_("Clock"), choices=_clocks, coerce=int, initial=30)

    pairing = forms.ChoiceField(
        label=_("Pairing"),
        help_text=_("Swiss seats people with others who are doing about as well."),
        choices=Tournament.Pairing.choices,
        initial=Tournament.Pairing.SWISS,
        widget=forms.RadioSelect,
    )
    scoring = forms.ChoiceField(
        label=_("Standings by"),
        choices=Tournament.Scoring.choices,
        initial=Tournament.Scoring.POINTS,
        widget=forms.RadioSelect,
    )
    has_final = forms.BooleanField(
        label=_("End with a final"),
        help_text=_("After the last round, the best play at one table."),
    )
    same_cards = forms.BooleanField(
        label=_("Same cards at every table"),
        help_text=_("You are scored against those who held the same hand."),
    )
    listed = forms.BooleanField(
        label=_("Public"), help_text=_("Show it on the home page, so that anyone can join.")
    )
    starts_at = forms.DateTimeField(
        label=_("Start by itself at"),
        help_text=_("Each further round then starts a minute after the last has ended."),
        widget=forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M"),
    )
    # The page's script fills it in, so that the time is the organiser's own.
    zone = forms.CharField(initial="UTC", widget=forms.HiddenInput)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for field in self.fields.values():
            field.required = False

    def full_clean(self) -> None:
        try:
            zone = ZoneInfo((self.data.get("zone") or "UTC")[:LONGEST_ZONE_NAME])
        except (ZoneInfoNotFoundError, ValueError, OSError):
            zone = None
        with timezone.override(zone):
            super().full_clean()
        if zone is None and self.cleaned_data.get("starts_at"):
            self.add_error("starts_at", _("Your device’s time zone is not known here."))

    def clean_starts_at(self) -> datetime | None:
        when: datetime | None = self.cleaned_data["starts_at"]
        if when and not timezone.now() < when < timezone.now() + FURTHEST_START:
            raise forms.ValidationError(_("Choose a time within the next twelve months."))
        return when

    def clean(self) -> None:
        if self.errors:
            return
        data = self.cleaned_data
        for name, field in self.fields.items():
            if data[name] in ("", None):
                data[name] = field.initial
        if data["table_size"] > (most := most_seats(_rules(data["game"], data["deals"]).dealing)):
            message = _("This game is for at most %(most)d at a table.") % {"most": most}
            self.add_error("table_size", message)
        data["same_cards"] &= data["kind"] != "real"  # The form does not offer it then.

    @property
    def is_unfolded(self) -> bool:
        """Whether "More options" holds a mistake, or a choice that was made before."""
        changed = (
            self.initial.get(name) not in (None, False, self.fields[name].initial)
            for name in FOLDED
        )
        return any(changed) or any(name in self.errors for name in FOLDED)

    def options(self) -> dict[str, Any]:
        """Of a valid form: the tournament's columns."""
        data = self.cleaned_data
        return {name: data[name] for name in PLAIN} | {
            "name": data["name"] or gettext("6 nimmt! tournament"),
            "rules": _rules(data["game"], data["deals"]).options(),
            "clock": None if data["kind"] == "real" else data["clock"] or None,
            "is_class": data["kind"] == "class",
            "real_cards": data["kind"] == "real",
        }


def _rules(game: str, deals: int) -> Rules:
    variant = dict([GAMES[game][0]]) if game in GAMES else {}
    return Rules.of(variant | {"deals": deals or None})


def choices_of(tournament: Tournament) -> dict[str, Any]:
    """What `TournamentForm` shows of a tournament that exists."""
    rules = Rules.of(tournament.rules)
    deals = rules.deals or 0
    choices = {name: getattr(tournament, name) for name in ("name", *PLAIN)} | {
        "kind": "real" if tournament.real_cards else "class" if tournament.is_class else "phones",
        "deals": deals,
        "game": next((game for game in GAMES if _rules(game, deals) == rules), "classic"),
    }
    if not tournament.real_cards:
        choices["clock"] = tournament.clock or 0
    if tournament.starts_at and tournament.starts_at < timezone.now():
        del choices["starts_at"]
    return choices


class NoticeForm(forms.Form):
    notice = PublicText(label=_("Notice to everyone"), max_length=NOTICE_LENGTH, required=False)


class NamesForm(forms.Form):
    names = forms.CharField(
        label=_("Names"),
        help_text=_(
            "One a line, or copied from a spreadsheet. "
            "Whoever joins under one of these names takes that place."
        ),
        max_length=LONGEST_LIST,
        strip=False,
        widget=forms.Textarea({"rows": 5}),
    )


class BotsForm(forms.Form):
    count = forms.IntegerField(label=_("How many"), min_value=1, max_value=MOST_BOTS, initial=1)
    level = forms.ChoiceField(
        label=_("Level"),
        choices=[each for each in BOT_NAMES.items() if each[0] != BUFFALO],
        initial="medium",
    )


class RoundForm(forms.Form):
    """The round that the page showed, so that a late press does not hit the one after."""

    number = forms.IntegerField(label=_("Round"), min_value=1, max_value=MOST_ROUNDS + 1)


class SwapForm(forms.Form):
    def __init__(self, data: Any, tournament: Tournament) -> None:
        super().__init__(data)
        choices = tournament.entrants.values_list("pk", "name")
        self.fields["entrant"] = forms.TypedMultipleChoiceField(
            choices=list(choices), coerce=int, label=_("Players"), required=False
        )


class ResultForm(forms.Form):
    """The heads of each seat of one table."""

    def __init__(self, data: Any, seats: list[RoundSeat], names: dict[int, str]) -> None:
        super().__init__(data)
        for seat in seats:
            self.fields[f"heads_{seat.position}"] = forms.IntegerField(
                label=names[seat.entrant_id], min_value=0, max_value=MOST_HEADS, initial=seat.heads
            )

    def heads(self) -> dict[int, int]:
        return dict(enumerate(self.cleaned_data.values()))


def cleaned(form: forms.Form) -> dict[str, Any]:
    """For a form on a live page, whose mistakes are shown as any other refusal is."""
    for name, errors in form.errors.items():
        raise Refusal(f"{form[name].label}: {errors[0]}")
    return form.cleaned_data
