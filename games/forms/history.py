"""The filter above a player's matches."""

from contextlib import suppress
from datetime import UTC, date, datetime, time, tzinfo
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.utils.translation import gettext_lazy as _

from accounts.folding import tidy
from games.queries.history import Filter

LONGEST_ZONE_NAME = 64  # A far longer one overflows the stack of `ZoneInfo`.
RULES = (
    ("", _("Any rules")),
    ("classic", _("Classic")),
    ("one-deal", _("One deal")),
    ("rated", _("Rated")),
    ("open-hands", _("Open hands")),
    ("trimmed", _("Trimmed deck")),
    ("draft", _("Open draft")),
    ("both-ends", _("Both row ends")),
    ("even-odd", _("Even/Odd")),
    ("mountain", _("Mountain Climbing")),
    ("jumping-cow", _("Jumping Cow")),
    ("flip", _("Flip")),
    ("buffalo", _("Beat the Buffalo")),
)
RESULTS = (
    ("", _("Any result")),
    ("won", _("Won")),
    ("lost", _("Lost")),
    ("abandoned", _("Abandoned")),
)


class DayField(forms.DateField):
    widget = forms.DateInput({"type": "date"}, format="%Y-%m-%d")
    # Only what the date picker sends: 01/02/2026 is two different days.
    input_formats = ("%Y-%m-%d",)
    default_error_messages = {"invalid": _("Write the date as year-month-day: 2026-01-31.")}
    default_validators = [
        MinValueValidator(date(1994, 1, 1)),
        MaxValueValidator(date(2999, 12, 31)),
    ]


class FilterForm(forms.Form):
    opponent = forms.CharField(
        label=_("Opponent"),
        required=False,
        max_length=64,
        widget=forms.TextInput({"list": "opponents", "autocomplete": "off"}),
    )
    rules = forms.ChoiceField(label=_("Rules"), required=False, choices=RULES)
    result = forms.ChoiceField(label=_("Result"), required=False, choices=RESULTS)
    since = DayField(label=_("First day"), required=False)
    until = DayField(label=_("Last day"), required=False)
    # The page's script fills it in, so that a day is the visitor's own.
    zone = forms.CharField(required=False, widget=forms.HiddenInput)

    def clean_zone(self) -> tzinfo:
        with suppress(ZoneInfoNotFoundError, ValueError, OSError):
            return ZoneInfo(self.cleaned_data["zone"][:LONGEST_ZONE_NAME])
        return UTC

    def clean(self) -> None:
        since, until = self.cleaned_data.get("since"), self.cleaned_data.get("until")
        if since and until and since > until:
            self.add_error("until", _("The last day is before the first."))

    @property
    def wanted(self) -> Filter:
        """Of a valid form."""
        data = self.cleaned_data
        return Filter(
            opponent=tidy(data["opponent"]),
            rules=data["rules"],
            result=data["result"],
            since=data["since"] and datetime.combine(data["since"], time.min, data["zone"]),
            until=data["until"] and datetime.combine(data["until"], time.max, data["zone"]),
        )
