"""Weigh every choice of one decision, for the hint and the review."""

import hashlib
from dataclasses import dataclass, replace

from games.bots.plans import ANALYSIS
from games.bots.warming import warm_up
from games.engine import DraftCard, Pick, SeatMove, SeatView, TakeRow
from games.engine.board import End
from games.engine.events import jump_heads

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
    jump: int = 0  # The heads that the cow's jump then costs.

    @property
    def heads(self) -> int:
        """All that the move takes."""
        return self.jump + self.stake * (self.sixth_card or self.fits_nowhere)


@dataclass(frozen=True, slots=True)
class Option:
    move: SeatMove
    heads: float  # The seat's expected heads from now to the deal's end.
    # What ranks the choices: `heads` and a flip's price; for a team, its heads less the buffalo's.
    score: float
    cost: float  # How much `score` exceeds the lowest.
    error: float  # The standard error of `cost`.
    risk: float  # The chance, from 0 to 1, that the seat takes heads this turn.
    heads_now: float  # The part of `heads` that falls in this turn.
    near_best: bool  # The best choice, or one that the search cannot tell from it.
    facts: Facts

    @property
    def is_flip(self) -> bool:
        return isinstance(self.move, Pick) and self.move.flipped


@dataclass(frozen=True, slots=True)
class Advice:
    options: tuple[Option, ...]  # In the order of `SeatView.choices`.
    rollouts: int

    @property
    def best(self) -> Option:
        """A deal has one flip, so it is kept while a card does as well without."""
        return min(self.near_best, key=lambda option: (option.is_flip, option.cost))

    @property
    def near_best(self) -> tuple[Option, ...]:
        return tuple(option for option in self.options if option.near_best)


def advise(view: SeatView, *, rollouts: int = 100_000) -> Advice:
    """Advice on a card, a row or a draft pick; the same for the same position.

    It aims at few heads in this deal, whatever the match's score. A card already locked in is
    ignored. Waits for the kernel if `warm_up` has not finished.
    """
    view = undecided(view)
    moves = view.choices()
    if not moves or view.phase == "team":
        raise ValueError("This seat has no card or row to choose.")
    warm_up()
    import numpy as np

    from games.bots.goals import goal_for
    from games.bots.search import Tally, flip_price
    from games.bots.trials import trials_for

    plan = replace(ANALYSIS, rollouts=rollouts, placements=rollouts // 25)
    trials = trials_for(view, plan, seed_for(view))
    outcomes = trials.run(moves, max(trials.first_groups, -(-trials.budget // len(moves))))
    prices = np.array([flip_price(view, move) for move in moves], np.float32)
    tally = Tally(goal_for(view)(outcomes.heads) + prices[:, None, None])
    costs, errors = tally.gaps()
    lowest = float(tally.means[tally.best].mean())
    # Errors differ, but a choice is never as good as the best while a better one is not.
    clearly_worse = costs[costs > 2 * errors + ALIKE].min(initial=np.inf)
    options = (
        Option(
            move=move,
            heads=float(outcomes.heads[at, :, 0].mean()),
            score=lowest + max(0.0, float(costs[at])),
            cost=max(0.0, float(costs[at])),
            error=float(errors[at]),
            risk=float((outcomes.at_once[at] > 0).mean()),
            heads_now=float(outcomes.at_once[at].mean()),
            near_best=bool(costs[at] < clearly_worse),
            facts=facts_of(view, move),
        )
        for at, move in enumerate(moves)
    )
    return Advice(tuple(options), outcomes.at_once.size)


def undecided(view: SeatView) -> SeatView:
    """The view as it was before the seat locked a card in."""
    if view.phase == "card" and view.seat is not None and view.hand:
        return replace(view, awaited=(view.seat,), pick=None)
    return view


def facts_of(view: SeatView, move: SeatMove) -> Facts:
    placement, board = view.game.placement, view.board
    match move:
        case DraftCard():
            return Facts(move.card)
        case TakeRow():
            return _taking(view, view.queue[0].card, move.row)
        case Pick() if spot := placement.fit(board, move.card):
            room = max(0, placement.capacity(board, spot.row) - len(board.rows[spot.row]))
            gap = abs(move.card - spot.neighbour)
            facts = Facts(move.card, spot.row, spot.end, gap, room, sixth_card=not room)
            _board, events = placement.lay(board, 0, move.card, spot)
            stake = view.game.deck.heads(board.rows[spot.row])
            return replace(facts, stake=stake, jump=jump_heads(events))
        case Pick():
            takes = (_taking(view, move.card, row) for row in placement.takeable(board))
            return replace(min(takes, key=lambda facts: facts.heads), row=None)
    raise ValueError("There is nothing to say about that move.")


def _taking(view: SeatView, card: int, row: int) -> Facts:
    _board, events = view.game.placement.restart(view.board, 0, card, row)
    return Facts(card, row, fits_nowhere=True, stake=events[0].heads, jump=jump_heads(events))


def seed_for(view: SeatView, *purpose: str) -> int:
    """Who has locked in so far is no part of the position."""
    position = *purpose, view.seat, view.hand, view.board.rows, view.pool, len(view.turns)
    return int.from_bytes(hashlib.sha256(repr(position).encode()).digest()[:8])
