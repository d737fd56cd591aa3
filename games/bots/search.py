"""Race a seat's choices against each other until one has won or the budget is spent."""

import time
from dataclasses import dataclass
from random import Random

import numpy as np
from numpy.typing import NDArray

from games.bots.goals import Goal, Losses, goal_for
from games.bots.kernel.lanes import WIDTH
from games.bots.model import Model, model_for
from games.bots.plans import Plan
from games.bots.trials import CardTrials, RowTrials, Trials
from games.engine import SeatMove, SeatView

FIRST_BATCHES = 6
MOST_BATCHES = 512  # In one heat, which bounds the memory of a long think.
SURE = 2.5  # Standard errors.
NEGLIGIBLE = 0.02  # Heads.


def trials_for(view: SeatView, plan: Plan, seed: int, model: Model | None = None) -> Trials:
    kind = RowTrials if view.phase == "row" else CardTrials
    return kind(view, model or model_for(view.rules, view.seats), plan, Random(seed))


def best_move(
    view: SeatView,
    plan: Plan,
    *,
    seed: int,
    effort: float = 1.0,
    think_ms: float | None = None,
    model: Model | None = None,
) -> SeatMove:
    started = time.thread_time()
    trials = trials_for(view, plan, seed, model)
    goal = goal_for(view, plays_for_the_win=plan.plays_for_the_win)
    moves, budget = list(view.choices()), int(plan.rollouts * effort)
    batches = min(FIRST_BATCHES, trials.most_batches(len(moves), budget))
    losses, spent = None, 0
    while True:
        heat = goal(trials.run(moves, batches).heads).reshape(len(moves), -1)
        spent += heat.size
        losses = heat if losses is None else np.concatenate([losses, heat], 1)
        best = losses.mean(1).argmin()
        gaps = losses - losses[best]
        keep = gaps.mean(1) + NEGLIGIBLE < SURE * gaps.std(1) / np.sqrt(gaps.shape[1])
        keep[best] = True
        winner = moves[best]
        moves, losses = [m for m, k in zip(moves, keep) if k], losses[keep]
        batches = min(losses.shape[1] // WIDTH, (budget - spent) // (len(moves) * WIDTH))
        if len(moves) == 1 or batches < 1:
            return winner
