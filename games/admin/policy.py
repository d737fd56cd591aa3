"""The operator's pages: the site policy, invitations and groups."""

from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.auth.admin import GroupAdmin
from django.contrib.auth.models import Group
from django.core.exceptions import PermissionDenied
from django.db import models
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from accounts import audit
from accounts.models import AuditEntry, Invitation, SitePolicy
from accounts.redirects import public_address
from games.admin.front import site, staff

site.register(Group, GroupAdmin)


@admin.register(SitePolicy, site=site)
class SitePolicyAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    radio_fields = {"signup": admin.VERTICAL}

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        """There is one policy, so there is no list."""
        if not self.has_view_or_change_permission(request):
            raise PermissionDenied
        policy, _created = SitePolicy.objects.get_or_create(pk=1)
        return redirect("admin:accounts_sitepolicy_change", policy.pk)

    def save_model(self, request: HttpRequest, obj: SitePolicy, form: Any, change: bool) -> None:
        obj.save()
        if changed := {field: form.cleaned_data[field] for field in form.changed_data}:
            reason = f"Changed: {', '.join(changed)}."
            audit.record(staff(request), AuditEntry.Action.CHANGE_POLICY, reason, detail=changed)


@admin.register(Invitation, site=site)
class InvitationAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    view_on_site = False
    # One labelled field, where Django's own widget has two without labels.
    formfield_overrides = {
        models.DateTimeField: {
            "form_class": forms.DateTimeField,
            "widget": forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M"),
            "help_text": _("In UTC. Leave it empty for no end."),
        }
    }

    def get_list_display(self, request: HttpRequest) -> Any:
        @admin.display(description=_("link to pass on"))
        def link(invitation: Invitation) -> str:
            address = public_address(request, invitation.get_absolute_url())
            return format_html('<code class="copyable">{}</code>', address)

        return ("label", link, "uses_left", "expires_at")
