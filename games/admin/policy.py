"""The operator's pages: the site policy, invitations and groups."""

from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.auth.admin import GroupAdmin
from django.contrib.auth.models import Group
from django.core.exceptions import PermissionDenied
from django.db import models
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from accounts.models import AuditEntry, Invitation, SitePolicy
from games.admin.cells import link_to_hand_on
from games.admin.editing import Editor, MergingForm, log
from games.admin.front import site


@admin.register(Group, site=site)
class LoggedGroupAdmin(Editor, GroupAdmin):
    logged_as = AuditEntry.Action.CHANGE_GROUP


class PolicyForm(MergingForm):
    unlogged = ("forbidden_words",)


@admin.register(SitePolicy, site=site)
class SitePolicyAdmin(Editor):
    form = PolicyForm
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
        form.save_changes()
        if changed := {field: form.cleaned_data[field] for field in form.changed_data}:
            log(request, AuditEntry.Action.CHANGE_POLICY, form.changes(), detail=changed)


@admin.register(Invitation, site=site)
class InvitationAdmin(Editor):
    logged_as = AuditEntry.Action.INVITATION
    list_display = ("label", "room", "expires_at")
    view_on_site = False
    # One labelled field, where Django's own widget has two without labels.
    formfield_overrides = {
        models.DateTimeField: {
            "form_class": forms.DateTimeField,
            "widget": forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M"),
            "help_text": _("In UTC. Leave it empty for no end."),
        }
    }

    @admin.display(description=_("sign-ups left"), ordering="uses_left")
    def room(self, invitation: Invitation) -> str:
        words = ngettext("%(count)d sign-up left", "%(count)d sign-ups left", invitation.uses_left)
        return words % {"count": invitation.uses_left}

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": capfirst(self.opts.verbose_name_plural)})

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if invitation := context["original"]:
            context |= link_to_hand_on(request, invitation.get_absolute_url())
        return super().render_change_form(request, context, *args, **kwargs)

    def response_post_save_add(self, request: HttpRequest, obj: Invitation) -> HttpResponseRedirect:
        """On to its link, which is what it was made for."""
        return HttpResponseRedirect(reverse("admin:accounts_invitation_change", args=[obj.pk]))
