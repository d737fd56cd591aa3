"""The buttons beside Lock in, and the card tracker."""

from collections.abc import Iterable
from itertools import chain

from django.utils.translation import gettext_lazy as _

from games.board.regions import Context, VisibleTable
from games.board.wording import view_of
from games.engine import SeatView

WHEREABOUTS = {
    "unseen": _("Not seen"),
    "own": _("Yours"),
    "held": _("In another hand"),
    "offered": _("On offer"),
    "waiting": _("Being placed"),
    "row": _("In a row"),
    "seen": _("Out of play"),
}


def aids_context(visible: VisibleTable) -> Context:
    options, is_seated = visible.table.options, visible.seat is not None
    return {
        "code": visible.table.code,
        "hints": options.hints and is_seated,
        "tracker": options.tracker and is_seated,
    }


def flip_context(visible: VisibleTable) -> Context:
    return {"flippable": " ".join(map(str, view_of(visible).flippable))}


def tracker_context(view: SeatView) -> Context:
    # Everyone saw a card go back to its hand by Replace. A later place overrides an earlier one.
    taken_back = (a.taken_back for turn in view.turns for a in turn.actions if a.taken_back)
    places: dict[str, Iterable[int]] = {
        "unseen": view.game.deck.cards,
        "held": chain(taken_back, *view.open_hands),
        "own": view.hand,
        "offered": view.pool,
        "waiting": (pick.card for pick in view.queue),
        "row": chain(*view.board.rows),
        "seen": chain(*view.taken),
    }
    cards = {card: place for place, lying in places.items() for card in lying}
    return {
        "cards": list(cards.items()),
        "key": [(place, words) for place, words in WHEREABOUTS.items() if place in cards.values()],
        "unseen": [card for card, place in cards.items() if place == "unseen"],
    }
