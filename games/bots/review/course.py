"""Follow each seat through a match: what it was asked, what it saw then, and what it did."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

from games.bots.rules_of_thumb import sensible_move
from games.engine import (
    Deal,
    DraftCard,
    Move,
    Pick,
    Rules,
    SeatMove,
    SeatView,
    State,
    TakeRow,
    apply,
    view_for,
)
from games.engine.record import positions


@dataclass(frozen=True, slots=True)
class Question:
    step: int
    view: SeatView
    answer: SeatMove
    covered: bool


@dataclass(frozen=True, slots=True)
class PlayedTurn:
    card: Question
    row: Question | None
    after: SeatView
    # If the team used special cards: how the turn would have ended without them.
    without_specials: SeatView | None


@dataclass(slots=True)
class PlayedDeal:
    hand_known: bool
    last: SeatView
    draft: list[Question] = field(default_factory=list)
    turns: list[PlayedTurn] = field(default_factory=list)  # Only those played to their end.


@dataclass(frozen=True, slots=True)
class _Step:
    """A seat's move, how many came before it, and the states on either side."""

    index: int
    before: State
    move: SeatMove
    after: State


_Deal: TypeAlias = tuple[Deal, State, list[_Step]]  # With its last state, and its steps.


def follow(
    rules: Rules, seats: int, moves: Sequence[Move], covered: Collection[int]
) -> list[list[PlayedDeal]]:
    """The deals of each player."""
    deals = _deals(rules, seats, moves)
    return [_as_played_by(seat, deals, covered) for seat in range(seats - rules.extra_seats)]


def _as_played_by(seat: int, dealt: list[_Deal], covered: Collection[int]) -> list[PlayedDeal]:
    def question(asked: _Step, answered: _Step) -> Question:
        view = view_for(asked.before, seat)
        return Question(asked.index, view, answered.move, answered.index in covered)

    def own(steps: list[_Step], kind: type[SeatMove]) -> list[_Step]:
        return [step for step in steps if isinstance(step.move, kind) and step.move.seat == seat]

    deals = []
    for deal, last, steps in dealt:
        played = PlayedDeal(deal.length is None, view_for(last, seat))
        deals.append(played)
        if not played.hand_known:
            continue
        played.draft += (question(step, step) for step in own(steps, DraftCard))
        for turn in _turns(steps):
            card = question(turn[0], own(turn, Pick)[-1])  # Earlier picks were taken back.
            row = next((question(step, step) for step in own(turn, TakeRow)), None)
            after = view_for(turn[-1].after, seat)
            plain = view_for(_without_specials(turn), seat) if after.turns[-1].actions else None
            played.turns.append(PlayedTurn(card, row, after, plain))
    return deals


def _deals(rules: Rules, seats: int, moves: Sequence[Move]) -> list[_Deal]:
    deals: list[_Deal] = []
    for index, (move, state) in enumerate(positions(rules, seats, moves)):
        if isinstance(move, Deal):
            deals.append((move, state, []))
        else:
            deal, before, steps = deals[-1]
            steps.append(_Step(index, before, move, state))
            deals[-1] = deal, state, steps
    return deals


def _turns(steps: list[_Step]) -> Iterator[list[_Step]]:
    turn: list[_Step] = []
    for step in steps:
        if step.before.phase != "draft":
            turn.append(step)
            if not step.after.queue and len(step.after.turns) > len(turn[0].before.turns):
                yield turn
                turn = []


def _without_specials(turn: list[_Step]) -> State:
    state = next(step.before for step in turn if step.before.phase == "team")
    while state.queue:
        state = apply(state, sensible_move(view_for(state, state.awaited[0])))
    return state
