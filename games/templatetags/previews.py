"""What a messenger shows for a link. Its servers fetch the page as a stranger, and keep it."""

from django import template
from django.template.context import Context
from django.templatetags.static import static

from accounts.redirects import public_address

register = template.Library()


@register.inclusion_tag("parts/preview.html", takes_context=True)
def preview(
    context: Context, title: str = "", text: str = "", picture: str = "play"
) -> dict[str, str]:
    """`picture` is `play` or `win`. A page with no title of its own is shown as the site."""
    request = context.get("request")
    # A request that reached no view may have a Host that is refused.
    if request is None or request.resolver_match is None:
        return {}
    return {
        "title": title,
        "text": text,
        "picture": public_address(request, static(f"art/preview-{picture}.png")),
        "url": public_address(request, request.path) if title else "",
    }
