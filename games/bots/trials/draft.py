"""Trials of a card to draft: the rest of the pool goes, high cards first, and the deal is played.

Only advice uses them. Bots draft by rule of thumb, which measures no worse.
"""

from collections.abc import Sequence
from typing import cast

import numpy as np

from games.bots import encoding
from games.bots.kernel.board import FIELDS, FIRST, HEADS, LAST, LENGTH, ROWS
from games.bots.kernel.lanes import WIDTH, Bytes, vectors
from games.bots.kernel.policy import CARD_HEADS, OWN_STYLE
from games.bots.trials.base import Outcomes, Trials
from games.engine import DraftCard, SeatMove
from games.engine.cards import HAND_SIZE

WHIM = 0.07  # How far, as a share of the deck, imagined drafters stray from the highest card.
DEALING_COST = 4  # NumPy deals these worlds, so each costs as much as this many roll-outs.


class DraftTrials(Trials):
    first_groups = 3

    @property
    def budget(self) -> int:
        return super().budget // DEALING_COST

    def run(self, moves: Sequence[SeatMove], groups: int) -> Outcomes:
        view, seed = self.view, self.random.getrandbits(62)
        generator = np.random.default_rng(seed)
        pool = np.array(view.pool, np.uint8)
        whims = generator.normal(0, WHIM * view.game.deck.highest, (groups * WIDTH, len(pool)))
        pools = pool[np.argsort(whims - pool)]
        styles = generator.choice(OWN_STYLE, (groups, view.seats), p=self.plan.styles)
        styles[:, 0] = OWN_STYLE
        paid, parts = vectors(1, view.seats), []
        for move in cast(Sequence[DraftCard], moves):
            rest = pools[pools != move.card].reshape(len(pools), -1)
            cards = np.insert(rest, 0, move.card, 1)
            boards, hands = self._rows(cards[:, -ROWS:]), self._hands(cards[:, :-ROWS])
            parts.append(self.play_out(boards, paid, hands, styles.astype(np.uint8), seed))
            parts[-1].at_once[:] = 0
        return Outcomes.joined(parts)

    def _hands(self, cards: Bytes) -> Bytes:
        """Hand the cards out in the order of the draft, beginning with the viewer."""
        view = self.view
        hands = np.empty((len(cards), view.seats, HAND_SIZE), np.uint8)
        for place, seat in enumerate(self.order):
            held, wait = view.open_hands[seat], (seat - self.order[0]) % view.seats
            hands[:, place, : len(held)] = held
            hands[:, place, len(held) :] = cards[:, wait :: view.seats]
        return encoding.one_in_each_lane(np.sort(hands.astype(np.int32), 2).astype(np.uint8))

    def _rows(self, cards: Bytes) -> Bytes:
        fields = np.empty((len(cards), FIELDS, ROWS), np.uint8)
        fields[:, FIRST] = fields[:, LAST] = cards
        fields[:, LENGTH] = 1
        fields[:, HEADS] = self.model.scales[CARD_HEADS:].ravel()[cards]
        return encoding.one_in_each_lane(fields)
