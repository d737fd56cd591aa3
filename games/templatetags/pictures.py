"""Positions drawn with real cards, for pages that explain the game.

A row is written as words: `44` is a card, `44+` the card just played, `44-` a card that is taken,
`_` a free place, `!` the sixth place, `?` a face-down card, and any key of MARKERS that marker.
"""

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext, gettext_lazy

from games.templatetags.cards import card_back, card_html

register = template.Library()

MARKERS = {
    "odd": gettext_lazy("Odd"),
    "mountain": gettext_lazy("Downhill"),
    "cow": gettext_lazy("Cow"),
}
SLOTS = {"_": "card-slot", "!": "card-slot danger"}


@register.simple_tag
def picture(*rows: str) -> SafeString:
    """Rows of cards, one below the other."""
    items = format_html_join("", '<li class="cards">{}</li>', ((_row(row),) for row in rows))
    return format_html('<ul class="picture plain">{}</ul>', items)


def _row(row: str) -> SafeString:
    return format_html_join("", "{}", ((_piece(word),) for word in row.split()))


def _piece(word: str) -> SafeString:
    if word == "?":
        return card_back()
    if word in SLOTS:
        return format_html('<span class="{}"></span>', SLOTS[word])
    if word in MARKERS:
        return format_html('<span class="picture-marker is-{}">{}</span>', word, MARKERS[word])
    if word.isdigit():
        return card_html(int(word))
    kind, label = (
        ("played", gettext("Played:")) if word[-1] == "+" else ("taken", gettext("Taken:"))
    )
    return format_html(
        '<span class="picture-{}"><span class="visually-hidden">{}</span>{}</span>',
        kind,
        label,
        card_html(int(word[:-1])),
    )
