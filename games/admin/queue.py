"""Reports, appeals, sanctions and the audit log."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _

from accounts import sanctions
from accounts.errors import Refusal
from accounts.models import Appeal, AuditEntry, Sanction, User
from games.actions import moderation
from games.actions.moderation import Action, Case
from games.admin.desk import Desk, OpenFirst, ReadOnly
from games.admin.front import site, staff
from games.models import Report
from games.queries.reports import reports_for


@admin.register(Report, site=site)
class ReportAdmin(Desk):
    list_display = ("accused", "kind", "summary", "voices", "created_at", "status")
    list_filter = (OpenFirst, "kind")
    search_fields = ("accused__name", "excerpt")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Report]:
        return reports_for(staff(request)).order_by("-voices", "pk")

    @admin.display(description=_("what was reported"))
    def summary(self, report: Report) -> str:
        return Truncator(report.excerpt).chars(60)

    @admin.display(description=_("reporters"), ordering="voices")
    def voices(self, report: Any) -> int:
        return int(report.voices)

    def case(self, thing: Report) -> Case:
        return Case.of(thing)

    def facts(self, thing: Report) -> dict[str, Any]:
        return {
            "complaints": thing.complaints.select_related("reporter"),
            "lines": thing.lines.select_related("author"),
        }


@admin.register(Appeal, site=site)
class AppealAdmin(Desk):
    list_display = ("sanction", "created_at", "status")
    list_filter = (OpenFirst,)
    list_select_related = ("sanction__user",)
    ordering = ("pk",)

    def case(self, thing: Appeal) -> Case:
        return Case(thing.sanction.user)

    def offered(self, actor: User, thing: Appeal) -> list[Action]:
        return [Action.LIFT, Action.REFUSE_APPEAL] if thing.status == Appeal.Status.OPEN else []

    def carry_out(
        self, request: HttpRequest, thing: Appeal, chosen: dict[str, Any]
    ) -> HttpResponse:
        actor, reason = staff(request), chosen["reason"]
        if chosen["action"] == Action.LIFT:
            return self.done(request, moderation.lift(actor, thing.sanction.auditentry.pk, reason))
        return self.done(request, sanctions.refuse_appeal(actor, thing, reason))


@admin.register(Sanction, site=site)
class SanctionAdmin(ReadOnly):
    list_display = ("user", "kind", "reason", "created_at", "ends_at", "in_force")
    list_filter = ("kind",)
    list_select_related = ("user",)
    search_fields = ("user__name", "reason")

    @admin.display(description=_("in force"), boolean=True)
    def in_force(self, sanction: Sanction) -> bool:
        return sanction.restricts and sanction.is_in_force

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> Any:
        """A sanction is read and lifted where it was logged."""
        entry = get_object_or_404(AuditEntry, sanction=self.get_object(request, object_id) or 0)
        return redirect("admin:accounts_auditentry_change", entry.pk)


@admin.register(AuditEntry, site=site)
class AuditEntryAdmin(Desk):
    list_display = ("created_at", "by", "action", "subject", "reason")
    list_filter = ("action",)
    list_select_related = ("subject",)
    search_fields = ("actor_name", "subject__name", "reason")

    @admin.display(description=_("by"), ordering="actor_name")
    def by(self, entry: AuditEntry) -> str:
        return entry.actor_name or str(_("The site"))

    def case(self, thing: AuditEntry) -> Case:
        return Case(thing.subject)

    def offered(self, actor: User, thing: AuditEntry) -> list[Action]:
        return [Action.LIFT] if moderation.may_be_lifted(thing) else []

    def carry_out(
        self, request: HttpRequest, thing: AuditEntry, chosen: dict[str, Any]
    ) -> HttpResponse:
        if chosen["action"] != Action.LIFT:
            raise Refusal(_("An entry of the audit log can only be lifted."))
        return self.done(request, moderation.lift(staff(request), thing.pk, chosen["reason"]))
