"""The open draft (Logic): seats take turns to choose their cards from the face-up deck."""

from dataclasses import replace
from random import Random

from games.engine.cards import HAND_SIZE, ROW_COUNT, put, with_card, without
from games.engine.dealing import Dealing
from games.engine.errors import IllegalDeal, IllegalMove, gettext_noop
from games.engine.moves import Deal, DraftCard, SeatMove
from games.engine.state import State
from games.engine.turns import ask


class Draft(Dealing):
    def shuffle(self, seats: int, random: Random) -> Deal:
        return Deal()

    def begin(self, state: State, deal: Deal) -> State:
        if deal != Deal():
            return self._resume(state, deal)
        hands = ((),) * state.seats
        state = replace(state, pool=tuple(self.deck.cards), hands=hands, length=HAND_SIZE)
        return ask(state, "draft", (state.deal_number - 1) % state.seats)

    def answer(self, state: State, move: SeatMove) -> State:
        assert isinstance(move, DraftCard)
        if move.card not in state.pool:
            raise IllegalMove(gettext_noop("Card %(card)d is not on offer."), card=move.card)
        hands = put(state.hands, move.seat, with_card(state.hands[move.seat], move.card))
        state = replace(state, hands=hands, pool=without(state.pool, move.card))
        if len(state.pool) > ROW_COUNT:
            return ask(state, "draft", (move.seat + 1) % state.seats)
        return self.lay_rows(replace(state, pool=()), tuple((card,) for card in state.pool))

    def _resume(self, state: State, deal: Deal) -> State:
        """Start from a position whose draft is over, as a record may."""
        state = super().begin(state, deal)
        untouched = all(len(hand) == HAND_SIZE for hand in deal.hands)
        if untouched and deal.rows != tuple(sorted(deal.rows)):
            raise IllegalDeal(gettext_noop("After a draft the rows are laid lowest first."))
        return state
