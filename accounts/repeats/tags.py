"""Takes the place of Django's `{% csrf_token %}`, so that no form can lack the second field."""

from django import template
from django.template.defaulttags import CsrfTokenNode
from django.utils.html import format_html

from accounts.repeats.submission import KEY_FIELD

register = template.Library()


@register.simple_tag(takes_context=True)
def csrf_token(context: template.Context) -> str:
    token = CsrfTokenNode().render(context)
    return token and format_html('{}<input type="hidden" name="{}" value="">', token, KEY_FIELD)
