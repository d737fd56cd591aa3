"""Addresses that a visitor supplies lead only to this site."""

from django.http import HttpRequest
from django.utils.http import url_has_allowed_host_and_scheme


def next_url(request: HttpRequest) -> str:
    """Where the visitor wanted to go, or "" if they named no path on this site."""
    return local_path(request.POST.get("next") or request.GET.get("next", ""))


def local_path(address: str) -> str:
    is_path = address.startswith("/") and address.isprintable() and len(address) < 1000
    return address if is_path and url_has_allowed_host_and_scheme(address, None) else ""
