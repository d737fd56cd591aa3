"""A puzzle and its position. Field names are a stored format."""

import hashlib
from dataclasses import replace
from itertools import chain
from typing import Self

import msgspec

from games.bots.review import Cause, CauseKind
from games.bots.review.results import Tenths
from games.engine import Board, Cards, Pick, Rules, SeatMove, SeatView, State, TakeRow, view_for
from games.engine.cards import HAND_SIZE

MARGIN: Tenths = 10  # A wrong answer costs at least so much more than the best.


class Position(msgspec.Struct, frozen=True, omit_defaults=True):
    """All that an answer depends on, and a page shows it all. The solver sits in seat 0.

    It has no history, so no search can read anything into the others' earlier cards.
    """

    seats: int
    board: Board
    hand: Cards
    gone: Cards  # Seen in this deal, and out of play.
    waiting: Cards = ()  # Revealed, in the order of placement. The first must take a row.
    open_hands: tuple[Cards, ...] = ()
    options: dict[str, int | str] = {}  # As `Rules.of` reads them.

    @classmethod
    def of(cls, view: SeatView) -> Self:
        of_the_match = ("target", "deals", "stop", "practice_deal")
        others = [hand for seat, hand in enumerate(view.open_hands) if seat != view.seat]
        return cls(
            seats=view.seats,
            board=view.board,
            hand=view.hand,
            gone=tuple(sorted(chain(*view.taken))),
            waiting=tuple(pick.card for pick in view.queue),
            open_hands=(view.hand, *others) if others else (),
            options={k: v for k, v in view.rules.options().items() if k not in of_the_match},
        )

    @property
    def turn(self) -> int:
        return HAND_SIZE - len(self.hand) + (not self.waiting)

    def view(self) -> SeatView:
        nothing = ((),) * (self.seats - 1)
        state = State(
            Rules.of(self.options),
            self.seats,
            phase="row" if self.waiting else "card",
            awaited=(0,),
            deal_number=1,
            length=HAND_SIZE,
            opening=self.board,
            board=self.board,
            hands=self.open_hands or (self.hand, *nothing),
            taken=((), *nothing[1:], self.gone),
            queue=tuple(Pick(seat, card) for seat, card in enumerate(self.waiting)),
        )
        return replace(view_for(state, 0), turn_number=self.turn)

    def fingerprint(self) -> str:
        """The id of a shipped puzzle, which so outlasts any change to the collection."""
        cards = self.seats, self.board.rows, self.hand, self.gone, self.waiting
        return hashlib.sha256(repr(cards).encode()).hexdigest()[:8]


def choice_of(move: SeatMove) -> int:
    """A move as a page names it: a card, or a row from 1."""
    assert isinstance(move, Pick | TakeRow)
    return move.card if isinstance(move, Pick) else move.row + 1


class Puzzle(msgspec.Struct, frozen=True):
    position: Position
    costs: dict[int, Tenths]  # By choice: the expected heads beyond the best one's.
    causes: dict[int, Cause]  # Of each wrong choice.
    trap: int  # The most tempting wrong choice.
    rating: int  # An estimate, from which a site's own rating of it starts.

    @property
    def best(self) -> int:
        return min(self.costs, key=self.costs.__getitem__)

    @property
    def theme(self) -> CauseKind:
        return self.causes[self.trap].kind

    def is_right(self, choice: int) -> bool:
        return self.costs[choice] < MARGIN
