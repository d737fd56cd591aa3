"""The whole truth about a match at one moment. Only `view_for` may show it to anyone."""

from dataclasses import dataclass
from itertools import starmap
from typing import Literal, Self

from games.engine.board import Board
from games.engine.cards import Cards
from games.engine.events import Events
from games.engine.moves import Pick, Special
from games.engine.rules import Rules

Phase = Literal["deal", "draft", "card", "row", "team", "over"]
Scores = tuple[int, ...]

NO_BOARD = Board()
REMEMBERED_DEALS = 6


@dataclass(frozen=True, slots=True)
class TeamAction:
    """A special card used, or a stop lifted, `after` so many of the turn's cards were placed."""

    after: int
    seat: int
    special: Special | Literal["lift-stop"]
    card: int | None = None
    row: int | None = None
    order: Cards = ()
    taken_back: int | None = None  # by Replace


@dataclass(frozen=True, slots=True)
class Turn:
    """What everyone saw of a turn: the cards played in seat order, and the rows chosen."""

    picks: tuple[Pick, ...]
    rows_chosen: tuple[int, ...] = ()
    actions: tuple[TeamAction, ...] = ()

    @property
    def cards(self) -> Cards:
        return tuple(pick.card for pick in self.picks)

    @property
    def revealed(self) -> Cards:
        """The cards as they were turned over, before any was replaced."""
        first = {a.seat: a.taken_back for a in reversed(self.actions) if a.taken_back}
        return tuple(first.get(pick.seat, pick.card) for pick in self.picks)


@dataclass(frozen=True, slots=True)
class EarlierDeal:
    """What everyone saw of a deal. Plain numbers, because a state is stored after every move."""

    rows: tuple[Cards, ...]
    cards: tuple[Cards, ...]  # for each turn, in seat order
    rows_chosen: tuple[tuple[int, ...], ...]  # for each turn

    @classmethod
    def of(cls, rows: tuple[Cards, ...], turns: tuple[Turn, ...]) -> Self:
        return cls(rows, tuple(t.cards for t in turns), tuple(t.rows_chosen for t in turns))

    @property
    def turns(self) -> tuple[Turn, ...]:
        return tuple(
            Turn(tuple(starmap(Pick, enumerate(cards))), rows)
            for cards, rows in zip(self.cards, self.rows_chosen, strict=True)
        )


@dataclass(frozen=True, slots=True)
class Story:
    """The latest reveal and all that followed from it. It outlives its turn, and its deal."""

    deal_number: int
    turn_number: int
    before: Board
    after: Board
    events: Events


@dataclass(frozen=True, slots=True)
class State:
    rules: Rules
    seats: int
    phase: Phase = "deal"
    # Counts up whenever a new question is put; all picks of one turn answer the same one.
    decision: int = 0
    awaited: tuple[int, ...] = ()
    scores: tuple[Scores, ...] = ()  # heads of each ended deal, a practice deal included

    deal_number: int = 0
    length: int = 0  # turns in this deal
    opening: Board = NO_BOARD
    board: Board = NO_BOARD
    hands: tuple[Cards, ...] = ()  # a pick stays in its hand until the reveal
    taken: tuple[Cards, ...] = ()
    pool: Cards = ()  # face up, to be drafted
    specials: tuple[Special, ...] = ()  # the team's unused cards, those face up first
    turns: tuple[Turn, ...] = ()  # the last is being placed while `queue` is not empty

    picks: tuple[Pick, ...] = ()  # still secret
    queue: tuple[Pick, ...] = ()  # revealed and waiting, in the order of placement
    rushing: bool = False  # the team asked for the rest of the turn to be placed
    story: Story | None = None
    earlier_deals: tuple[EarlierDeal, ...] = ()  # the latest, oldest first; none with a fan card

    def pick_of(self, seat: int | None) -> Pick | None:
        return next((pick for pick in self.picks if pick.seat == seat), None)

    @property
    def turn_number(self) -> int:
        """The turn being picked or placed, from 1; during a draft, 0."""
        return len(self.turns) + (self.phase == "card")

    @property
    def practising(self) -> bool:
        return self.rules.is_practice(self.deal_number)

    @property
    def counted_scores(self) -> tuple[Scores, ...]:
        return self.scores[self.rules.practice_deal :]
