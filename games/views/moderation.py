"""What a moderator does from a table's own page."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.translation import gettext as _

from accounts import audit
from accounts.errors import Refusal
from accounts.models import User
from accounts.views.helpers import for_users, form_page
from games.actions import moderation
from games.actions.moderation import Action, Case
from games.forms.moderation import DecisionForm
from games.live.access import admit, find_table
from games.models import ChatMessage


@for_users
def hide_message(request: HttpRequest, user: User, message_id: int) -> HttpResponse:
    audit.require_moderator(user)
    message = _on_show(request, user, message_id)
    audit.require_moderator(user, message.author)
    form = DecisionForm(request, [Action.HIDE_MESSAGE])
    del form.fields["action"], form.fields["seen"]
    table = message.table.get_absolute_url()
    if form.is_valid():
        with form.refusals():
            case = Case(message.author, message)
            moderation.act(user, Action.HIDE_MESSAGE, case, form.cleaned_data["reason"])
            messages.success(request, _("The message is hidden."))
            return HttpResponseRedirect(table)
    return form_page("reports/hide.html", form, table, message=message)


def _on_show(request: HttpRequest, user: User, message_id: int) -> ChatMessage:
    """Ids can be counted through, so a moderator finds only what the table would show them."""
    message = ChatMessage.objects.filter(pk=message_id).select_related("author", "table").first()
    if message:
        snapshot = find_table(request, message.table.code)
        admit(user, snapshot)
        if any(line.id == message.pk for line in snapshot.table.chat):
            return message
    raise Refusal(_("That message is hidden already, or has left the chat."), status=404)
