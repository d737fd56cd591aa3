"""What all kinds of trial share: their results, their budget, and the call into the kernel."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Self

import numpy as np

from games.bots import encoding
from games.bots.kernel.board import FIELDS, ROWS
from games.bots.kernel.lanes import WIDTH, Bytes, vectors
from games.bots.kernel.policy import OUTLOOK_FIELDS
from games.bots.kernel.rollouts import ENTRY, play_out
from games.bots.model import Model
from games.bots.plans import Plan
from games.engine import SeatMove, SeatView

NO_LIMIT = 255
POLICY_OPENS = (0,)
NO_LEDGER = np.empty((0, 0, 0, len(ENTRY), WIDTH), np.uint8)


@dataclass(frozen=True, slots=True)
class Outcomes:
    """Heads from now on, with the seats in the kernel's order.

    Roll-outs come in groups. Those of one group may share some of their luck.
    """

    heads: Bytes  # [choice, group, seat, roll-out]
    at_once: Bytes  # [choice, group, roll-out]: the viewer's heads in the first turn
    ledger: Bytes  # [choice, group, turn, entry, roll-out] for the kernel's turns, if one is kept

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        heads = np.concatenate([part.heads for part in parts])
        at_once = np.concatenate([part.at_once for part in parts])
        return cls(heads, at_once, np.concatenate([part.ledger for part in parts]))


class Trials(ABC):
    """Every choice meets the same worlds, so that luck cancels out of their differences."""

    first_groups = 6  # How many to see of a choice before giving up on it.
    keeps_ledger = False

    def __init__(self, view: SeatView, model: Model, plan: Plan, random: Random) -> None:
        self.view, self.model, self.plan, self.random = view, model, plan, random
        self.policies = model.policies
        self.order = encoding.seat_order(view)
        self.limits = np.full(view.seats, NO_LIMIT, np.uint8)
        if view.rules.stop == "at-once" and not view.practising:
            self.limits[:] = [max(0, view.rules.target - view.totals[seat]) for seat in self.order]

    @property
    def budget(self) -> int:
        """The groups that the plan pays for, over all choices."""
        return self.plan.rollouts // WIDTH

    def shortlist(self, moves: Sequence[SeatMove]) -> list[SeatMove]:
        """The moves that a bot should spend its budget on."""
        return list(moves)

    @abstractmethod
    def run(self, moves: Sequence[SeatMove], groups: int) -> Outcomes:
        """Try each move in so many groups of new worlds."""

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
        model, cards = self.model, np.array(openings, np.uint8)
        rules = self.policies, model.scales, model.both_ends, self.limits
        board, outlook = vectors(FIELDS, ROWS), vectors(OUTLOOK_FIELDS, ROWS)
        room = board, outlook, vectors(seats, size), vectors(3, seats)
        ledger = vectors(len(cards), batches, size, len(ENTRY)) if self.keeps_ledger else NO_LEDGER
        play_out(boards, paid, hands, styles, cards, *rules, seed, *room, ledger, heads, at_once)
        return Outcomes(heads, at_once, ledger)
