"""Fit a policy's tables to lessons by gradient descent, and round them for the kernel."""

from typing import Any

import numba
import numpy as np

from games.bots.fitting.lessons import Lessons, Values
from games.bots.kernel.lanes import WIDTH, Bytes
from games.bots.kernel.policy import CARD_FEATURES, FEATURES, POINTS_PER_LOGIT
from games.bots.kernel.rollouts import TURNS

STEPS = 160
SHRINKAGE = 5.0  # Pulls the weights of rare cases towards zero.
HESITATION = 0.25  # Heads.
OWN_POINTS_PER_HEAD = 16

# Each turn's table blends one for the whole deal with those for its start, middle and end.
_KNOTS = np.array([0, 4, 7, 8])
BLEND = np.column_stack(
    [np.ones(TURNS), *(0.5 * np.interp(range(TURNS), _KNOTS, knot == _KNOTS) for knot in _KNOTS)]
)


def _gradient(
    tables: Values, features: Bytes, sizes: Any, values: Values, temperature: float
) -> Values:
    """At temperature 0, of the cross-entropy to the shares in `values`. Otherwise, of the
    expected regret in `values` less the entropy, for a policy that hesitates by so many heads.
    """
    gradient, shares = np.zeros_like(tables), np.empty(TURNS)
    for decision in range(len(sizes)):
        size = sizes[decision]
        turn, total = TURNS - size, 0.0
        for slot in range(size):
            score = 0.0
            for feature in range(tables.shape[1]):
                score += tables[turn, feature, features[decision, slot, feature]]
            shares[slot] = np.exp(score / (temperature or 1.0))
            total += shares[slot]
        expected = 0.0
        for slot in range(size):
            shares[slot] /= total
            expected += shares[slot] * values[decision, slot]
        for slot in range(size):
            slope = shares[slot] - values[decision, slot]
            if temperature:
                slope = shares[slot] * (values[decision, slot] - expected) / temperature
            for feature in range(tables.shape[1]):
                gradient[turn, feature, features[decision, slot, feature]] += slope
    return gradient


gradient = numba.njit(_gradient, fastmath=True)


def descend(lessons: Lessons, count: int, temperature: float) -> Values:
    """Adam, over the first `count` features. Returns the weights before blending."""
    weights = np.zeros((BLEND.shape[1], count, WIDTH))
    momentum, scale = np.zeros_like(weights), np.zeros_like(weights)
    for step in range(1, STEPS + 1):
        tables = np.tensordot(BLEND, weights, 1)
        slopes = gradient(tables, lessons.features, lessons.sizes, lessons.values, temperature)
        slope = np.tensordot(BLEND.T, slopes, 1) + SHRINKAGE * weights
        momentum += 0.15 * (slope - momentum)
        scale += 0.02 * (slope**2 - scale)
        pace = (0.03 if temperature else 0.08) * min(1, 2 * (1 - step / STEPS))
        weights -= pace * momentum / (np.sqrt(scale / (1 - 0.98**step)) + 1e-9)
    return weights


def penalties(weights: Values, points_per_unit: float) -> Bytes:
    tables = np.tensordot(BLEND, weights, 1)
    rounded = np.zeros((TURNS, FEATURES, WIDTH), np.uint8)
    costs = (tables.max(2, keepdims=True) - tables) * points_per_unit
    rounded[:, : tables.shape[1]] = np.minimum(np.round(costs), 255)
    return rounded


def imitate(shares: Lessons) -> Bytes:
    """An opponent who plays each card about as often as in the lessons."""
    return penalties(descend(shares, CARD_FEATURES, 0.0), POINTS_PER_LOGIT)


def excel(regrets: Lessons) -> Bytes:
    """The policy that loses fewest heads to the search. Noise in the regrets averages out."""
    return penalties(descend(regrets, FEATURES, HESITATION), OWN_POINTS_PER_HEAD)
