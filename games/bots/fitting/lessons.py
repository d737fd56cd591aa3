"""Play deals and note, for each decision, what a policy should learn from it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from random import Random

import numpy as np
from numpy.typing import NDArray

from games.bots import baseline, encoding, rules_of_thumb
from games.bots.kernel.board import ROWS
from games.bots.kernel.lanes import Bytes, vectors
from games.bots.kernel.policy import FEATURES, OUTLOOK_FIELDS
from games.bots.kernel.rollouts import describe_hands
from games.bots.model import Model
from games.bots.plans import ANALYSIS
from games.bots.trials import trials_for
from games.engine import Pick, Rules, SeatView, apply, new_match, shuffle, view_for
from games.engine.cards import HAND_SIZE

Values = NDArray[np.float64]  # One for each card in hand.

BASELINE_OPINIONS = 3
NOVICE_SLIPS = 0.15
SEARCH_BATCHES = 3
SEARCH = replace(ANALYSIS, reads_opponents=False, styles=(0, 0.1, 0.6, 0.3))


@dataclass(frozen=True)
class Lessons:
    features: Bytes  # [decision, slot, feature]
    sizes: NDArray[np.int64]
    values: Values  # [decision, slot]


def baseline_shares(view: SeatView, random: Random) -> Values:
    """How often the baseline chooses each card."""
    heads, _ = baseline.random_rollouts(view, BASELINE_OPINIONS, random.getrandbits(62))
    chosen = heads[:, :, 0, : baseline.ROLLOUTS].sum(2).argmin(0)
    shares: Values = np.bincount(chosen, minlength=len(view.hand)) / BASELINE_OPINIONS
    return shares


def novice_shares(view: SeatView) -> Values:
    move = rules_of_thumb.novice_move(view)
    chosen = np.array([choice == move for choice in view.choices()])
    return np.where(chosen, 1 - NOVICE_SLIPS, 0) + NOVICE_SLIPS / len(chosen)


def searched_regrets(view: SeatView, model: Model, random: Random) -> Values:
    """How many heads each card costs more than the best."""
    trials = trials_for(view, SEARCH, random.getrandbits(62), model)
    heads: Values = trials.run(view.choices(), SEARCH_BATCHES).heads[:, :, 0].mean((1, 2))
    return heads - float(heads.min())


def collect(
    rules: Rules,
    seats: int,
    count: int,
    random: Random,
    judge: Callable[[SeatView], tuple[Values, int]],
) -> tuple[list[SeatView], list[Values]]:
    """Play `count` cards or so. `judge` values each card, and names the slot of the one to play."""
    views: list[SeatView] = []
    judged: list[Values] = []
    while len(views) < count:
        state = new_match(rules, seats)
        state = apply(state, shuffle(state, random))
        while len(state.hands[0]) > 1:
            view = view_for(state, seat := state.awaited[0])
            if view.phase == "row":
                state = apply(state, rules_of_thumb.sensible_move(view))
                continue
            values, slot = judge(view)
            views.append(view)
            judged.append(values)
            state = apply(state, Pick(seat, view.hand[slot]))
    return views, judged


def lessons_from(views: list[SeatView], values: list[Values], model: Model) -> Lessons:
    sizes = np.array([len(view.hand) for view in views])
    features = np.zeros((len(views), HAND_SIZE, FEATURES), np.uint8)
    padded = np.zeros((len(views), HAND_SIZE))
    for size in np.unique(sizes):
        (chosen,) = np.nonzero(sizes == size)
        boards = encoding.boards_in_lanes([views[at].board for at in chosen], views[0].game.deck)
        hands = encoding.one_in_each_lane(np.array([[views[at].hand] for at in chosen], np.uint8))
        described, outlook = vectors(len(boards), size, FEATURES), vectors(OUTLOOK_FIELDS, ROWS)
        describe_hands(boards, hands, model.scales, model.both_ends, outlook, described)
        by_decision = np.moveaxis(described, -1, 1).reshape(-1, size, FEATURES)
        features[chosen, :size] = by_decision[: len(chosen)]
        padded[chosen, :size] = [values[at] for at in chosen]
    return Lessons(features, sizes, padded)
