"""Mountain Climbing: the marked row is built downward, and the marker walks after each take."""

from games.engine.board import Board, Marker, Spot
from games.engine.cards import ROW_COUNT, Cards
from games.engine.events import Event, Events
from games.engine.placement import Placement


class Mountain(Placement):
    def set_up(self, rows: tuple[Cards, ...]) -> Board:
        return Board(rows, (Marker("mountain", ROW_COUNT - 1, heading=-1),))

    def can_hold(self, cards: Cards) -> bool:
        return True  # a row may rise and fall

    def can_mark(self, markers: tuple[Marker, ...]) -> bool:
        marker, *others = markers
        walks = abs(marker.heading) == 1 and marker.row + marker.heading in range(ROW_COUNT)
        return marker.kind == "mountain" and walks and not others

    def spots(self, board: Board, card: int) -> list[Spot]:
        marked = board.markers[0].row
        last = board.rows[marked][-1]
        downward = [Spot(marked, "right", last)] if card < last else []
        upward = [spot for spot in super().spots(board, card) if spot.row != marked]
        return downward + upward  # the marked row wins equal gaps

    def aftermath(self, board: Board, seat: int, row: int, took: bool) -> tuple[Board, Events]:
        if not took:
            return board, ()
        (old,) = board.markers
        target = old.row + old.heading
        heading = old.heading if target + old.heading in range(ROW_COUNT) else -old.heading
        marker = Marker("mountain", target, heading)
        return board.with_markers(marker), (Event("marker", row=target, marker=marker),)
