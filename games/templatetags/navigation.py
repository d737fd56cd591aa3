"""Tags for links that depend on the page that they stand on."""

from django import template
from django.utils.http import urlencode
from django.utils.safestring import SafeString

register = template.Library()

# The home page is where a log-in leads anyway, and a guest's profile does not outlast one.
NOT_RETURNED_TO = ("home", "profile")


@register.simple_tag(takes_context=True)
def current_if(context: template.Context, *url_names: str) -> SafeString:
    """Mark a link as the current page when the request came by one of these URL names."""
    match = getattr(context.get("request"), "resolver_match", None)
    return SafeString('aria-current="page"' if match and match.view_name in url_names else "")


@register.simple_tag(takes_context=True)
def back_here(context: template.Context) -> str:
    """The query with which logging in or signing up leads back to this page."""
    request = context.get("request")
    match = getattr(request, "resolver_match", None)
    if not (request and match) or request.method != "GET" or match.view_name in NOT_RETURNED_TO:
        return ""
    path = request.GET.get("next") if match.namespace == "accounts" else request.get_full_path()
    return f"?{urlencode({'next': path})}" if path else ""
