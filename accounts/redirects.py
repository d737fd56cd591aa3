"""The site's own addresses. Nothing that a visitor supplies leads elsewhere."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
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


def mailed_address(request: HttpRequest, path: str) -> str:
    """A link for someone else, so the sender's Host header may name only what is surely ours.

    Django lets through any port, and any name under an allowed domain.
    """
    if settings.PUBLIC_URL:
        return f"{settings.PUBLIC_URL}{path}"
    name, port = split_domain_port(request.get_host())
    if name not in settings.ALLOWED_HOSTS:
        address = request.META["SERVER_NAME"]
        name, port = f"[{address}]" if ":" in address else address, request.get_port()
    return f"{request.scheme}://{name}{f':{request.get_port()}' if port else ''}{path}"


def is_local_only(link: str) -> bool:
    """Whether a link leads to whichever device opens it, and so is no use to pass on."""
    name = urlsplit(link).hostname or ""
    try:
        address = ip_address(name)
    except ValueError:
        return name.rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified
