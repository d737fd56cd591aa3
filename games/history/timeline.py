"""Every position of a past match, card by card."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise

from games.engine import Deal, Event, Pick, State, apply, events_between, game_for
from games.history.past import PastDeal, PastMatch, ended_matches
from games.history.records import STAND_INS

Address = tuple[int, int, int]  # deal, turn and step


@dataclass(frozen=True, slots=True)
class Moment:
    """Step 0 of a turn is before the reveal. A draft is turn 0, with a step for each card."""

    turn: int
    step: int
    state: State
    events: tuple[Event, ...] = ()  # those that led here from the moment before
    stood_in_for: tuple[int, ...] = ()  # seats whose card a bot or the clock chose

    @property
    def address(self) -> Address:
        return self.state.deal_number, self.turn, self.step


class Timeline:
    """The moments by index. Only the deal that is looked at is replayed."""

    def __init__(self, past: PastMatch) -> None:
        self.past, self.addresses = past, _addresses(past.match.slug)
        self._deals: dict[int, list[Moment]] = {}

    def __len__(self) -> int:
        return len(self.addresses)

    def __getitem__(self, index: int) -> Moment:
        deal = self.addresses[index][0]
        if deal not in self._deals:
            self._deals[deal] = list(_moments(self.past.deal(deal)))
        return self._deals[deal][index - self.index_of((deal, 0, 0))]

    def index_of(self, address: Address) -> int:
        """The position at that deal, turn and step, or the next there is, or else the last."""
        return min(bisect_left(self.addresses, address), len(self) - 1)


@lru_cache(maxsize=64)
def _addresses(slug: str) -> tuple[Address, ...]:
    """Kept for the next step: an ended match never changes."""
    past = PastMatch(ended_matches().get(slug=slug))
    deals = map(past.deal, range(1, past.final.deal_number + 1))
    return tuple(moment.address for deal in deals for moment in _moments(deal))


def _moments(deal: PastDeal) -> Iterator[Moment]:
    state = deal.start
    turns = game_for(state.rules, state.seats).turns
    stand_ins: dict[int, bool] = {}
    step = 0
    for move, source in deal.moves:
        start, state = state, apply(state, move)
        if isinstance(move, Deal):
            if state.phase == "draft":
                yield Moment(0, 0, replace(state, story=None))
            continue
        if start.phase == "draft":
            drafted, events = sum(map(len, state.hands)), events_between(start, state)
            covered = (move.seat,) * (source in STAND_INS)
            yield Moment(0, drafted, replace(state, story=None), events, covered)
            continue
        if isinstance(move, Pick):
            stand_ins[move.seat] = source in STAND_INS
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
