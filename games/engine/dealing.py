"""How cards reach the hands and the rows."""

from collections import Counter
from dataclasses import dataclass, replace
from itertools import chain
from random import Random

from games.engine.board import Board, Marker
from games.engine.cards import HAND_SIZE, ROW_COUNT, Cards, Deck
from games.engine.errors import IllegalDeal, gettext_noop
from games.engine.moves import Deal, SeatMove
from games.engine.placement import Placement
from games.engine.state import State


@dataclass(frozen=True)
class Dealing:
    """The classic way: shuffle, ten cards to a seat, four to start the rows."""

    deck: Deck
    placement: Placement

    def shuffle(self, seats: int, random: Random) -> Deal:
        cards = random.sample(self.deck.cards, seats * HAND_SIZE + ROW_COUNT)
        hands = (cards[seat * HAND_SIZE : (seat + 1) * HAND_SIZE] for seat in range(seats))
        return Deal(
            rows=tuple((card,) for card in cards[-ROW_COUNT:]),
            hands=tuple(tuple(sorted(hand)) for hand in hands),
        )

    def begin(self, state: State, deal: Deal) -> State:
        """Lay out a deal. Unless this leaves a decision open, the first turn follows."""
        self._check_hands(state.seats, deal)
        self._check_cards(tuple(chain(*deal.rows, *deal.hands)))
        if deal.specials:
            raise IllegalDeal(gettext_noop("Special cards belong to Beat the Buffalo."))
        hands = tuple(tuple(sorted(hand)) for hand in deal.hands)
        state = replace(state, hands=hands, length=deal.length or len(hands[0]))
        return self.lay_rows(state, deal.rows, deal.markers)

    def answer(self, state: State, move: SeatMove) -> State:
        """Apply a move made while dealing, where a way of dealing asks for any."""
        raise NotImplementedError

    def lay_rows(
        self, state: State, rows: tuple[Cards, ...], markers: tuple[Marker, ...] = ()
    ) -> State:
        if len(rows) != ROW_COUNT:
            raise IllegalDeal(gettext_noop("There must be 4 rows, not %(n)d."), n=len(rows))
        for row, cards in enumerate(rows, 1):
            if not cards:
                raise IllegalDeal(gettext_noop("Row %(row)d is empty."), row=row)
            if not self.placement.can_hold(cards):
                raise IllegalDeal(gettext_noop("Row %(row)d is not in ascending order."), row=row)
        if markers and not self.placement.can_mark(markers):
            raise IllegalDeal(gettext_noop("These markers are not possible under these rules."))
        board = Board(rows, markers) if markers else self.placement.set_up(rows)
        for row, cards in enumerate(rows):
            if len(cards) > (capacity := self.placement.capacity(board, row)):
                raise IllegalDeal(
                    gettext_noop("Row %(row)d has %(n)d cards, but holds only %(capacity)d."),
                    row=row + 1,
                    n=len(cards),
                    capacity=capacity,
                )
        return replace(state, phase="deal", opening=board, board=board)

    def _check_hands(self, seats: int, deal: Deal) -> None:
        if len(deal.hands) != seats:
            raise IllegalDeal(
                gettext_noop("There are %(seats)d seats, but %(n)d hands."),
                seats=seats,
                n=len(deal.hands),
            )
        sizes = {len(hand) for hand in deal.hands}
        if max(sizes) > HAND_SIZE or (deal.length is None and (len(sizes) > 1 or 0 in sizes)):
            raise IllegalDeal(gettext_noop("All hands must be of one size, from 1 to 10 cards."))

    def _check_cards(self, cards: Cards) -> None:
        for card, count in Counter(cards).items():
            if card not in self.deck.cards:
                raise IllegalDeal(
                    gettext_noop("There is no card %(card)d: the deck runs from 1 to %(highest)d."),
                    card=card,
                    highest=self.deck.highest,
                )
            if count > 1:
                raise IllegalDeal(gettext_noop("Card %(card)d appears twice."), card=card)
