"""Django's `{% url %}`, which here works out a fixed address only once. A page has some thirty."""

from django import template
from django.template import defaulttags
from django.template.base import Parser, Token

register = template.Library()


class FixedUrl(template.Node):
    def __init__(self, node: template.Node) -> None:
        self._node, self._path = node, ""

    def render(self, context: template.Context) -> str:
        self._path = self._path or self._node.render(context)
        return self._path


@register.tag
def url(parser: Parser, token: Token) -> template.Node:
    _tag, *arguments = token.split_contents()
    node = defaulttags.url(parser, token)
    is_fixed = len(arguments) == 1 and arguments[0][0] in "'\""
    return FixedUrl(node) if is_fixed else node
