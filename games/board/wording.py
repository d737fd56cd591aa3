"""Small pieces of wording that the table's regions share."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.board.regions import VisibleTable
from games.engine import SeatView

Names = Sequence[str]


def view_of(visible: VisibleTable) -> SeatView:
    assert visible.view is not None, "only a lobby has no view"
    return visible.view


def joined(names: Names) -> str:
    """As in "Ann, Bo and Cy"."""
    *others, last = names or [""]
    return " ".join((", ".join(others), _("and"), last)) if others else last


def jump_in_words(heads: int) -> str:
    words = ngettext(
        "The cow’s jump adds %(heads)d head.", "The cow’s jump adds %(heads)d heads.", heads
    )
    return words % {"heads": heads}


def split_number(name: str) -> tuple[str, str]:
    """A number tells bots of one level apart, so it must survive when a name is cut short.

    >>> split_number("Easy bot 2"), split_number("Annabel")
    (('Easy bot', '2'), ('Annabel', ''))
    """
    stem, _space, number = name.rpartition(" ")
    return (stem, number) if stem and number.isdigit() and len(number) < 3 else (name, "")


def short_name(name: str) -> str:
    """What fits under a card on a phone."""
    stem, number = split_number(name)
    if number:
        return stem[0] + number
    return stem if len(stem) <= 4 else stem[:3]
