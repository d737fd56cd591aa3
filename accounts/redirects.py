"""Addresses that a visitor supplies lead only to this site."""

from django.conf import settings
from django.http import HttpRequest
from django.utils.http import url_has_allowed_host_and_scheme


def next_url(request: HttpRequest) -> str:
    """Where the visitor wanted to go, or "" if they named no path on this site."""
    return local_path(request.POST.get("next") or request.GET.get("next", ""))


def local_path(address: str) -> str:
    is_path = address.startswith("/") and address.isprintable() and len(address) < 1000
    return address if is_path and url_has_allowed_host_and_scheme(address, None) else ""


def public_address(request: HttpRequest, path: str) -> str:
    """A link to pass on, which must work from elsewhere even if this request came by localhost."""
    return (
        f"{settings.PUBLIC_URL}{path}" if settings.PUBLIC_URL else request.build_absolute_uri(path)
    )
