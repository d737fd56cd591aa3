"""Try a seat's choices in imagined worlds, and report the heads that everyone took.

Where the kernel knows the rules, it plays everything. Otherwise this is the general search: the
engine plays the present turn by the true rules, and the kernel plays the later turns by the
classic ones.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import cast

import numpy as np

from games.bots import encoding
from games.bots.beliefs import RANDOM_STYLE, Beliefs, kernel_knows_the_rules
from games.bots.kernel.board import FIELDS, FIRST, HEADS, LAST, LENGTH, ROWS
from games.bots.kernel.lanes import WIDTH, Bytes, vectors
from games.bots.kernel.policy import OUTLOOK_FIELDS, OWN_STYLE
from games.bots.kernel.rollouts import play_out
from games.bots.model import Model
from games.bots.plans import STYLES, Plan
from games.bots.turn_player import TurnPlayer
from games.engine import DraftCard, Pick, SeatMove, SeatView, TakeRow
from games.engine.cards import HAND_SIZE, without

NO_LIMIT = 255
POLICY_OPENS = (0,)
ENDINGS = 8  # How often the kernel finishes each turn that the engine has played.


@dataclass(frozen=True, slots=True)
class Outcomes:
    """Seats are in the kernel's order. The viewer's heads count from now."""

    heads: Bytes  # [choice, batch, seat, lane]
    at_once: Bytes  # [choice, batch, lane]: the viewer's heads in this turn

    @classmethod
    def joined(cls, parts: Sequence["Outcomes"], axis: int = 0) -> "Outcomes":
        heads = np.concatenate([part.heads for part in parts], axis)
        return cls(heads, np.concatenate([part.at_once for part in parts], axis))


class Trials:
    """Every choice meets the same worlds, so that luck cancels out of their differences."""

    def __init__(self, view: SeatView, model: Model, plan: Plan, random: Random) -> None:
        self.view, self.model, self.plan, self.random = view, model, plan, random
        self.order = encoding.seat_order(view)
        self.limits = np.full(view.seats, NO_LIMIT, np.uint8)
        if view.rules.stop == "at-once" and not view.practising:
            self.limits[:] = [max(1, view.rules.target - view.totals[seat]) for seat in self.order]

    def most_batches(self, choices: int, rollouts: int) -> int:
        return max(1, rollouts // (choices * WIDTH))

    def run(self, moves: Sequence[SeatMove], batches: int) -> Outcomes:
        raise NotImplementedError

    def play_out(
        self,
        boards: Bytes,
        paid: Bytes,
        hands: Bytes,
        styles: Bytes,
        seed: int,
        openings: Sequence[int] = POLICY_OPENS,
    ) -> Outcomes:
        batches, seats, size, _ = hands.shape
        heads, at_once = vectors(len(openings), batches, seats), vectors(len(openings), batches)
        play_out(
            boards,
            paid,
            hands,
            styles,
            np.array(openings, np.uint8),
            self.model.policies,
            self.model.scales,
            self.model.both_ends,
            self.limits,
            seed,
            vectors(FIELDS, ROWS),
            vectors(OUTLOOK_FIELDS, ROWS),
            vectors(seats, size),
            vectors(2, seats),
            heads,
            at_once,
        )
        return Outcomes(heads, at_once)


class CardTrials(Trials):
    def __init__(self, view: SeatView, model: Model, plan: Plan, random: Random) -> None:
        super().__init__(view, model, plan, random)
        self.beliefs = Beliefs(view, model, plan, random)
        self.boards = encoding.each_in_all_lanes([view.board], view.game.deck)

    def run(self, moves: Sequence[SeatMove], batches: int) -> Outcomes:
        hands, styles = self.beliefs.draw(batches)
        cards = [cast(Pick, move).card for move in moves]
        paid, seed = vectors(1, self.view.seats), self.random.getrandbits(62)
        return self.play_out(self.boards, paid, hands, styles, seed, cards)


class RowTrials(Trials):
    def __init__(self, view: SeatView, model: Model, plan: Plan, random: Random) -> None:
        super().__init__(view, model, plan, random)
        self.beliefs = Beliefs(view, model, plan, random)
        self.starts: dict[SeatMove, tuple[Bytes, Bytes]] = {}
        player = TurnPlayer(view)
        for move in view.choices():
            board, heads = player.play(view.queue, first_row=cast(TakeRow, move).row)
            paid = encoding.one_in_each_lane(np.array([heads], np.uint8)[:, self.order])
            self.starts[move] = encoding.each_in_all_lanes([board], view.game.deck), paid

    def run(self, moves: Sequence[SeatMove], batches: int) -> Outcomes:
        hands, styles = self.beliefs.draw(batches)
        seed, parts = self.random.getrandbits(62), []
        for move in moves:
            boards, paid = self.starts[move]
            parts.append(self.play_out(boards, paid, hands, styles, seed))
            parts[-1].at_once[:] = paid[0, 0]
        return Outcomes.joined(parts)
