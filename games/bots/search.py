"""Race a seat's choices against each other until one has won or the budget is spent."""

import time
from collections.abc import Sequence
from dataclasses import replace
from random import Random

import numpy as np
from numpy.typing import NDArray

from games.bots.goals import Losses, goal_for
from games.bots.plans import Plan
from games.bots.trials import trials_for
from games.engine import Pick, SeatMove, SeatView

MOST_GROUPS = 256  # In one heat, which bounds the memory of a long think.
SURE = 2.5  # Standard errors by which a choice must trail to be given up.
NEGLIGIBLE = 0.05  # Heads that are not worth more thought.
FLIP_IN_HAND = 0.1  # Heads a turn that an unused flip is worth.


class Tally:
    """The losses of some choices in the same worlds."""

    def __init__(self, losses: Losses) -> None:
        self.means = losses.mean(2)  # [choice, group]
        self.sample = losses[:, :16].reshape(len(losses), -1)
        self.group_size = losses.shape[2]

    @property
    def groups(self) -> int:
        return int(self.means.shape[1])

    @property
    def best(self) -> int:
        return int(self.means.sum(1).argmin())

    def add(self, losses: Losses) -> None:
        self.means = np.concatenate([self.means, losses.mean(2)], 1)

    def keep(self, chosen: NDArray[np.bool]) -> None:
        self.means, self.sample = self.means[chosen], self.sample[chosen]

    def gaps(self) -> tuple[Losses, Losses]:
        """How far each choice trails the best, and the standard error of that."""
        best = self.best
        gaps = self.means - self.means[best]
        # A few groups may agree by chance, so never trust them more than independent roll-outs.
        variance = (self.sample - self.sample[best]).var(1) / self.group_size
        if self.groups > 1:
            variance = np.maximum(variance, gaps.var(1, ddof=1))
        return gaps.mean(1), np.sqrt(variance / self.groups)


def best_move(
    view: SeatView, plan: Plan, *, seed: int, effort: float = 1.0, think_ms: float | None = None
) -> SeatMove:
    random = Random(seed)
    plan = plan.scaled(effort)
    deadline = None if think_ms is None else time.thread_time() + think_ms / 1000
    if not view.flippable:
        return _race(view, plan, view.choices(), random, deadline)
    # Unflipped cards need only the kernel. The best of them then meets the flips.
    plain = replace(view, flippable=())
    move = _race(plain, plan, plain.choices(), random, deadline)
    if not plan.flips:
        return move
    return _race(view, plan, [move, *filter(_is_flip, view.choices())], random, deadline)


def _race(
    view: SeatView, plan: Plan, moves: Sequence[SeatMove], random: Random, deadline: float | None
) -> SeatMove:
    """Each heat doubles the evidence, and drops the choices that clearly trail."""
    started = time.thread_time()
    trials = trials_for(view, plan, random.getrandbits(62))
    goal = goal_for(view, plays_for_the_win=plan.plays_for_the_win)
    moves, spent = trials.shortlist(moves), 0
    prices = {move: flip_price(view, move) + random.gauss(0, plan.misjudges) for move in moves}

    def heat(groups: int) -> Losses:
        extra = np.array([prices[move] for move in moves], np.float32)
        return goal(trials.run(moves, groups).heads) + extra[:, None, None]

    def groups_left() -> int:
        if deadline is None:
            return (trials.budget - spent) // len(moves)
        now = time.thread_time()
        # Ever fewer choices share the cost of each world, so plan for only part of the time.
        return int(0.6 * (deadline - now) * spent / max(now - started, 1e-4)) // len(moves)

    groups = trials.first_groups if deadline else max(1, min(trials.first_groups, groups_left()))
    tally = Tally(heat(groups))
    while True:
        spent += groups * len(moves)
        winner = moves[tally.best]
        gaps, errors = tally.gaps()
        contenders = gaps + NEGLIGIBLE < SURE * errors
        contenders[tally.best] = True
        moves = [move for move, stays in zip(moves, contenders, strict=True) if stays]
        tally.keep(contenders)
        groups = min(tally.groups, groups_left(), MOST_GROUPS)
        if len(moves) == 1 or groups < 1:
            return winner
        tally.add(heat(groups))


def flip_price(view: SeatView, move: SeatMove) -> float:
    """Roll-outs never flip, so they cannot see what it costs to have no flip left."""
    return _is_flip(move) * FLIP_IN_HAND * (len(view.hand) - 1)


def _is_flip(move: SeatMove) -> bool:
    return isinstance(move, Pick) and move.flipped
