"""The moderator's page for one thing: the facts, a reason, and a button for each action."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db import models
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from accounts.audit import MODERATE
from accounts.forms import RefusingForm
from accounts.models import AuditEntry, User
from accounts.models.sanctions import REASON_LENGTH
from games.actions import moderation
from games.actions.moderation import Action, Case
from games.admin.front import staff

LENGTHS = {
    "hour": (_("An hour"), timedelta(hours=1)),
    "day": (_("A day"), timedelta(days=1)),
    "week": (_("A week"), timedelta(weeks=1)),
    "month": (_("30 days"), timedelta(days=30)),
    "always": (_("For good"), None),
}
COMMON_REASONS = (
    _("Insults or harassment"),
    _("Spam"),
    _("An offensive name"),
    _("Holding up the game"),
    _("Cheating"),
    _("No breach of the rules"),
)
HISTORY_ROWS = 20


class ActionForm(RefusingForm):
    reason = forms.CharField(
        label=_("Reason"),
        help_text=_("It goes into the audit log. A player who is sanctioned reads it too."),
        max_length=REASON_LENGTH,
        widget=forms.TextInput({"list": "common-reasons", "autocomplete": "off"}),
    )
    length = forms.ChoiceField(
        label=_("Length of a mute, bar or ban"),
        choices=[(key, label) for key, (label, _span) in LENGTHS.items()],
        initial="day",
    )
    hide = forms.BooleanField(label=_("With a sanction, hide the message too"), required=False)
    action = forms.ChoiceField(choices=Action.choices)

    def __init__(self, request: HttpRequest, actions: Sequence[Action]) -> None:
        super().__init__(request)
        if Action.MUTE not in actions:
            del self.fields["length"]
        if Action.MUTE not in actions or Action.HIDE_MESSAGE not in actions:
            del self.fields["hide"]


class ReadOnly(admin.ModelAdmin):  # type: ignore[type-arg]
    """Moderators may look. Nobody may edit: changes go through actions, which are logged."""

    actions: Any = None
    list_per_page = 50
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
        title = str(self.opts.verbose_name_plural)
        return super().changelist_view(request, {"title": title[:1].upper() + title[1:]})


class Desk(ReadOnly):
    """Its template names each fact that it shows, so a new column never appears by itself."""

    def case(self, thing: Any) -> Case:
        return Case()

    def offered(self, actor: User, thing: Any) -> list[Action]:
        return self.case(thing).actions()

    def facts(self, thing: Any) -> dict[str, Any]:
        return {}

    def carry_out(self, request: HttpRequest, thing: Any, chosen: dict[str, Any]) -> HttpResponse:
        actor, case, reason = staff(request), self.case(thing), chosen["reason"]
        _label, length = LENGTHS[chosen.get("length", "always")]
        entry = moderation.act(actor, chosen["action"], case, reason, length)
        if chosen.get("hide") and entry.sanction:
            moderation.act(actor, Action.HIDE_MESSAGE, case, reason)
        return self.done(request, entry)

    def done(self, request: HttpRequest, entry: AuditEntry) -> HttpResponse:
        messages.success(request, _("Done: %(action)s.") % {"action": entry.get_action_display()})
        return redirect(f"admin:{self.opts.app_label}_{self.opts.model_name}_changelist")

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        thing: models.Model | None = self.get_object(request, object_id)
        if thing is None:
            raise Http404
        actions = self.offered(staff(request), thing)
        form = ActionForm(request, actions)
        if form.is_valid():
            with form.refusals():
                return self.carry_out(request, thing, form.cleaned_data)
        player = self.case(thing).user
        history = AuditEntry.objects.filter(subject=player).select_related("sanction", "lifted_by")
        context = {
            **self.admin_site.each_context(request),
            **self.facts(thing),
            "opts": self.opts,
            "title": str(thing),
            "thing": thing,
            "form": form,
            "actions": actions,
            "common_reasons": COMMON_REASONS,
            "player": player,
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
