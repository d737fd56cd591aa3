"""Reporting something, seeing what came of it, and hiding a message at a table."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts import audit, blocks, throttle
from accounts.errors import Refusal
from accounts.models import User
from accounts.redirects import next_url
from accounts.standing import require_not_banned
from accounts.throttle import HOUR, Limit
from accounts.views.helpers import for_users, form_page, visible_person
from games.live.access import admit, find_table
from games.models import ChatMessage, Report
from games.moderation import actions, reports
from games.moderation.actions import Action, Case
from games.moderation.forms import DecisionForm, ReportForm
from games.moderation.queries import match_to_report, reportable_message
from games.tournaments.access import find_tournament

REPORT_LIMIT = Limit(
    "report", gettext_lazy("Too many reports."), HOUR, 10, per_address=60, daily_reserve=600
)
REPORTS_LISTED = 50


@for_users
def report_message(request: HttpRequest, user: User, message_id: int) -> HttpResponse:
    message = reportable_message(user, message_id)
    if message is None:
        raise Refusal(_("That message is gone, or is not from a table of yours."), status=404)
    form = ReportForm(request, ask_kind=False)

    def file(comment: str) -> Report:
        return reports.report_message(user, message, comment)

    back = message.table.get_absolute_url()
    return _report_page(form, user, message.author, file, back, message=message)


@for_users
def report_player(request: HttpRequest, user: User, user_id: int) -> HttpResponse:
    accused = visible_person(user, user_id)
    match = match_to_report(user, accused, request.GET.get("match", ""))
    form = ReportForm(request, ask_kind=match is not None)

    def file(comment: str) -> Report:
        if match and form.cleaned_data["kind"] == Report.Kind.CONDUCT:
            return reports.report_conduct(user, accused, match, comment)
        return reports.report_name(user, accused, comment)

    at_table = match.table if match and not match.ended_at else None
    back = at_table.get_absolute_url() if at_table else reverse("own_reports")
    return _report_page(form, user, accused, file, back, match=match)


@for_users
def report_tournament(request: HttpRequest, user: User, code: str) -> HttpResponse:
    tournament = find_tournament(request, code)
    form = ReportForm(request, ask_kind=False)
    del form.fields["block"]

    def file(comment: str) -> Report:
        return reports.report_tournament(user, tournament, comment)

    back, template = tournament.get_absolute_url(), "moderation/tournament.html"
    return _report_page(form, user, None, file, back, template, tournament=tournament)


@for_users
def own_reports(request: HttpRequest, user: User) -> HttpResponse:
    complaints = user.complaints.select_related("report__accused").order_by("-pk")
    return render(request, "moderation/own.html", {"complaints": complaints[:REPORTS_LISTED]})


def _report_page(
    form: ReportForm,
    user: User,
    accused: User | None,
    file: Callable[[str], Report],
    back: str,
    template: str = "moderation/new.html",
    **context: Any,
) -> HttpResponse:
    require_not_banned(user)
    back = next_url(form.request) or back
    if form.is_valid():
        with form.refusals():
            # First, so that a report that is refused still leaves the player in peace.
            if accused and form.cleaned_data["block"]:
                throttle.BLOCK.spend(form.request)
                blocks.block(user, accused)
            REPORT_LIMIT.spend(form.request)
            file(form.cleaned_data["comment"])
            messages.success(
                form.request, _("Thank you. You will hear what the moderators decide.")
            )
            return HttpResponseRedirect(back)
    return form_page(template, form, accused=accused, back=back, **context)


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
            actions.act(user, Action.HIDE_MESSAGE, case, form.cleaned_data["reason"])
            messages.success(request, _("The message is hidden."))
            return HttpResponseRedirect(table)
    return form_page("moderation/hide.html", form, table, message=message)


def _on_show(request: HttpRequest, user: User, message_id: int) -> ChatMessage:
    """Ids can be counted through, so a moderator finds only what the table would show them."""
    message = ChatMessage.objects.filter(pk=message_id).select_related("author", "table").first()
    if message:
        snapshot = find_table(request, message.table.code)
        admit(user, snapshot)
        if any(line.id == message.pk for line in snapshot.table.chat):
            return message
    raise Refusal(_("That message is hidden already, or has left the chat."), status=404)
