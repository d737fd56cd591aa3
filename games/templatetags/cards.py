"""Tags that draw the site's small pictures: cards, heads, icons and avatars."""

from functools import cache
from zlib import crc32

from django import template
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language, gettext, ngettext

from games.bots.cast import CAST, LOOKS, look_of
from games.engine.cards import heads as printed_heads
from games.models.matches import PROGRAM

register = template.Library()

SEAT_COLOURS = 10


@register.simple_tag(name="card")
def card_html(number: int, heads: int | None = None, language: str = "") -> SafeString:
    """A card, face up. Give `heads` where a house rule changes what is printed on it."""
    return _card_html(number, heads or printed_heads(number), language or get_language())


@cache
def _card_html(number: int, heads: int, language: str) -> SafeString:
    # The language is an argument only so that each one has its own entry in the cache.
    return format_html(
        '<span class="card h{}{}" role="img" aria-label="{}">{}</span>',
        heads,
        " long" if number >= 100 else "",
        card_label(number, heads),
        number,
    )


def card_label(number: int, heads: int) -> str:
    """What a screen reader says for a card."""
    label = ngettext("%(number)d, %(heads)d head", "%(number)d, %(heads)d heads", heads)
    return label % {"number": number, "heads": heads}


@register.simple_tag
def card_back() -> SafeString:
    return format_html(
        '<span class="card back" role="img" aria-label="{}"></span>', gettext("Face-down card")
    )


@register.simple_tag(name="heads")
def heads_html(count: int) -> SafeString:
    """A number with a bull's head beside it."""
    label = ngettext("%(count)d head", "%(count)d heads", count) % {"count": count}
    return format_html('<span class="heads" role="img" aria-label="{}">{}</span>', label, count)


@register.simple_tag
@cache
def icon(name: str) -> SafeString:
    """A decorative icon from static/art/icons.svg."""
    return format_html(
        '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>',
        static("art/icons.svg"),
        name,
    )


@register.simple_tag
def avatar(name: str, seat: int | None = None, *, bot: str = "") -> SafeString:
    """A disc in the colour of a seat (counted from 0) or else of the name.

    It has an initial or, for a marked name or the level of a `bot`, a face.
    """
    bot = bot or getattr(name, "level", "")
    colour = crc32(name.encode(errors="replace")) if seat is None else seat
    return format_html(
        '<span class="avatar seat-{}{}" aria-hidden="true">{}</span>',
        colour % SEAT_COLOURS + 1,
        f" {face(name, bot, seat or 0)}" if bot else "",
        "" if bot else name[:1].upper(),
    )


@register.simple_tag
def face(name: str, level: str, seat: int = 0) -> str:
    """The classes that draw a bot. One that was stored without a name looks as its seat says."""
    if level not in CAST:
        return "face face-program" if level == PROGRAM else "face face-buffalo"
    look = look_of(name)
    return f"face face-{level} look-{seat % LOOKS if look is None else look}"
