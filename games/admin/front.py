"""The admin site: a dashboard in front, and the site's own log-in with its limits."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.audit import MODERATE
from accounts.models import User
from accounts.views import entry
from games.moderation.queries import dashboard

# The menu, with what is needed most often first.
SECTIONS = (
    "Report Appeal User Table Match Tournament Sanction AuditEntry SitePolicy Invitation Group"
)


class Site(admin.AdminSite):
    site_header = site_title = _("Nimmt admin")
    index_title = _("Dashboard")
    index_template = "admin/dashboard.html"
    enable_nav_sidebar = False

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        context = super().each_context(request)
        allowed = {
            model["object_name"]: model
            for app in context["available_apps"]
            for model in app["models"]
            if model["admin_url"]
        }
        sections = [allowed[name] for name in SECTIONS.split() if name in allowed]
        return context | {"sections": sections}

    def index(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> TemplateResponse:
        may_see = staff(request).has_perm(MODERATE)
        return super().index(request, {"dashboard": dashboard(staff(request)) if may_see else None})

    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        """Django's own form would skip the second factor."""
        return entry.login(request, home=reverse("admin:index"))

    def logout(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return entry.logout(request)

    def password_change(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return redirect("accounts:password")


def staff(request: HttpRequest) -> User:
    """The user of a request that the admin has let in."""
    assert isinstance(request.user, User)
    return request.user


site = Site()
