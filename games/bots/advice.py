"""Weigh every choice of one decision, for the hint and the review."""

import hashlib
from dataclasses import dataclass, replace

from games.bots.plans import PLANS
from games.bots.warming import warm_up
from games.engine import DraftCard, Pick, SeatMove, SeatView, TakeRow
from games.engine.board import End

ALIKE = 0.05  # Heads. A choice this close to the best, beyond two standard errors, is a near-tie.


@dataclass(frozen=True, slots=True)
class Facts:
    """What a move does on the board as it stands, before any other card is placed."""

    card: int
    row: int | None = None  # Where the card goes; None if it fits nowhere, or is being drafted.
    end: End | None = None
    gap: int | None = None  # Its distance from the card that it would lie next to.
    room: int = 0  # How many cards that row still holds, this one included.
    sixth_card: bool = False  # The row is full, so the card takes it.
    fits_nowhere: bool = False
    stake: int = 0  # The heads in that row; for a card that fits nowhere, in the cheapest.


@dataclass(frozen=True, slots=True)
class Option:
    move: SeatMove
    heads: float  # The seat's expected heads from now to the deal's end.
    cost: float  # How many more than with the best choice; for a team, in its margin.
    error: float  # The standard error of `cost`.
    risk: float  # The chance, from 0 to 1, that the seat takes heads this turn.
    heads_now: float  # The part of `heads` that falls in this turn.
    near_best: bool  # The best choice, or one that the search cannot tell from it.
    facts: Facts


@dataclass(frozen=True, slots=True)
class Advice:
    options: tuple[Option, ...]  # In the order of `SeatView.choices`.
    rollouts: int

    @property
    def best(self) -> Option:
        return min(self.options, key=lambda option: option.cost)

    @property
    def near_best(self) -> tuple[Option, ...]:
        return tuple(option for option in self.options if option.near_best)


def advise(view: SeatView, *, rollouts: int = 100_000) -> Advice:
    """Advice on a card, a row or a draft pick; the same for the same position.

    It aims at few heads in this deal, whatever the match's score. A card already locked in is
    ignored. Waits for the kernel if `warm_up` has not finished.
    """
    if view.phase == "card" and view.seat is not None and view.hand:
        view = replace(view, awaited=(view.seat,), pick=None)
    moves = view.choices()
    if not moves or view.phase == "team":
        raise ValueError("This seat has no card or row to choose.")
    warm_up()
    from games.bots.goals import goal_for
    from games.bots.search import Tally
    from games.bots.trials import trials_for

    plan = replace(PLANS["expert"], rollouts=rollouts, placements=rollouts // 25)
    trials = trials_for(view, plan, _seed(view))
    outcomes = trials.run(moves, max(trials.first_groups, -(-trials.budget // len(moves))))
    costs, errors = Tally(goal_for(view, plays_for_the_win=False)(outcomes.heads)).gaps()
    options = (
        Option(
            move=move,
            heads=float(outcomes.heads[at, :, 0].mean()),
            cost=max(0.0, float(costs[at])),
            error=float(errors[at]),
            risk=float((outcomes.at_once[at] > 0).mean()),
            heads_now=float(outcomes.at_once[at].mean()),
            near_best=bool(costs[at] <= 2 * errors[at] + ALIKE),
            facts=facts_of(view, move),
        )
        for at, move in enumerate(moves)
    )
    return Advice(tuple(options), outcomes.at_once.size)


def facts_of(view: SeatView, move: SeatMove) -> Facts:
    placement, board = view.game.placement, view.board
    stakes = [view.game.deck.heads(row) for row in board.rows]
    match move:
        case DraftCard():
            return Facts(move.card)
        case TakeRow():
            return Facts(view.queue[0].card, move.row, fits_nowhere=True, stake=stakes[move.row])
        case Pick() if spot := placement.fit(board, move.card):
            room = max(0, placement.capacity(board, spot.row) - len(board.rows[spot.row]))
            gap = abs(move.card - spot.neighbour)
            return Facts(move.card, spot.row, spot.end, gap, room, not room, stake=stakes[spot.row])
        case Pick():
            cheapest = min(stakes[row] for row in placement.takeable(board))
            return Facts(move.card, fits_nowhere=True, stake=cheapest)
    raise ValueError("There is nothing to say about that move.")


def _seed(view: SeatView) -> int:
    """Who has locked in so far is no part of the position."""
    position = view.seat, view.hand, view.board.rows, view.pool, len(view.turns)
    return int.from_bytes(hashlib.sha256(repr(position).encode()).digest()[:8])
