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
