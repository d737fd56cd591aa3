"""Judge one decision, from what the seat saw and nothing else.

The best of several noisy estimates looks better than it is. So one search only nominates a
rival to the move that was played, and a second, in new worlds, measures the two.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from games.bots.advice import ALIKE
from games.bots.goals import WIN_IN_HEADS, Losses, goal_for, is_near_the_end, win_chances
from games.bots.plans import ANALYSIS
from games.bots.review import sampling
from games.bots.review.causes import find_cause
from games.bots.review.results import (
    BLUNDER,
    INACCURACY,
    NEAR_TIE,
    Judgement,
    Option,
    Reason,
    Verdict,
    tenths,
)
from games.bots.search import Tally, flip_price
from games.bots.trials import Outcomes
from games.engine import DraftCard, Pick, SeatMove, SeatView, TakeRow

NOMINATING = sampling.Effort(kernel=96, general=20, draft=3)
MEASURING = sampling.Effort(kernel=256, general=64, draft=24)

STANDARD_ERRORS = 2


def judge(view: SeatView, played: SeatMove) -> Judgement:
    moves = view.choices()
    outcomes = _try(view, moves, NOMINATING, "nominate")
    losses = _losses(view, moves, outcomes)
    options = dict(zip(moves, _options(moves, outcomes, losses), strict=True))
    rival = moves[Tally(losses).best]
    if rival == played:
        return Judgement("best", 0, options[played], None, tuple(options.values()), None)

    pair = played, rival
    outcomes = _try(view, pair, MEASURING, "measure")
    losses = _losses(view, pair, outcomes)
    own, better = _options(pair, outcomes, losses)
    # The other choices keep their distance from the rival, so that all are on one scale.
    shift = better.heads - options[rival].heads
    options = {move: replace(o, heads=o.heads + shift) for move, o in options.items()}
    options |= {played: own, rival: better}

    cost, all_options = max(0, own.heads - better.heads), tuple(options.values())
    sure_loss = _sure_loss(losses)
    if sure_loss <= ALIKE or cost <= NEAR_TIE:
        return Judgement("best" if cost <= NEAR_TIE else "good", cost, own, None, all_options, None)
    if sure_loss < INACCURACY:
        return Judgement("good", cost, own, better, all_options, None)
    # Near the end of a match, a move that costs heads may still be the way to win it.
    if is_near_the_end(view) and not view.team:
        chances = win_chances(view, outcomes.heads)
        sure_loss = min(sure_loss, _sure_loss(losses - np.float32(WIN_IN_HEADS) * chances))
        if sure_loss < INACCURACY:
            return Judgement("good", cost, own, better, all_options, Reason(("for-the-win",), {}))
    verdict: Verdict = "inaccuracy" if sure_loss < BLUNDER else "blunder"
    cause = find_cause(view, played, rival)
    return Judgement(verdict, cost, own, better, all_options, cause.reason, cause)


def _try(
    view: SeatView, moves: Sequence[SeatMove], effort: sampling.Effort, purpose: str
) -> Outcomes:
    trials = sampling.trials(view, ANALYSIS, purpose)
    return trials.run(moves, effort.groups(trials))


def _losses(view: SeatView, moves: Sequence[SeatMove], outcomes: Outcomes) -> Losses:
    """Roll-outs never flip, so a flip is charged what it would have been worth later."""
    prices = np.array([flip_price(view, move) for move in moves], np.float32)
    return goal_for(view)(outcomes.heads) + prices[:, None, None]


def _options(moves: Sequence[SeatMove], outcomes: Outcomes, losses: Losses) -> list[Option]:
    heads, now = losses.mean((1, 2)), outcomes.at_once.mean((1, 2))
    risks = (outcomes.at_once > 0).mean((1, 2))
    return [
        Option(
            card=move.card if isinstance(move, Pick | DraftCard) else None,
            row=move.row if isinstance(move, TakeRow) else None,
            flipped=isinstance(move, Pick) and move.flipped,
            heads=tenths(heads[at]),
            heads_now=tenths(now[at]),
            risk=round(100 * float(risks[at])),
        )
        for at, move in enumerate(moves)
    ]


def _sure_loss(losses: Losses) -> float:
    """What the first move loses to the second, beyond the noise."""
    gaps, errors = Tally(losses).gaps()
    return float(gaps[0] - STANDARD_ERRORS * errors[0])
