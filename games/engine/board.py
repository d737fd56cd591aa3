"""The four rows and the markers beside them."""

from dataclasses import dataclass
from typing import Literal

from games.engine.cards import Cards, put

End = Literal["left", "right"]
MarkerKind = Literal["even", "odd", "mountain", "cow", "stop", "take-7"]


@dataclass(frozen=True, slots=True)
class Marker:
    kind: MarkerKind
    row: int
    heading: int = 0  # the step to the next row, for a marker that walks

    @property
    def refuses_cards(self) -> bool:
        return self.kind in ("even", "odd", "mountain", "stop")


@dataclass(frozen=True, slots=True)
class Spot:
    """Where a card fits: a row, an end, and the card that it would lie next to."""

    row: int
    end: End
    neighbour: int


@dataclass(frozen=True, slots=True)
class Board:
    rows: tuple[Cards, ...] = ()
    markers: tuple[Marker, ...] = ()

    def has(self, kind: MarkerKind, row: int) -> bool:
        return any(marker.kind == kind and marker.row == row for marker in self.markers)

    def with_row(self, row: int, cards: Cards) -> "Board":
        return Board(put(self.rows, row, cards), self.markers)

    def with_markers(self, *markers: Marker) -> "Board":
        return Board(self.rows, markers)

    def without_marker(self, kind: MarkerKind, row: int) -> "Board":
        return self.with_markers(*(m for m in self.markers if (m.kind, m.row) != (kind, row)))

    def row_with_lowest_card(self) -> int:
        return self.rows.index(min(self.rows, key=min))

    def lowest_ending_row(self, besides: int) -> int:
        others = (row for row in range(len(self.rows)) if row != besides)
        return min(others, key=lambda row: self.rows[row][-1])
