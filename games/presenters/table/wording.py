"""Small pieces of wording that the table's regions share."""

from collections.abc import Sequence

from django.utils.text import get_text_list
from django.utils.translation import gettext as _

from games.engine import SeatView
from games.presenters.regions import Scene

Names = Sequence[str]


def view_of(scene: Scene) -> SeatView:
    assert scene.view is not None, "only a lobby has no view"
    return scene.view


def joined(names: Names) -> str:
    """As in "Ann, Bo and Cy"."""
    return str(get_text_list(list(names), _("and")))


def short_name(name: str) -> str:
    """What fits under a card on a phone. A number tells bots of one level apart, so it stays.

    >>> short_name("Annabel"), short_name("Easy bot 2")
    ('Ann', 'E2')
    """
    last = name.rpartition(" ")[2]
    return name[0] + last if last != name and last.isdigit() and len(last) < 3 else name[:3]
