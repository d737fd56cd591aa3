"""The general search, for rules that the kernel lacks: a marker on the board, or a flip.

The engine plays the present turn by the true rules, in some dozens of worlds. The kernel then
finishes each of those deals many times over, by the classic rules.
"""

from collections.abc import Sequence
from random import Random
from typing import cast

import numpy as np

from games.bots import encoding, rules_of_thumb
from games.bots.beliefs import Beliefs
from games.bots.kernel.lanes import WIDTH, Bytes
from games.bots.model import Model
from games.bots.opponents import RANDOM_STYLE
from games.bots.plans import Plan
from games.bots.trials.base import Outcomes, Trials
from games.bots.trials.turn_player import TurnPlayer
from games.engine import Pick, SeatMove, SeatView
from games.engine.cards import HIGHEST_CARD, without

SHORTEST_LIST = 3
HESITATION = 1.2  # Heads: how loosely imagined opponents follow the rules of thumb.


class GeneralTrials(Trials):
    """A group is one way in which the present turn may go."""

    first_groups = 20

    def __init__(self, view: SeatView, model: Model, plan: Plan, random: Random) -> None:
        super().__init__(view, model, plan, random)
        self.beliefs = Beliefs(view, model, plan, random)
        self.player = TurnPlayer(view)
        self.generator = np.random.default_rng(random.getrandbits(62))
        self.costs = np.zeros(HIGHEST_CARD + 1)
        costs = rules_of_thumb.card_costs(view.game.placement, view.board, view.seats)
        self.costs[list(costs)] = list(costs.values())

    @property
    def budget(self) -> int:
        return self.plan.placements // self.view.seats

    def shortlist(self, moves: Sequence[SeatMove]) -> list[SeatMove]:
        affordable = max(SHORTEST_LIST, self.budget // self.first_groups)
        return sorted(moves, key=lambda move: self.costs[cast(Pick, move).card])[:affordable]

    def run(self, moves: Sequence[SeatMove], groups: int) -> Outcomes:
        hands, styles = self.beliefs.draw(groups)
        others = self._reveal(hands, styles)
        later, seed = np.ascontiguousarray(hands[:, :, :-1]), self.random.getrandbits(62)
        rank, deck, parts = self.view.game.turns.rank, self.view.game.deck, []
        for move in cast(Sequence[Pick], moves):
            turns = [self.player.play(sorted([move, *picks], key=rank)) for picks in others]
            boards = encoding.each_in_all_lanes([board for board, _ in turns], deck)
            heads = np.array([heads for _, heads in turns], np.uint8)[:, self.order]
            paid = np.repeat(heads[..., None], WIDTH, -1)
            later[:, 0] = np.array(without(self.view.hand, move.card), np.uint8)[:, None]
            parts.append(self.play_out(boards, paid, later, styles, seed))
            parts[-1].at_once[:] = paid[:, 0]
        return Outcomes.joined(parts)

    def _reveal(self, hands: Bytes, styles: Bytes) -> list[list[Pick]]:
        """Let the opponents pick in each group, and close their hands up over those cards."""
        held = hands[:, 1:, :, 0]
        careful = styles[:, 1:, None] != RANDOM_STYLE
        appeal = self.generator.gumbel(0, HESITATION, held.shape) - self.costs[held] * careful
        cards = np.take_along_axis(held, appeal.argmax(2)[..., None], 2)
        kept = np.where(held < cards, held, np.roll(held, -1, 2))
        hands[:, 1:] = kept[..., None]
        return [list(map(Pick, self.order[1:], picked)) for picked in cards[..., 0].tolist()]
