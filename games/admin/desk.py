"""The moderator's page for one thing: the facts, a reason, and a button for each action."""

from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db import models, transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.html import format_html
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from accounts.audit import MODERATE
from accounts.models import AuditEntry, User
from accounts.repeats.middleware import changed_nothing
from games.admin.front import staff
from games.models import Table
from games.moderation.actions import Action, Case, act, may_be_lifted, require_nothing_new
from games.moderation.forms import DecisionForm

HISTORY_ROWS = 20


class ReadOnly(admin.ModelAdmin):  # type: ignore[type-arg]
    """Moderators may look. Nobody may edit: changes go through actions, which are logged."""

    actions: Any = None
    empty_value_display = ""
    list_per_page = 50
    show_facets = admin.ShowFacets.NEVER
    show_full_result_count = False

    def has_module_permission(self, request: HttpRequest) -> bool:
        return self.has_view_permission(request)

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return staff(request).has_perm(MODERATE)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Django lets an address filter by any column, which would spell out a hidden one."""
        offered = [getattr(each, "parameter_name", each) for each in self.list_filter]
        return lookup.removesuffix("__exact") in offered

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": capfirst(self.opts.verbose_name_plural)})


class Desk(ReadOnly):
    """Its template names each fact that it shows, so a new column never appears by itself."""

    # After a decision, a queue shows what is still waiting.
    is_queue = False

    def case(self, thing: Any) -> Case:
        return Case()

    def offered(self, actor: User, thing: Any) -> list[Action]:
        return self.case(thing).actions()

    def facts(self, thing: Any) -> dict[str, Any]:
        return {}

    def decision_form(
        self, request: HttpRequest, thing: Any, actions: list[Action]
    ) -> DecisionForm:
        return DecisionForm(request, actions)

    def carry_out(self, request: HttpRequest, thing: Any, form: DecisionForm) -> HttpResponse:
        action, reason = form.cleaned_data["action"], form.cleaned_data["reason"]
        entry = act(staff(request), action, self.case(thing), reason, form.span)
        return self.done(request, entry)

    def done(self, request: HttpRequest, entry: AuditEntry) -> HttpResponse:
        news = _("Done: %(action)s.") % {"action": entry.get_action_display()}
        if may_be_lifted(entry):
            address = reverse("admin:accounts_auditentry_change", args=[entry.pk])
            news = format_html('{} <a href="{}">{}</a>', news, address, _("Undo it"))
        messages.success(request, news)
        if self.is_queue:
            return redirect(f"admin:{self.opts.app_label}_{self.opts.model_name}_changelist")
        return redirect(request.path)

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        thing: models.Model | None = self.get_object(request, object_id)
        if thing is None:
            raise Http404
        actions = self.offered(staff(request), thing)
        form = self.decision_form(request, thing, actions)
        case = self.case(thing)
        player = case.user
        if form.is_valid():
            with form.refusals(), transaction.atomic():
                require_nothing_new(player, form.cleaned_data["seen"])
                return self.carry_out(request, thing, form)
        changed_nothing(request)
        history = AuditEntry.objects.filter(subject=player).select_related("sanction", "lifted_by")
        form.initial["seen"] = history.values_list("pk", flat=True).first() or 0
        context = {
            **self.admin_site.each_context(request),
            **self.facts(thing),
            "opts": self.opts,
            "title": str(thing),
            "thing": thing,
            "form": form,
            "actions": actions,
            "player": player,
            "ends_a_match": case.table and case.table.status == Table.Status.PLAYING,
            "history": history.exclude(action=Action.LIFT)[:HISTORY_ROWS] if player else [],
        }
        return render(request, f"admin/desk/{self.opts.model_name}.html", context)


class OpenFirst(admin.SimpleListFilter):
    """A queue shows what is waiting, unless asked for the rest."""

    title = _("status")
    parameter_name = "status"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [*model_admin.model.Status.choices, ("all", _("All"))]

    def value(self) -> str:
        asked = super().value()
        return asked if asked and asked in dict(self.lookup_choices) else "open"

    def choices(self, changelist: Any) -> Any:
        _djangos_all, *ours = super().choices(changelist)
        return ours

    def queryset(self, request: HttpRequest, queryset: Any) -> Any:
        return queryset if self.value() == "all" else queryset.filter(status=self.value())
