"""Trials of a card under rules that the kernel knows, and of a row under any."""

from collections.abc import Sequence
from random import Random
from typing import cast

import numpy as np

from games.bots import encoding
from games.bots.beliefs import Beliefs
from games.bots.kernel.lanes import Bytes, vectors
from games.bots.model import Model
from games.bots.plans import Plan
from games.bots.trials.base import Outcomes, Trials
from games.bots.trials.turn_player import TurnPlayer
from games.engine import Pick, SeatMove, SeatView, TakeRow


class CardTrials(Trials):
    def __init__(self, view: SeatView, model: Model, plan: Plan, random: Random) -> None:
        super().__init__(view, model, plan, random)
        self.beliefs = Beliefs(view, model, plan, random)
        self.policies = self.beliefs.policies
        self.boards = encoding.each_in_all_lanes([view.board], view.game.deck)

    def run(self, moves: Sequence[SeatMove], groups: int) -> Outcomes:
        hands, styles = self.beliefs.draw(groups)
        cards = [cast(Pick, move).card for move in moves]
        paid, seed = vectors(1, self.view.seats), self.random.getrandbits(62)
        return self.play_out(self.boards, paid, hands, styles, seed, cards)


class RowTrials(Trials):
    """The cards of this turn lie face up, so the engine finishes it once for each row."""

    def __init__(self, view: SeatView, model: Model, plan: Plan, random: Random) -> None:
        super().__init__(view, model, plan, random)
        self.beliefs = Beliefs(view, model, plan, random)
        self.policies = self.beliefs.policies
        self.starts: dict[SeatMove, tuple[Bytes, Bytes]] = {}
        player = TurnPlayer(view)
        for move in view.choices():
            board, heads = player.play(view.queue, first_row=cast(TakeRow, move).row)
            paid = encoding.one_in_each_lane(np.array([heads], np.uint8)[:, self.order])
            self.starts[move] = encoding.each_in_all_lanes([board], view.game.deck), paid

    def run(self, moves: Sequence[SeatMove], groups: int) -> Outcomes:
        hands, styles = self.beliefs.draw(groups)
        seed, parts = self.random.getrandbits(62), []
        for move in moves:
            boards, paid = self.starts[move]
            parts.append(self.play_out(boards, paid, hands, styles, seed))
            parts[-1].at_once[:] = paid[0, 0]
        return Outcomes.joined(parts)
