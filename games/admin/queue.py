"""Reports, appeals, sanctions and the audit log."""

from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from accounts import sanctions
from accounts.errors import Refusal
from accounts.models import Appeal, AuditEntry, Sanction, User
from games.admin.cells import ago, tags
from games.admin.desk import Desk, OpenFirst, ReadOnly
from games.admin.front import site, staff
from games.models import Report
from games.moderation.actions import Action, Case, act, lift, may_be_lifted, settle
from games.moderation.forms import DecisionForm, LiftForm, ReportDecisionForm
from games.moderation.queries import reports_for


@admin.register(Report, site=site)
class ReportAdmin(Desk):
    is_queue = True
    list_display = ("accused", "summary", "voices", ago("created_at", _("first reported")))
    list_filter = (OpenFirst, "kind")
    search_fields = ("accused__name", "excerpt")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Report]:
        return reports_for(staff(request)).order_by("-voices", "pk")

    @admin.display(description=_("what was reported"))
    def summary(self, report: Report) -> str:
        outcome = report.status != Report.Status.OPEN and report.get_status_display()
        labels = tags(report.get_kind_display(), outcome)
        return format_html("{} {}", labels, Truncator(report.excerpt).chars(80))

    @admin.display(description=_("reporters"), ordering="voices")
    def voices(self, report: Any) -> str:
        words = ngettext("%(counter)s reporter", "%(counter)s reporters", report.voices)
        return words % {"counter": report.voices}

    def case(self, thing: Report) -> Case:
        return Case.of(thing)

    def facts(self, thing: Report) -> dict[str, Any]:
        return {
            "complaints": thing.complaints.select_related("reporter"),
            "lines": thing.lines.select_related("author"),
        }

    def decision_form(
        self, request: HttpRequest, thing: Report, actions: list[Action]
    ) -> DecisionForm:
        # One that a colleague has closed since the page was drawn must not spoil the form.
        ticked = [pk for pk in request.POST.getlist("others") if pk.isdecimal() and len(pk) < 18]
        theirs = thing.accused.reports_against.exclude(pk=thing.pk).order_by("pk")
        others = theirs.filter(Q(status=Report.Status.OPEN) | Q(pk__in=ticked))
        return ReportDecisionForm(request, actions, thing, list(others))

    def carry_out(self, request: HttpRequest, thing: Report, form: DecisionForm) -> HttpResponse:
        actor, chosen = staff(request), form.cleaned_data
        entry = act(actor, chosen["action"], Case.of(thing), chosen["reason"], form.span)
        if entry.sanction:
            answered = Report.objects.filter(pk__in=[thing.pk, *chosen.get("others", [])])
            settle(actor, entry, answered, hide=chosen.get("hide", False))
        return self.done(request, entry)


class WaitingFirst(OpenFirst):
    def queryset(self, request: HttpRequest, queryset: Any) -> Any:
        return queryset.waiting() if self.value() == "open" else super().queryset(request, queryset)


def _lift(request: HttpRequest, entry: AuditEntry, form: DecisionForm) -> AuditEntry:
    chosen = form.cleaned_data
    keep_hidden = chosen.get("keep_hidden", False)
    return lift(staff(request), entry.pk, chosen["reason"], keep_hidden=keep_hidden)


@admin.register(Appeal, site=site)
class AppealAdmin(Desk):
    is_queue = True
    list_display = ("sanction", "summary", ago("created_at", _("sent")))
    list_filter = (WaitingFirst,)
    list_select_related = ("sanction__user",)
    ordering = ("pk",)

    @admin.display(description=_("appeal"))
    def summary(self, appeal: Appeal) -> str:
        outcome = not appeal.is_waiting and appeal.outcome
        return format_html("{} {}", tags(outcome), Truncator(appeal.text).chars(80))

    def case(self, thing: Appeal) -> Case:
        return Case(thing.sanction.user)

    def offered(self, actor: User, thing: Appeal) -> list[Action]:
        return [Action.LIFT, Action.REFUSE_APPEAL] if thing.is_waiting else []

    def decision_form(
        self, request: HttpRequest, thing: Appeal, actions: list[Action]
    ) -> DecisionForm:
        return LiftForm(request, actions, thing.sanction.auditentry)

    def carry_out(self, request: HttpRequest, thing: Appeal, form: DecisionForm) -> HttpResponse:
        actor = staff(request)
        action, reason = form.cleaned_data["action"], form.cleaned_data["reason"]
        if action not in self.offered(actor, thing):
            raise Refusal(_("That has been done already, or does not apply here."), status=409)
        if action == Action.LIFT:
            return self.done(request, _lift(request, thing.sanction.auditentry, form))
        return self.done(request, sanctions.refuse_appeal(actor, thing, reason))


@admin.register(Sanction, site=site)
class SanctionAdmin(ReadOnly):
    list_display = ("user", "kind", "reason", "state", ago("created_at", _("given")))
    list_filter = ("kind",)
    list_select_related = ("user", "auditentry__lifted_by")
    search_fields = ("user__name", "reason")

    @admin.display(description=_("status"))
    def state(self, sanction: Sanction) -> str:
        return render_to_string("admin/parts/state.html", {"entry": sanction.auditentry})

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> Any:
        """A sanction is read and lifted where it was logged."""
        entry = get_object_or_404(AuditEntry, sanction=self.get_object(request, object_id) or 0)
        return redirect("admin:accounts_auditentry_change", entry.pk)


@admin.register(AuditEntry, site=site)
class AuditEntryAdmin(Desk):
    list_display = ("action", "subject", "reason", "by", ago("created_at", _("time")))
    list_filter = ("action",)
    list_select_related = ("subject",)
    search_fields = ("actor_name", "subject__name", "reason")

    @admin.display(description=_("by"), ordering="actor_name")
    def by(self, entry: AuditEntry) -> str:
        return entry.by

    def case(self, thing: AuditEntry) -> Case:
        return Case(thing.subject)

    def offered(self, actor: User, thing: AuditEntry) -> list[Action]:
        return [Action.LIFT] if may_be_lifted(thing) else []

    def decision_form(
        self, request: HttpRequest, thing: AuditEntry, actions: list[Action]
    ) -> DecisionForm:
        return LiftForm(request, actions, thing)

    def carry_out(
        self, request: HttpRequest, thing: AuditEntry, form: DecisionForm
    ) -> HttpResponse:
        if form.cleaned_data["action"] != Action.LIFT:
            raise Refusal(_("An entry of the audit log can only be lifted."))
        return self.done(request, _lift(request, thing, form))
