"""The filter above a player's matches, a replay's position, and the upload."""

from contextlib import suppress
from datetime import UTC, date, datetime, time, tzinfo
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.folding import tidy
from games.board.rules_summary import VARIANTS
from games.engine.errors import printable
from games.engine.record import MAX_BYTES, Record, RecordError, read_record
from games.history.queries import Filter

LONGEST_ZONE_NAME = 64  # A far longer one overflows the stack of `ZoneInfo`.
RULES = (
    ("", _("Any rules")),
    ("classic", _("Classic")),
    ("one-deal", _("One deal")),
    ("rated", _("Rated")),
    ("open-hands", _("Open hands")),
    *((line.anchor, line.name) for line in VARIANTS.values()),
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


class PositionForm(forms.Form):
    """Either `deal`, `turn` and `step`, or the slider's `at`, which counts all positions."""

    deal = forms.IntegerField(required=False, min_value=1)
    turn = forms.IntegerField(required=False, min_value=0)
    step = forms.IntegerField(required=False, min_value=0)
    at = forms.IntegerField(required=False, min_value=0)
    seat = forms.IntegerField(required=False, min_value=1)

    @property
    def address(self) -> tuple[int, int, int]:
        data = self.cleaned_data
        return data["deal"] or 1, data["turn"] or 0, data["step"] or 0


class UploadForm(forms.Form):
    file = forms.FileField(label=_("Record file"), required=False, allow_empty_file=True)
    text = forms.CharField(
        label=_("Or paste or type a record"),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 7, "spellcheck": "false", "autocapitalize": "off"}),
    )
    record: Record

    def clean(self) -> None:
        if self.errors:
            return
        file, text = self.cleaned_data["file"], self.cleaned_data["text"]
        if file is None and not text.strip():
            raise forms.ValidationError(_("Choose a file, or paste a record."))
        if file is not None and text.strip():
            raise forms.ValidationError(_("There is both a file and a text. Give only one."))
        # A browser sends each line end as two bytes, which must not count against the limit.
        data = text.replace("\r\n", "\n").encode() if file is None else file.read(MAX_BYTES + 1)
        try:
            self.record = read_record(data)
        except RecordError as error:
            cause = error.translated(gettext)
            if file is None:
                self.add_error("text", cause)
            else:
                self.add_error("file", f"{printable(file.name)}: {cause}")
