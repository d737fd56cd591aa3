"""The buttons beside Lock in, and the card tracker."""

from itertools import chain

from games.engine import SeatView
from games.presenters.regions import Context, Scene
from games.presenters.table.wording import view_of


def aids_context(scene: Scene) -> Context:
    options, is_seated = scene.table.options, scene.seat is not None
    return {
        "code": scene.table.code,
        "hints": options.hints and is_seated,
        "tracker": options.tracker and is_seated,
    }


def flip_context(scene: Scene) -> Context:
    return {"flippable": " ".join(map(str, view_of(scene).flippable))}


def tracker_context(view: SeatView) -> Context:
    seen, own, in_rows = view.seen, set(view.hand), set(chain(*view.board.rows))

    def whereabouts(card: int) -> str:
        if card in own or card in in_rows:
            return "own" if card in own else "row"
        return "seen" if card in seen else "unseen"

    deck = view.game.deck
    return {
        "cards": [(card, whereabouts(card)) for card in deck.cards],
        "unseen": [card for card in deck.cards if card not in seen],
    }
