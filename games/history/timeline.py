"""Every position of a past match, card by card."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise

from games.engine import Deal, Event, Pick, State, apply, events_between, game_for, new_match
from games.history.past import PastMatch, ended_matches
from games.history.records import STAND_INS


@dataclass(frozen=True, slots=True)
class Moment:
    """Step 0 of a turn is before the reveal. A draft is turn 0, with a step for each card."""

    turn: int
    step: int
    state: State
    events: tuple[Event, ...] = ()  # those that led here from the moment before
    stood_in_for: tuple[int, ...] = ()  # seats whose card a bot or the clock chose

    @property
    def address(self) -> tuple[int, int, int]:
        return self.state.deal_number, self.turn, self.step


@lru_cache(maxsize=8)
def timeline(slug: str) -> tuple[Moment, ...]:
    """Kept for the next step: an ended match never changes. The caller checks who may look."""
    return tuple(_moments(PastMatch(ended_matches().get(slug=slug))))


def _moments(past: PastMatch) -> Iterator[Moment]:
    state = new_match(past.rules, len(past.players))
    turns = game_for(state.rules, state.seats).turns
    stand_ins: dict[int, bool] = {}
    step = 0
    for entry, move in zip(past.log, past.moves, strict=True):
        start, state = state, apply(state, move)
        if isinstance(move, Deal):
            if state.phase == "draft":
                yield Moment(0, 0, replace(state, story=None))
            continue
        if start.phase == "draft":
            drafted, events = sum(map(len, state.hands)), events_between(start, state)
            covered = (move.seat,) * (entry.source in STAND_INS)
            yield Moment(0, drafted, replace(state, story=None), events, covered)
            continue
        if isinstance(move, Pick):
            stand_ins[move.seat] = entry.source in STAND_INS
        for before, after in pairwise((start, *turns.steps(start, move))):
            turn, events = len(after.turns), events_between(before, after)
            if turn > len(before.turns):
                yield Moment(turn, 0, replace(before, story=None, picks=after.turns[-1].picks))
                covered = tuple(seat for seat in stand_ins if stand_ins[seat])
                yield Moment(turn, step := 1, after, events, covered)
            elif events:
                yield Moment(turn, step := step + 1, after, events)
    if state.phase == "card":  # the match broke off, and what was picked stays secret
        yield Moment(state.turn_number, 0, replace(state, story=None, picks=()))
