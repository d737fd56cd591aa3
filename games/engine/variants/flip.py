"""Flip: once a deal, a card's digits may be swapped to change when it is placed."""

from games.engine.cards import Cards
from games.engine.errors import IllegalMove, gettext_noop
from games.engine.moves import Pick
from games.engine.state import State
from games.engine.turns import Turns

TWO_DIGITS = range(10, 100)


class FlipTurns(Turns):
    def flippable(self, state: State, seat: int) -> Cards:
        if any(turn.picks[seat].flipped for turn in state.turns):
            return ()
        return tuple(card for card in state.hands[seat] if card in TWO_DIGITS)

    def check_flip(self, state: State, pick: Pick) -> None:
        if pick.card not in TWO_DIGITS:
            raise IllegalMove(gettext_noop("Only cards from 10 to 99 can be flipped."))
        if pick.card not in self.flippable(state, pick.seat):
            raise IllegalMove(gettext_noop("Each player may flip only one card a deal."))

    def rank(self, pick: Pick) -> tuple[int, ...]:
        return pick.counts_as, not pick.flipped
