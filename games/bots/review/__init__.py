"""Judge one seat's decisions, and split its heads into the deal, its choices and luck.

docs/review.md explains the method. NumPy and Numba are imported only once a review is made.
"""

from collections.abc import Callable, Collection, Sequence

from games.bots.review.results import (
    Cause,
    CauseKind,
    DealReview,
    Option,
    ReviewedDecision,
    SeatReview,
    Split,
    TurnReview,
)
from games.bots.warming import warm_up
from games.engine import Move, Rules, SeatMove, SeatView

__all__ = [
    "Cause",
    "CauseKind",
    "DealReview",
    "Option",
    "ReviewedDecision",
    "SeatReview",
    "Split",
    "TurnReview",
    "cause_of",
    "review_seat",
]


def review_seat(
    rules: Rules,
    seats: int,
    moves: Sequence[Move],
    seat: int,
    *,
    covered: Collection[int] = (),
    first_deal: int = 1,
    on_progress: Callable[[float], None] = lambda share: None,
) -> SeatReview:
    """The same moves always get the same review.

    `covered` holds the indexes of the moves that a bot or the clock made for the player.
    The deals before `first_deal`, in which somebody else had the seat, are left out.
    `on_progress` hears the share of the work that is done, from 0 to 1.
    """
    warm_up()
    from games.bots.review.course import follow
    from games.bots.review.reviewer import review_deals

    players = [deals[first_deal - 1 :] for deals in follow(rules, seats, moves, covered)]
    return review_deals(players, seat, on_progress)


def cause_of(view: SeatView, played: SeatMove, better: SeatMove) -> Cause:
    """Why `played` is worse than `better`. The same position always gets the same answer."""
    warm_up()
    from games.bots.review.causes import find_cause

    return find_cause(view, played, better)
