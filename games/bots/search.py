"""Race a seat's choices against each other until one has won or the budget is spent."""

import time

import numpy as np
from numpy.typing import NDArray

from games.bots.goals import Losses, goal_for
from games.bots.plans import Plan
from games.bots.trials import trials_for
from games.engine import Pick, SeatMove, SeatView

MOST_GROUPS = 256  # In one heat, which bounds the memory of a long think.
SURE = 2.5  # Standard errors by which a choice must trail to be given up.
NEGLIGIBLE = 0.01  # Heads that are not worth more thought.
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
    started = time.thread_time()
    trials = trials_for(view, plan, seed)
    goal = goal_for(view, plays_for_the_win=plan.plays_for_the_win)
    moves, spent = list(view.choices()), 0

    def heat(groups: int) -> Losses:
        prices = np.array([_flip_price(view, move) for move in moves], np.float32)
        return goal(trials.run(moves, groups).heads) + prices[:, None, None]

    def groups_left() -> int:
        if think_ms is None:
            return int(trials.budget * effort - spent) // len(moves)
        used = max(time.thread_time() - started, 1e-4)
        # Fewer choices share the cost of each world, so plan for only part of the time left.
        return int(0.6 * (think_ms / 1000 - used) * spent / used) // len(moves)

    groups = trials.first_groups if think_ms else max(1, min(trials.first_groups, groups_left()))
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


def _flip_price(view: SeatView, move: SeatMove) -> float:
    """Roll-outs never flip, so they cannot see what it costs to have none left."""
    return FLIP_IN_HAND * (len(view.hand) - 1) if isinstance(move, Pick) and move.flipped else 0
