"""Play two moves out in the same worlds, and book each head to its card and its row."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from games.bots.advice import Facts, facts_of
from games.bots.goals import goal_for
from games.bots.kernel.board import NOWHERE
from games.bots.kernel.rollouts import CARD, LANDING, TOTAL
from games.bots.plans import ANALYSIS
from games.bots.review import sampling
from games.bots.review.reasons import IN_TENTHS, SENTENCES
from games.bots.review.results import Cause, CauseKind, Reason, tenths
from games.bots.search import flip_price
from games.bots.trials import Outcomes
from games.engine import Board, SeatMove, SeatView
from games.engine.cards import HIGHEST_CARD

EFFORT = sampling.Effort(kernel=128, general=64, draft=24)
MOST_CARDS = 3  # That a reason lists.
NOTICEABLE = 0.1  # The share of the cost from which a card is worth naming.
LANDINGS = NOWHERE + 1
NAMED_CARDS, NAMED_ROWS = ("card", "better"), ("row", "better_row", "other_row")

Heads: TypeAlias = NDArray[np.float64]


class Finding(NamedTuple):
    heads: float  # Of the cost, that the cause accounts for.
    cause: Cause


Findings: TypeAlias = Iterator[Finding]


@dataclass(frozen=True, slots=True)
class Account:
    """The heads that follow a move, on average. A landing is a row, or NOWHERE."""

    move: SeatMove
    facts: Facts
    risk: float  # The chance of taking any in this turn.
    now: float
    now_by_landing: Heads | None  # Unknown where the engine plays this turn.
    later: Heads  # [card, landing]
    by_seat: Heads  # The viewer first, and the buffalo last.


def _account(view: SeatView, move: SeatMove, outcomes: Outcomes, at: int) -> Account:
    ledger, at_once = outcomes.ledger[at], outcomes.at_once[at]
    now_by_landing = None
    if view.phase == "card" and ledger.shape[1] == len(view.hand):
        landings = ledger[:, 0, LANDING].ravel()
        now_by_landing = np.bincount(landings, at_once.ravel(), LANDINGS) / at_once.size
        ledger = ledger[:, 1:]
    taken = np.diff(ledger[:, :, TOTAL], axis=1, prepend=at_once[:, None])
    places = ledger[:, :, CARD].astype(np.intp) * LANDINGS + ledger[:, :, LANDING]
    later = np.bincount(places.ravel(), taken.ravel(), (HIGHEST_CARD + 1) * LANDINGS)
    return Account(
        move=move,
        facts=facts_of(view, move),
        risk=float((at_once > 0).mean()),
        now=float(at_once.mean()),
        now_by_landing=now_by_landing,
        later=later.reshape(-1, LANDINGS) / at_once.size,
        by_seat=outcomes.heads[at].mean((0, 2)),
    )


class Comparison:
    def __init__(self, view: SeatView, played: SeatMove, better: SeatMove) -> None:
        trials = sampling.trials(view, ANALYSIS, "cause")
        trials.keeps_ledger = True
        outcomes = trials.run((played, better), EFFORT.groups(trials))
        self.view = view
        self.played = _account(view, played, outcomes, 0)
        self.better = _account(view, better, outcomes, 1)
        # The heads that each card takes more after the move played: [card, landing].
        self.extra = self.played.later - self.better.later
        losses = goal_for(view)(outcomes.heads).mean((1, 2))
        self.flip_price = flip_price(view, played) - flip_price(view, better)
        # In the seat's own heads, which a small team counts double.
        self.weight = view.team.weight if view.team else 1
        self.cost = (float(losses[0] - losses[1]) + self.flip_price) / self.weight
        compared = (self.played.facts.card, self.better.facts.card)
        self.other_cards = [card for card in view.hand if card not in compared]
        # The same for each card, with this turn's heads.
        self.net = self.extra.sum(1)
        self.net[compared[0]] += self.played.now
        self.net[compared[1]] -= self.better.now

    def heading_for(self, row: int | None, board: Board | None = None) -> list[int]:
        """The other cards of the hand that would go to this row; with None, to no row."""
        placement = self.view.game.placement
        spots = {card: placement.fit(board or self.view.board, card) for card in self.other_cards}
        return [card for card, spot in spots.items() if (spot.row if spot else None) == row]

    def dearest(self, cards: Iterable[int], extra: Heads) -> tuple[list[int], float]:
        """Those of the cards that take noticeably more heads, and how many more in all."""
        noticeable = (card for card in cards if extra[card] >= NOTICEABLE * self.cost)
        named = sorted(sorted(noticeable, key=lambda card: -extra[card])[:MOST_CARDS])
        return named, float(extra[named].sum())

    def finding(
        self,
        heads: float,
        kind: CauseKind,
        *keys: str,
        cards: Iterable[int] = (),
        **values: float | None,
    ) -> Finding:
        """Rows are given from 0. The cause keeps only what its sentences speak of."""
        played, better = self.played, self.better
        known = {
            "card": played.facts.card,
            "better": better.facts.card,
            "row": played.facts.row,
            "better_row": better.facts.row,
            "now": played.now,
            "better_now": better.now,
            "risk": 100 * played.risk,
            "better_risk": 100 * better.risk,
            "extra": heads,
        } | values
        spoken_of = re.findall(r"%\((\w+)\)s", " ".join(SENTENCES[key] for key in keys))
        numbers = {
            name: tenths(value) if name in IN_TENTHS else round(value) + (name in NAMED_ROWS)
            for name, value in known.items()
            if name in spoken_of and value is not None
        }
        reason = Reason(keys, numbers, tuple(cards))
        named = {numbers[name] for name in NAMED_CARDS if name in numbers} | {*reason.cards}
        rows = {numbers[name] - 1 for name in NAMED_ROWS if name in numbers}
        return Finding(heads, Cause(kind, tuple(sorted(named)), tuple(sorted(rows)), reason))
