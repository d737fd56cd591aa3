"""Measure a deal against a yardstick: the strong, fixed policy that plays the kernel's roll-outs.

A choice is what the card played stood to take, less what the yardstick's card did. A surprise is
how the turn came out, less how it stood to come out. Both sides of that value the rest of the
deal alike, so whatever the yardstick gets wrong about the player's later play cancels on average.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

import numpy as np

from games.bots.advice import seed_for
from games.bots.beliefs import Beliefs
from games.bots.goals import goal_for
from games.bots.model import model_for
from games.bots.plans import ANALYSIS, STYLES, Plan
from games.bots.review import sampling
from games.bots.review.course import PlayedDeal, PlayedTurn, Question
from games.bots.rules_of_thumb import cheapest_row
from games.bots.trials import Trials
from games.bots.trials.base import POLICY_OPENS
from games.bots.trials.plain import CardTrials
from games.engine import Board, Pick, SeatMove, SeatView, TakeRow

STYLE_PASSES = 3
LEAST_SHARE = 0.01


def score(view: SeatView) -> int:
    """What a review accounts for: the seat's heads in this deal, or its team's margin."""
    assert view.seat is not None
    return -view.team.lead if view.team else view.deal_heads[view.seat]


def _opponents_as_seen(deals: Sequence[PlayedDeal]) -> Plan:
    """The mix of styles that best explains the opponents' cards, by expectation-maximisation."""
    plan = ANALYSIS
    views = [deal.turns[-1].after for deal in deals if deal.turns]
    if not views or views[0].rules.coop:
        return plan
    model = model_for(views[0].rules, views[0].seats)
    for _ in range(STYLE_PASSES):
        counts = np.zeros(len(STYLES))
        for view in views:
            beliefs = Beliefs(view, model, plan, Random(seed_for(view, "styles")))
            counts += beliefs.chances.sum(0)[: len(STYLES)]
        shares = counts / counts.sum() + LEAST_SHARE
        plan = replace(plan, styles=tuple(shares / shares.sum()))
    return plan


@dataclass(frozen=True, slots=True)
class Swings:
    """How far each part of a turn moved the heads that the deal stood to end on."""

    card: float  # Against the yardstick's own card.
    row: float  # Against the cheapest row, which the yardstick takes.
    surprise: float
    specials: float


class Yardstick:
    """For the deals of one seat."""

    def __init__(self, deals: Sequence[PlayedDeal], effort: sampling.Effort) -> None:
        self.plan, self.effort = _opponents_as_seen(deals), effort
        self._standings: dict[tuple[int, int, Board, int], float] = {}

    def swings(self, turn: PlayedTurn) -> Swings:
        before, after = self._standing(turn.card.view), self._standing(turn.after)
        (expected,) = self._after(turn.card.view, [turn.card.answer])
        if turn.without_specials:
            plain = self._standing(turn.without_specials)
            return Swings(expected - before, 0, plain - expected, after - plain)
        row = self._for_the_row(turn.row) if turn.row else 0
        return Swings(expected - before, row, after - row - expected, 0)

    def _standing(self, view: SeatView) -> float:
        """The heads that the deal stands to end on, between two turns."""
        if view.phase != "card":
            return score(view)
        assert view.seat is not None
        key = view.deal_number, view.turn_number, view.board, score(view)
        if key not in self._standings:
            # The card that is then played meets the same worlds, so most of the noise cancels.
            random = Random(seed_for(view, "luck"))
            trials = CardTrials(view, model_for(view.rules, view.seats), self.plan, random)
            (self._standings[key],) = self._expected(trials, [Pick(view.seat, *POLICY_OPENS)])
        return self._standings[key]

    def _after(self, view: SeatView, moves: Sequence[SeatMove]) -> list[float]:
        return self._expected(sampling.trials(view, self.plan, "luck"), moves)

    def _for_the_row(self, question: Question) -> float:
        view, taken = question.view, question.answer
        cheapest = TakeRow(taken.seat, cheapest_row(view.game.placement, view.board))
        if taken == cheapest:
            return 0
        with_taken, with_cheapest = self._after(view, [taken, cheapest])
        return with_taken - with_cheapest

    def _expected(self, trials: Trials, moves: Sequence[SeatMove]) -> list[float]:
        goal = goal_for(trials.view)
        losses = goal(trials.run(moves, self.effort.groups(trials)).heads)
        return [score(trials.view) + float(heads) for heads in losses.mean((1, 2))]
