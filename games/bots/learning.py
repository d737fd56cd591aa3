"""What a match's earlier deals tell of an opponent, whose hands they gave away in the end.

They say which of the known ways of playing fit, and they are fitted by weights of their own.
"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from games.bots import encoding, habits
from games.bots.kernel.lanes import Bytes
from games.bots.kernel.policy import CARD_FEATURES, POINTS_PER_LOGIT
from games.bots.kernel.rollouts import TURNS
from games.bots.kernel.worlds import Floats
from games.bots.model import Model
from games.bots.plans import STYLES
from games.engine import Board, EarlierDeal
from games.engine.placement import Placement

# How far a seat's own weights may stray from the known way that fits best, and how likely that is.
STRAYING = ((0.35, 0.2), (1.0, 0.1), (3.0, 0.1))
SPREADS = np.array([0.3 if trait in STYLES else 3.0 for trait in habits.TRAITS])
MOST_STEPS = 12
DEEPEST = 175 / POINTS_PER_LOGIT  # Logits. Further down, the kernel's points run out.


@dataclass(frozen=True, slots=True)
class Decisions:
    """A seat's hand is listed from the card that it played."""

    traits: Floats  # [decision, slot, trait]
    absent: Floats  # [decision, slot]: 0, or minus infinity beyond the hand
    turns: Bytes

    def log_shares(self, weights: Floats) -> Floats:
        """`[way, decision, slot]` for `weights[way, trait]`."""
        liking = np.moveaxis(self.traits @ weights.T, 2, 0) + self.absent
        liking -= liking.max(2, keepdims=True)
        shares: Floats = liking - np.log(np.exp(liking).sum(2, keepdims=True))
        return shares


@dataclass(frozen=True, slots=True)
class Learnt:
    known: Floats  # The chance of each of the repertoire's policies.
    fitted: Floats  # The chance of each of these:
    policies: Bytes


@lru_cache(maxsize=256)
def learn(
    model: Model,
    placement: Placement,
    deals: tuple[EarlierDeal, ...],
    seat: int,
    prior: tuple[float, ...],
) -> Learnt:
    tables = habits.repertoire_for(model).tables
    decisions = _decisions(model, placement, deals, seat)
    with np.errstate(divide="ignore"):
        known = np.log(prior) + decisions.log_shares(habits.WEIGHTS)[:, :, 0].sum(1)
    best = int(known.argmax())
    weights, fitted = habits.WEIGHTS[best], []
    for scale, chance in STRAYING:
        weights, evidence = _fit(decisions, habits.WEIGHTS[best], weights, scale * SPREADS)
        fitted.append((_within_reach(weights, decisions, tables), evidence + np.log(chance)))
    ways, evidences = map(np.array, zip(*fitted, strict=True))
    odds = np.concatenate([known, evidences + np.log(prior[best])])
    odds = np.exp(odds - odds.max())
    odds /= odds.sum()
    return Learnt(odds[: len(known)], odds[len(known) :], habits.policies_of(ways, tables))


def _decisions(
    model: Model, placement: Placement, deals: tuple[EarlierDeal, ...], seat: int
) -> Decisions:
    described, hands = [], []
    for deal in deals:
        described.append(_described(model, placement, deal))
        cards = [turn[seat] for turn in deal.cards]
        hands += [cards[turn:] + [0] * (TURNS + turn - len(cards)) for turn in range(len(cards))]
    held = np.array(hands)
    features = np.take_along_axis(np.concatenate(described), held[:, :, None], 1)
    turns = (TURNS - np.count_nonzero(held, 1)).astype(np.uint8)
    tables = habits.repertoire_for(model).tables
    worths = np.moveaxis(tables, 0, -1)[turns[:, None, None], np.arange(CARD_FEATURES), features]
    return Decisions(worths.sum(2), np.where(held, 0, -np.inf), turns)


@lru_cache(maxsize=256)
def _described(model: Model, placement: Placement, deal: EarlierDeal) -> Bytes:
    boards = encoding.boards_before(placement, Board(deal.rows), deal.turns[:-1])
    return encoding.describe_deck(boards, placement.deck, model)


def _fit(
    decisions: Decisions, centre: Floats, weights: Floats, spreads: Floats
) -> tuple[Floats, float]:
    """The likeliest weights under a normal prior, by Newton's method, and Laplace's evidence."""

    def judge(weights: Floats) -> tuple[Floats, float]:
        (shares,) = decisions.log_shares(weights[None])
        return np.exp(shares), shares[:, 0].sum() - (((weights - centre) / spreads) ** 2).sum() / 2

    shares, fit = judge(weights)
    for _ in range(MOST_STEPS):
        expected = np.einsum("ds,dst->dt", shares, decisions.traits)
        apart = (decisions.traits - expected[:, None]) * spreads
        slope = apart[:, 0].sum(0) - (weights - centre) / spreads
        apart = (apart * np.sqrt(shares)[..., None]).reshape(-1, len(weights))
        curvature = apart.T @ apart + np.eye(len(weights))
        step = np.linalg.solve(curvature, slope)
        if step @ slope < 0.02:
            break
        while (trial := judge(weights + step * spreads))[1] < fit:
            step /= 2
        weights, (shares, fit) = weights + step * spreads, trial
    return weights, fit - np.linalg.slogdet(curvature)[1] / 2


def _within_reach(weights: Floats, decisions: Decisions, tables: Floats) -> Floats:
    """The same preferences, held loosely enough for the kernel's bytes."""
    liking = np.einsum("t,t...->...", weights, tables)
    best = liking.max(2).sum(1)[decisions.turns]
    depth = float(np.quantile(best - decisions.traits[:, 0] @ weights, 0.9))
    return weights * (DEEPEST / max(depth, DEEPEST))
