"""The yardstick: the method of the public search bots.

Each card gets 50 roll-outs of its own, with the unseen cards dealt at random and everyone
playing at random. It plays the card that took fewest heads, and takes the cheapest row.
"""

import numpy as np

from games.bots import encoding, rules_of_thumb
from games.bots.kernel.board import FIELDS, ROWS
from games.bots.kernel.lanes import Bytes, vectors
from games.bots.kernel.rollouts import play_at_random
from games.bots.model import model_for
from games.engine import Pick, SeatMove, SeatView

ROLLOUTS = 50


def random_rollouts(view: SeatView, batches: int, seed: int) -> tuple[Bytes, Bytes]:
    """`heads[card, batch, seat]`, and the cards `[turn, seat]` of the very last batch."""
    model, size = model_for(view.rules, view.seats), len(view.hand)
    known = {*view.hand, *(card for cards in view.board.rows + view.taken for card in cards)}
    unseen = np.array([card for card in view.game.deck.cards if card not in known], np.uint8)
    start = encoding.each_in_all_lanes([view.board], view.game.deck)[0]
    plays, heads = vectors(size, view.seats), vectors(size, batches, view.seats)
    hand, board = np.array(view.hand, np.uint8), vectors(FIELDS, ROWS)
    play_at_random(start, hand, unseen, model.scales, model.both_ends, seed, board, plays, heads)
    return heads, plays


def baseline_move(view: SeatView, seed: int) -> SeatMove:
    """It knows nothing of open hands, fan cards or drafting."""
    if view.phase != "card" or len(view.hand) == 1:
        return rules_of_thumb.sensible_move(view)
    assert view.seat is not None
    heads, _ = random_rollouts(view, 1, seed % 2**62)
    return Pick(view.seat, view.hand[heads[:, 0, 0, :ROLLOUTS].sum(axis=1).argmin()])
