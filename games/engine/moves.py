"""Everything that can be done to a match. Replaying its moves in order rebuilds it."""

from dataclasses import dataclass
from typing import ClassVar, Literal, get_args

from games.engine.board import Marker
from games.engine.cards import Cards

Special = Literal["take-7", "stop", "replace", "insert", "push", "first", "last", "sort"]
KINDS: tuple[Special, ...] = get_args(Special)
NAME_A_CARD = ("replace", "insert", "push", "first", "last")
NAME_A_ROW = ("take-7", "stop", "insert", "push")


@dataclass(frozen=True, slots=True)
class Deal:
    """Chance's move: the cards as they fell. A draft leaves rows and hands empty.

    The buffalo's hand is its pile, top card first. `length` is the number of turns, for a
    record that knows only some of each hand; by default the hands are played out.
    `markers` puts a puzzle's markers elsewhere than at the start of a deal.
    """

    kind: ClassVar[str] = "deal"
    rows: tuple[Cards, ...] = ()
    hands: tuple[Cards, ...] = ()
    specials: tuple[Special, ...] = ()
    length: int | None = None
    markers: tuple[Marker, ...] = ()


@dataclass(frozen=True, slots=True)
class Pick:
    kind: ClassVar[str] = "pick"
    seat: int
    card: int
    flipped: bool = False

    @property
    def counts_as(self) -> int:
        """In the order of placement: a flipped 24 counts as 42, and a flipped 30 as 3."""
        return self.card % 10 * 10 + self.card // 10 if self.flipped else self.card


@dataclass(frozen=True, slots=True)
class TakeBack:
    kind: ClassVar[str] = "take-back"
    seat: int


@dataclass(frozen=True, slots=True)
class TakeRow:
    kind: ClassVar[str] = "take-row"
    seat: int
    row: int


@dataclass(frozen=True, slots=True)
class DraftCard:
    kind: ClassVar[str] = "draft"
    seat: int
    card: int


@dataclass(frozen=True, slots=True)
class PlaceNext:
    kind: ClassVar[str] = "place-next"
    seat: int


@dataclass(frozen=True, slots=True)
class PlaceAll:
    kind: ClassVar[str] = "place-all"
    seat: int


@dataclass(frozen=True, slots=True)
class UseSpecial:
    """Play a face-up special card.

    Take 7 and Stop name a `row`; Replace names a `card` of the mover's hand; Insert and Push
    name a `card` and a `row`; First and Last name a revealed `card`; Sort gives the `order`
    of all cards still to be placed.
    """

    kind: ClassVar[str] = "special"
    seat: int
    special: Special
    card: int | None = None
    row: int | None = None
    order: Cards = ()


@dataclass(frozen=True, slots=True)
class LiftStop:
    kind: ClassVar[str] = "lift-stop"
    seat: int
    row: int


SeatMove = Pick | TakeBack | TakeRow | DraftCard | PlaceNext | PlaceAll | UseSpecial | LiftStop
Move = Deal | SeatMove

MOVE_TYPES: dict[str, type[Move]] = {move.kind: move for move in get_args(Move)}
