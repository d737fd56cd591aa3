from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.forms import RefusingForm
from games.models import Report
from games.models.reports import COMMENT_LENGTH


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
