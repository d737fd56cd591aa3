"""Ways of playing beyond the four styles, as weights on a few traits of a card.

A trait is a set of tables over the kernel's features, so any weighting of traits is a policy that
roll-outs can play. Weights are in logits, and a trait runs from 0 to about 1.
"""

from dataclasses import dataclass
from functools import lru_cache
from itertools import product

import numpy as np

from games.bots.kernel.board import FULL
from games.bots.kernel.lanes import WIDTH, Bytes, vectors
from games.bots.kernel.policy import CARD_FEATURES, FEATURES, OWN_STYLE, POINTS_PER_LOGIT
from games.bots.kernel.rollouts import TURNS
from games.bots.kernel.worlds import Floats
from games.bots.model import Model
from games.bots.plans import STYLES

APPROACH, DANGER, ROW_HEADS, HEADROOM, CARD_HEADS, NEIGHBOURS, ZONE, PRICE = range(CARD_FEATURES)

# A habit seeks or shuns one of these traits: so strongly, and with so much fear of taking a row.
DRIVES = ("height", "off the middle", "gap", "length", "row heads", "card heads")
TEMPERS = ((30, 0), (8, 0), (15, 16), (5, 6))
PLAINEST = 20  # So many times as likely as other habits: the highest card, and the lowest.


def _card_traits() -> dict[str, tuple[int, Floats]]:
    """The feature that each trait reads, and its worth for each value; see `policy.features`."""
    value = np.arange(WIDTH)
    length, grade = np.divmod(value, 10)  # A card that fits nowhere has length 0.
    eighth, rest = np.divmod(value, 8)
    height, takes = value % 32 / 31, (length == 0) | (length == FULL)
    danger = np.where(eighth == 7, 0, eighth / 6)
    lateness = np.linspace(-0.5, 0.5, TURNS)[:, None]
    return {
        "height": (ZONE, height),
        "off the middle": (ZONE, 2 * abs(height - 0.5)),
        "height, later": (ZONE, height * lateness),
        "height, fitting nowhere": (ZONE, height * (value >= 32)),
        "low, at a price": (PRICE, (1 - eighth / 7) * rest / 7),
        "gap": (APPROACH, np.where(length == 0, 1, grade / 9)),
        "length": (APPROACH, np.minimum(length, FULL) / FULL),
        "fits nowhere": (APPROACH, 1.0 * (length == 0)),
        "second card": (APPROACH, 1.0 * (length == 1)),
        "fifth card": (APPROACH, 1.0 * (length == FULL - 1)),
        "sixth card": (APPROACH, 1.0 * (length == FULL)),
        "danger": (DANGER, danger),
        "danger, by its stake": (DANGER, danger * rest / 7),
        "row heads": (ROW_HEADS, grade / 9),
        "heads taken": (ROW_HEADS, takes * grade / 9),
        "headroom": (HEADROOM, grade / 9),
        "card heads": (CARD_HEADS, np.minimum(rest, 5) / 5),
        "cheapest row": (NEIGHBOURS, 1.0 * (value >= 36)),
    }


CARD_TRAITS = _card_traits()
TRAITS = (*STYLES[1:], *CARD_TRAITS)  # Each style's own liking for a card is a trait too.


def _weights(named: dict[str, float]) -> list[float]:
    return [named.get(trait, 0) for trait in TRAITS]


_HABITS = list(product(DRIVES, (1, -1), TEMPERS))
# In the order of `Repertoire.policies`. The searcher's own style is no opponent's.
WEIGHTS = np.array(
    [_weights({style: 1}) for style in (*STYLES, "own")]
    + [
        _weights({drive: sign * strength, "fits nowhere": -fear, "sixth card": -fear})
        for drive, sign, (strength, fear) in _HABITS
    ],
    np.float64,
)
_odds = np.array([PLAINEST if (d, t) == (DRIVES[0], TEMPERS[0]) else 1 for d, _, t in _HABITS])
HABIT_SHARES = _odds / _odds.sum()


@dataclass(frozen=True, slots=True)
class Repertoire:
    tables: Floats  # [trait, turn, feature, value]
    policies: Bytes  # The model's own, and then the habits.


@lru_cache(maxsize=32)
def repertoire_for(model: Model) -> Repertoire:
    tables = np.zeros((len(TRAITS), TURNS, CARD_FEATURES, WIDTH))
    styles = model.policies[1 : len(STYLES), :, :CARD_FEATURES]
    tables[: len(styles)] = styles / -POINTS_PER_LOGIT
    for trait, (feature, worth) in CARD_TRAITS.items():
        tables[TRAITS.index(trait), :, feature] = worth
    habits = policies_of(WEIGHTS[OWN_STYLE + 1 :], tables)
    return Repertoire(tables, joined(model.policies, habits))


def policies_of(weights: Floats, tables: Floats) -> Bytes:
    liking = POINTS_PER_LOGIT * np.einsum("ht,t...->h...", weights, tables)
    policies = vectors(len(weights), TURNS, FEATURES)
    policies[:, :, :CARD_FEATURES] = np.minimum(liking.max(3, keepdims=True) - liking + 0.5, 255)
    return policies


def joined(*parts: Bytes) -> Bytes:
    return np.concatenate(parts, out=vectors(sum(map(len, parts)), TURNS, FEATURES))
