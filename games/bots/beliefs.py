"""What a seat believes about the other hands, as a source of imagined worlds."""

from functools import lru_cache
from random import Random

import numpy as np

from games.bots import encoding
from games.bots.kernel.board import ROWS
from games.bots.kernel.lanes import WIDTH, Bytes, vectors
from games.bots.kernel.policy import OUTLOOK_FIELDS, OWN_STYLE
from games.bots.kernel.rollouts import TURNS
from games.bots.kernel.worlds import imagine, rate_cards
from games.bots.model import Model
from games.bots.plans import STYLES, Plan
from games.engine import Board, SeatView, Turn
from games.engine.placement import Placement

RANDOM_STYLE = STYLES.index("random")
SETTLING_BATCHES = 2  # The chain starts from an even deal; its first worlds are thrown away.


@lru_cache(maxsize=512)
def boards_before(
    placement: Placement, opening: Board, turns: tuple[Turn, ...]
) -> tuple[Board, ...]:
    """The board before each of these finished turns, and after the last."""
    if not turns:
        return (opening,)
    earlier = boards_before(placement, opening, turns[:-1])
    board, rows_chosen = earlier[-1], iter(turns[-1].rows_chosen)
    for card in sorted(turns[-1].cards):
        if spot := placement.fit(board, card):
            board, _ = placement.lay(board, 0, card, spot)
        else:
            board, _ = placement.restart(board, 0, card, next(rows_chosen))
    return (*earlier, board)


class Beliefs:
    def __init__(self, view: SeatView, model: Model, plan: Plan, random: Random) -> None:
        self.hand, self.seats, self.random = view.hand, view.seats, random
        self.own_style = OWN_STYLE if plan.plans_ahead else RANDOM_STYLE
        rivals, size = encoding.seat_order(view)[1:], len(view.hand)
        self.priors = np.tile(np.array(plan.styles, np.float64), (len(rivals), 1))
        if view.rules.coop:
            self.priors[-1] = np.arange(len(STYLES)) == RANDOM_STYLE

        open_hands = [view.open_hands[seat] for seat in rivals if seat < len(view.open_hands)]
        # A typed record may list only some cards of a hand; then none counts as known.
        self.known = open_hands if all(len(hand) == size for hand in open_hands) else []
        hidden = len(rivals) - len(self.known)
        self.unseen = encoding.unseen_cards(view)
        np.random.default_rng(random.getrandbits(62)).shuffle(self.unseen)
        if len(self.unseen) < hidden * size:  # The kernel checks no bounds.
            others = [card for card in sorted(view.seen) if card not in view.hand]
            self.unseen = np.resize(np.array([*self.unseen, *others], np.uint8), hidden * size)
        self.swaps = -(-hidden * size // 3)

        # The styles were fitted without fan cards or special cards, and would misread them.
        reads = plan.reads_opponents and not (view.rules.fan_card or view.rules.coop)
        turns = view.turns if reads else ()
        cards = [[turn.picks[seat].card for turn in turns] for seat in rivals]
        self.played = np.array(cards, np.uint8)
        self.appeal = np.empty((len(STYLES), 2 * WIDTH, len(turns)))
        if turns:
            self._weigh_evidence(view, model)
            self.draw(SETTLING_BATCHES)

    def _weigh_evidence(self, view: SeatView, model: Model) -> None:
        boards = boards_before(view.game.placement, view.opening, view.turns[:-1])
        first_turn = max(0, TURNS - len(view.hand) - len(boards))
        rate_cards(
            encoding.each_in_all_lanes(boards, view.game.deck),
            model.scales,
            model.both_ends,
            np.ascontiguousarray(model.policies[:, first_turn:]),
            vectors(OUTLOOK_FIELDS, ROWS),
            vectors(),
            self.appeal,
        )

    def draw(self, batches: int) -> tuple[Bytes, Bytes]:
        """`hands[batch, seat, slot]` and `styles[batch, seat]`."""
        size, known = len(self.hand), len(self.known)
        hands, styles = (
            vectors(batches, self.seats, size),
            np.empty((batches, self.seats), np.uint8),
        )
        hands[:, 0] = np.array(self.hand, np.uint8)[:, None]
        styles[:, 0] = self.own_style
        if known:
            self._imagine(np.array(self.known, np.uint8).ravel(), 0, known, 0, hands, styles)
        if known < self.seats - 1:
            self._imagine(self.unseen, known, self.seats - 1, self.swaps, hands, styles)
        return hands, styles

    def _imagine(
        self, cards: Bytes, start: int, stop: int, swaps: int, hands: Bytes, styles: Bytes
    ) -> None:
        played, priors = self.played[start:stop], self.priors[start:stop]
        seed, sums = self.random.getrandbits(62), np.empty(played.shape)
        imagine(cards, played, self.appeal, priors, swaps, seed, 1 + start, sums, hands, styles)
