"""A player's report, and a moderator's decision."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _

from accounts.forms import RefusingForm
from accounts.models import AuditEntry
from accounts.models.sanctions import REASON_LENGTH
from games.models import Report
from games.models.reports import COMMENT_LENGTH

Action = AuditEntry.Action

LENGTHS = {
    "hour": (_("An hour"), timedelta(hours=1)),
    "day": (_("A day"), timedelta(days=1)),
    "week": (_("A week"), timedelta(weeks=1)),
    "month": (_("30 days"), timedelta(days=30)),
    "always": (_("For good"), None),
}
AGAINST_WORDS = {
    *(Action.MUTE, Action.HIDE_MESSAGE, Action.CLOSE_TABLE),
    *(Action.RESET_TOURNAMENT, Action.CLOSE_TOURNAMENT),
}
# Each is offered where one of its actions is.
USUAL_REASONS = {
    "insults": (_("Insults or harassment"), AGAINST_WORDS),
    "spam": (_("Spam"), AGAINST_WORDS),
    "name": (_("An offensive name"), {Action.RESET_NAME, Action.RESET_TOURNAMENT}),
    "stalling": (_("Holding up the game"), {Action.BAR, Action.CLOSE_TABLE}),
    "cheating": (_("Cheating"), {Action.BAR, Action.VOID_MATCH}),
    "no_breach": (_("No breach of the rules"), {Action.DISMISS, Action.LIFT}),
    "second_chance": (_("A second chance"), {Action.LIFT}),
    "stands": (_("The reason still holds"), {Action.REFUSE_APPEAL}),
    "password": (_("A lost password"), {Action.PASSWORD_LINK}),
}


class DecisionForm(RefusingForm):
    usual = forms.ChoiceField(label=_("Reason"), required=False, widget=forms.RadioSelect)
    reason = forms.CharField(
        label=_("In your own words"),
        help_text=_("It goes into the audit log. A player who is sanctioned reads it too."),
        max_length=REASON_LENGTH,
        required=False,
        widget=forms.TextInput({"autocomplete": "off"}),
    )
    length = forms.ChoiceField(
        label=_("Length of a mute, bar or ban"),
        choices=[(key, label) for key, (label, _span) in LENGTHS.items()],
        initial="day",
    )
    action = forms.ChoiceField(choices=Action.choices)
    # The latest entry about the player when the page was drawn.
    seen = forms.IntegerField(
        required=False, min_value=0, max_value=2**62, widget=forms.HiddenInput
    )

    def __init__(self, request: HttpRequest, actions: Sequence[Action]) -> None:
        super().__init__(request)
        usual = [(key, text) for key, (text, fits) in USUAL_REASONS.items() if fits & {*actions}]
        self.offer("usual", [*usual, ("", _("Something else"))])
        if Action.BAN not in actions:
            del self.fields["length"]

    def offer(self, name: str, choices: Sequence[tuple[Any, Any]]) -> None:
        field = self.fields[name]
        assert isinstance(field, forms.ChoiceField)
        field.choices = choices

    def clean(self) -> None:
        chosen = self.cleaned_data
        if self.errors:
            return
        usual = str(USUAL_REASONS[chosen["usual"]][0]) if chosen["usual"] else ""
        chosen["reason"] = ": ".join(filter(None, [usual, chosen["reason"]]))
        if not chosen["reason"]:
            self.add_error("reason", _("Give a reason."))

    @property
    def span(self) -> timedelta | None:
        return LENGTHS[self.cleaned_data.get("length", "always")][1]


class LiftForm(DecisionForm):
    keep_hidden = forms.BooleanField(
        label=_("Keep the messages hidden that were hidden with it"), required=False
    )

    def __init__(self, request: HttpRequest, actions: Sequence[Action], entry: AuditEntry) -> None:
        super().__init__(request, actions)
        if not entry.detail.get("hidings"):
            del self.fields["keep_hidden"]


class ReportDecisionForm(DecisionForm):
    """One sanction can answer all that a player was reported for."""

    others = forms.TypedMultipleChoiceField(
        label=_("With a sanction, close their other reports too"),
        coerce=int,
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    hide = forms.BooleanField(label=_("With a sanction, hide the message too"), required=False)

    def __init__(
        self,
        request: HttpRequest,
        actions: Sequence[Action],
        report: Report,
        others: Sequence[Report],
    ) -> None:
        super().__init__(request, actions)
        self.offer("others", [(other.pk, _summary(other)) for other in others])
        self.initial["others"] = [other.pk for other in others if other.kind == report.kind]
        if others:
            self.fields["hide"].label = _("With a sanction, hide the reported messages too")
        if Action.BAN not in actions or not others:
            del self.fields["others"]
        if Action.BAN not in actions or Action.HIDE_MESSAGE not in actions:
            del self.fields["hide"]


def _summary(report: Report) -> str:
    excerpt = report.excerpt or next((str(each) for each in report.complaints.all()), "")
    return ": ".join(filter(None, [report.get_kind_display(), Truncator(excerpt).chars(120)]))


class ReportForm(RefusingForm):
    kind = forms.ChoiceField(
        label=_("What is the trouble?"),
        choices=[
            (Report.Kind.CONDUCT, _("How they behaved in the match")),
            (Report.Kind.NAME, _("Their name")),
        ],
        widget=forms.RadioSelect,
    )
    comment = forms.CharField(
        label=_("What should the moderators know? (optional)"),
        max_length=COMMENT_LENGTH,
        required=False,
        widget=forms.Textarea({"rows": 3}),
    )
    block = forms.BooleanField(label=_("Block this player too"), required=False)

    def __init__(self, request: HttpRequest, *, ask_kind: bool) -> None:
        super().__init__(request, initial={"kind": Report.Kind.CONDUCT})
        if not ask_kind:
            del self.fields["kind"]
