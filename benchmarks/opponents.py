"""A dozen opponents with a habit each. `expert` was tuned against the first half alone."""

from collections.abc import Callable
from random import Random

from games.bots import rules_of_thumb
from games.bots.advice import Facts, facts_of
from games.bots.arena.players import Player
from games.engine import Pick, SeatMove, SeatView, heads

Liking = Callable[[SeatView, Facts], float | tuple[float, ...]]


def preferring(liking: Liking, slips: float = 0) -> Player:
    """Plays the card that it likes most, or any when it slips, and takes the cheapest row."""

    def play(view: SeatView, seed: int) -> SeatMove:
        if view.phase != "card":
            return rules_of_thumb.sensible_move(view)
        assert view.seat is not None
        random, picks = Random(seed), [Pick(view.seat, card) for card in view.hand]
        if random.random() < slips:
            return random.choice(picks)
        return max(picks, key=lambda pick: liking(view, facts_of(view, pick)))

    return play


def _dumping(view: SeatView, card: Facts) -> tuple[float, ...]:
    """Rid of a card that fits nowhere while that is cheap, and otherwise close and safe."""
    return card.fits_nowhere and card.stake <= 2, -card.heads, -(card.gap or 0)


TUNING = {
    "highest": preferring(lambda view, card: card.card),
    "sloppy lowest": preferring(lambda view, card: -card.card, slips=0.2),
    "smallest gap": preferring(lambda view, card: -(card.gap or 200 - card.card)),
    "most heads": preferring(lambda view, card: (heads(card.card), card.card)),
    "extremes": preferring(lambda view, card: abs(card.card - 52.2)),
    "shortest row": preferring(lambda view, card: (card.room, -(card.gap or 0))),
}
HELD_OUT = {
    "median": preferring(lambda view, card: card.card == view.hand[len(view.hand) // 2]),
    "highest safe": preferring(lambda view, card: (-card.heads, card.card)),
    "row filler": preferring(lambda view, card: (not card.heads, -card.room, -card.card)),
    "by turns": preferring(lambda view, card: card.card * (-1) ** view.turn_number),
    "dumper": preferring(_dumping),
    "sloppy cheap row": preferring(lambda view, card: (-card.stake, card.card), slips=0.1),
}
