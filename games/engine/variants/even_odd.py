"""Even/Odd: the marked row accepts only cards of the marker's parity."""

from games.engine.board import Board, Marker, MarkerKind, Spot
from games.engine.cards import Cards
from games.engine.events import Event, Events
from games.engine.placement import Placement


def parity(card: int) -> MarkerKind:
    return "odd" if card % 2 else "even"


class EvenOdd(Placement):
    def set_up(self, rows: tuple[Cards, ...]) -> Board:
        row = Board(rows).row_with_lowest_card()
        return Board(rows, (Marker(parity(min(rows[row])), row),))

    def can_mark(self, markers: tuple[Marker, ...]) -> bool:
        return len(markers) == 1 and markers[0].kind in ("even", "odd")

    def spots(self, board: Board, card: int) -> list[Spot]:
        (marker,) = board.markers
        accepted = marker.kind == parity(card)
        return [spot for spot in super().spots(board, card) if accepted or spot.row != marker.row]

    def aftermath(self, board: Board, seat: int, row: int, took: bool) -> tuple[Board, Events]:
        if not took:
            return board, ()
        target = board.lowest_ending_row(besides=board.markers[0].row)
        marker = Marker(parity(board.rows[target][-1]), target)
        return board.with_markers(marker), (Event("marker", row=target, marker=marker),)
