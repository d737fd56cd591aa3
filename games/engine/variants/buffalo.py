"""Beat the Buffalo: a team plays one deal against a face-down pile in the last seat."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from random import Random

from games.engine.cards import put
from games.engine.dealing import Dealing
from games.engine.errors import IllegalDeal, gettext_noop
from games.engine.moves import (
    KINDS,
    Deal,
    LiftStop,
    Pick,
    PlaceAll,
    PlaceNext,
    SeatMove,
    UseSpecial,
)
from games.engine.outcome import Outcome, Team
from games.engine.state import Scores, State
from games.engine.turns import Turns, ask
from games.engine.variants.special_cards import COPIES, lift_stop, use_special

SPECIALS_FOR_TEAM = {1: 0, 2: 2, 3: 4, 4: 6, 5: 11, 6: 16}
LARGEST_DOUBLED_TEAM = 2


class BuffaloDealing(Dealing):
    def shuffle(self, seats: int, random: Random) -> Deal:
        deal = super().shuffle(seats, random)
        pile = tuple(random.sample(deal.hands[-1], len(deal.hands[-1])))
        specials = tuple(random.sample(KINDS * COPIES, SPECIALS_FOR_TEAM[seats - 1]))
        return Deal(deal.rows, (*deal.hands[:-1], pile), specials)

    def begin(self, state: State, deal: Deal) -> State:
        drawn = SPECIALS_FOR_TEAM[state.seats - 1]
        if deal.specials and not drawn:
            raise IllegalDeal(gettext_noop("A player alone has no special cards."))
        if len(deal.specials) > drawn:
            raise IllegalDeal(gettext_noop("This team draws only %(n)d special cards."), n=drawn)
        in_play = [*deal.specials, *(m.kind for m in deal.markers if m.kind in KINDS)]
        if Counter(in_play) - Counter(KINDS * COPIES):
            raise IllegalDeal(gettext_noop("There are only two special cards of each kind."))
        state = super().begin(state, replace(deal, specials=()))
        hands = put(state.hands, state.seats - 1, deal.hands[-1])  # a pile keeps its order
        return replace(state, hands=hands, specials=deal.specials)


class BuffaloTurns(Turns):
    def players(self, state: State) -> range:
        return range(state.seats - 1)

    def reveal(self, state: State) -> State:
        top = Pick(state.seats - 1, state.hands[-1][0])
        return super().reveal(replace(state, picks=(*state.picks, top)))

    def steps(self, state: State, move: SeatMove) -> Iterator[State]:
        for step in super().steps(state, move):
            yield replace(step, rushing=False) if step.rushing and not step.queue else step

    def answer(self, state: State, move: SeatMove) -> State:
        match move:
            case PlaceNext() | PlaceAll():
                return super().proceed(replace(state, rushing=isinstance(move, PlaceAll)))
            case UseSpecial():
                return use_special(replace(state, awaited=()), move, self.placement)
            case LiftStop():
                return lift_stop(replace(state, awaited=()), move)
        return super().answer(state, move)

    def proceed(self, state: State) -> State:
        stopped = any(marker.kind == "stop" for marker in state.board.markers)
        if (state.specials or stopped) and not state.rushing:
            return ask(state, "team", *self.players(state))
        return super().proceed(state)

    def fits_nowhere(self, state: State, pick: Pick) -> State:
        if pick.seat in self.players(state):
            return super().fits_nowhere(state, pick)
        rows, heads = state.board.rows, self.placement.deck.heads
        takeable = self.placement.takeable(state.board)
        return self.take_row(state, min(takeable, key=lambda r: (heads(rows[r]), -rows[r][-1])))


class BuffaloOutcome(Outcome):
    def team(self, totals: Scores) -> Team:
        *players, buffalo = totals
        return Team(sum(players), 2 if len(players) <= LARGEST_DOUBLED_TEAM else 1, buffalo)

    def places(self, totals: Scores) -> tuple[int, ...]:
        team, buffalo = (1, 2) if self.team(totals).lead > 0 else (2, 1)
        return (team,) * (len(totals) - 1) + (buffalo,)
