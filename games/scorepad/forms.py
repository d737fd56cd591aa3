from collections.abc import Sequence
from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.errors import Refusal
from accounts.folding import fold
from accounts.forms import TYPED_LENGTH, RefusingForm
from accounts.models.users import NAME_LENGTH
from accounts.names import given_name
from games.engine.rules import MAX_SEATS, MIN_SEATS, RANGES, Rules

MOST_HEADS = 999


def spelt(heads: list[int]) -> str:
    """A deal's heads as one value of a form."""
    return "-".join(map(str, heads))


class HeadsField(forms.RegexField):
    """Reads what `spelt` writes."""

    def __init__(self) -> None:
        pattern = r"^[0-9]{1,3}(-[0-9]{1,3}){0,10}\Z"
        super().__init__(pattern, required=False, widget=forms.HiddenInput)

    def clean(self, value: Any) -> list[int]:
        return [int(part) for part in super().clean(value).split("-") if part]


def _rule_field(key: str, **options: Any) -> forms.IntegerField:
    allowed = RANGES[key]
    return forms.IntegerField(
        min_value=allowed[0], max_value=allowed[-1], required=False, **options
    )


class NamesForm(RefusingForm):
    """A field for each of a pad's players or, for a new pad, for as many as there can be."""

    def __init__(self, request: HttpRequest, players: Sequence[str] = ()) -> None:
        super().__init__(request)
        self.names: list[str] = []
        attrs = {"autocomplete": "off", "autocapitalize": "words", "enterkeyhint": "next"}
        for number, name in enumerate(players or [""] * MAX_SEATS, 1):
            field = self.fields[f"name{number}"] = forms.CharField(
                label=gettext("Player %(number)d") % {"number": number},
                max_length=TYPED_LENGTH,
                required=bool(players),
                initial=name,
            )
            field.widget.attrs |= attrs | {"maxlength": NAME_LENGTH, "placeholder": field.label}

    @property
    def name_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("name")]

    def clean(self) -> None:
        for field in self.name_fields:
            if typed := self.cleaned_data.get(field.name):
                with self.refusals(field.name):
                    self._add_name(given_name(typed))
        if len(self.names) < MIN_SEATS and not self.errors:
            self.add_error(None, gettext("Enter at least two names."))

    def _add_name(self, name: str) -> None:
        if fold(name) in map(fold, self.names):
            raise Refusal(gettext("Two players have this name. Add an initial to one."))
        self.names.append(name)


class NewPadForm(NamesForm):
    target = _rule_field("target", label=_("Heads that end the game"), initial=Rules().target)
    deals = _rule_field("deals", label=_("Or a fixed number of deals"))
    trimmed = forms.BooleanField(
        label=_("We play with ten cards a player, and four more"), required=False
    )
    cheap_55 = forms.BooleanField(label=_("Our 55 has five heads, not seven"), required=False)

    @property
    def rule_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.base_fields]

    @property
    def rules(self) -> dict[str, Any]:
        chosen = self.cleaned_data
        return {
            "target": chosen["target"],
            "deals": chosen["deals"],
            "deck": "trimmed" if chosen["trimmed"] else None,
            "heads_55": 5 if chosen["cheap_55"] else None,
        }


class DealForm(RefusingForm):
    seen = HeadsField()
    # The numbers that were questioned. Sending the same again overrules the doubt.
    insist = HeadsField()

    def __init__(self, request: HttpRequest, names: list[str], written: list[int]) -> None:
        super().__init__(request)
        wrong = gettext("Enter a number from 0 to %(most)d.") % {"most": MOST_HEADS}
        attrs = {"inputmode": "numeric", "autocomplete": "off", "maxlength": 3}
        for seat, name in enumerate(names):
            self.fields[f"heads{seat + 1}"] = forms.IntegerField(
                label=name,
                min_value=0,
                max_value=MOST_HEADS,
                initial=written[seat] if written else None,
                widget=forms.TextInput(attrs),
                error_messages=dict.fromkeys(
                    ("required", "invalid", "min_value", "max_value"), wrong
                ),
            )

    @property
    def heads(self) -> list[int]:
        return [self.cleaned_data[field.name] for field in self.visible_fields()]


class UndoForm(RefusingForm):
    seen = HeadsField()
