"""The tables that the kernel reads: how numbers are classed, and the fitted policies."""

from dataclasses import dataclass
from functools import cache
from math import comb
from pathlib import Path

import numpy as np

from games.bots.kernel import policy
from games.bots.kernel.board import FULL
from games.bots.kernel.lanes import WIDTH, Bytes, vectors
from games.engine import Deck, Rules, game_for, heads
from games.engine.cards import HIGHEST_CARD

WEIGHTS = Path(__file__).with_name("weights")
FITTED_SEATS = (2, 3, 4, 6, 9)

# Where each class after the first begins, for the full deck.
GAPS = (2, 3, 5, 8, 12, 17, 24, 33, 46)
SPACINGS = (1, 2, 4, 7, 12, 19, 30)
ROW_HEADS = (2, 3, 4, 5, 6, 7, 9, 11, 14)
STAKES = (2, 3, 4, 6, 8, 10, 13)
RISKS = (0.002, 0.03, 0.1, 0.22, 0.45, 0.8)
TYPICAL_GAPS = (1, 2, 3.5, 6, 9.5, 14, 20, 28, 39, 55)


@dataclass(frozen=True, slots=True, eq=False)
class Model:
    scales: Bytes
    both_ends: bool
    policies: Bytes  # [style, turn, feature]


def weights_file(seats: int, both_ends: bool) -> Path:
    return WEIGHTS / f"{'both' if both_ends else 'right'}-{seats}.npz"


def model_for(rules: Rules, seats: int) -> Model:
    fitted = min(FITTED_SEATS, key=lambda size: (abs(size - seats), -size))
    return _model(game_for(rules, seats).deck, rules.ends == "both", fitted)


@cache
def _model(deck: Deck, both_ends: bool, seats: int) -> Model:
    return Model(scales_for(deck, seats), both_ends, _policies(weights_file(seats, both_ends)))


@cache
def _policies(file: Path) -> Bytes:
    with np.load(file) as stored:
        penalties = stored["penalties"]
    policies = vectors(*penalties.shape[:-1])
    policies[:] = penalties
    return policies


def scales_for(deck: Deck, seats: int) -> Bytes:
    """A trimmed deck is stretched to the full one's length, so one policy serves both."""
    numbers = np.arange(WIDTH)
    stretch = HIGHEST_CARD / deck.highest
    distances = np.where(numbers > 1, 1 + (numbers - 1) * stretch, numbers)
    scales = vectors(policy.SCALES)
    card_heads = [heads(card, deck.heads_55) for card in range(2 * WIDTH)]
    scales[policy.CARD_HEADS : policy.CARD_HEADS + 2] = np.reshape(card_heads, (2, WIDTH))
    scales[policy.GAP_CLASS] = np.digitize(distances, GAPS)
    scales[policy.SPACING_CLASS] = np.digitize(distances, SPACINGS)
    scales[policy.HEADS_CLASS] = np.digitize(numbers, ROW_HEADS)
    scales[policy.STAKE_CLASS] = np.digitize(numbers, STAKES)
    scales[policy.ZONE] = np.minimum(numbers * 2 * 32 // (deck.highest + 1), 31)
    scales[policy.DANGER, :10] = len(RISKS) + 1  # The class of a card that fits nowhere.
    for length in range(1, FULL + 1):
        risks = [_sixth_card_risk(seats - 1, FULL - length, gap) for gap in TYPICAL_GAPS]
        scales[policy.DANGER, length * 10 : length * 10 + 10] = np.digitize(risks, RISKS)
    return scales


def _sixth_card_risk(rivals: int, room: int, gap: float) -> float:
    """The chance that exactly `room` rivals play into the gap."""
    if room > min(rivals, gap - 1):
        return 0
    share = 1.3 * (gap - 1) / HIGHEST_CARD
    return comb(rivals, room) * share**room * (1 - share) ** (rivals - room)
