"""Jumping Cow: the cow fills a place in its row, and jumps away from each card laid there."""

from games.engine.board import Board, Marker
from games.engine.cards import ROW_CAPACITY, Cards
from games.engine.events import Event, Events
from games.engine.placement import Placement


class JumpingCow(Placement):
    def set_up(self, rows: tuple[Cards, ...]) -> Board:
        return Board(rows, (Marker("cow", Board(rows).row_with_lowest_card()),))

    def can_mark(self, markers: tuple[Marker, ...]) -> bool:
        return len(markers) == 1 and markers[0].kind == "cow"

    def capacity(self, board: Board, row: int) -> int:
        return ROW_CAPACITY - board.has("cow", row)

    def price(self, board: Board, row: int) -> int:
        # 0 stands for any card that fits nowhere: each ends its row lowest of all.
        return sum(event.heads for event in self.restart(board, 0, 0, row)[1])

    def aftermath(self, board: Board, seat: int, row: int, took: bool) -> tuple[Board, Events]:
        if not board.has("cow", row):
            return board, ()
        events: list[Event] = []
        while True:
            row = board.lowest_ending_row(besides=row)
            cow = Marker("cow", row)
            board = board.with_markers(cow)
            events.append(Event("marker", row=row, marker=cow))
            if len(board.rows[row]) < ROW_CAPACITY:
                return board, tuple(events)
            taken, kept = board.rows[row][:-1], board.rows[row][-1:]
            heads = self.deck.heads(taken)
            events.append(Event("took", seat, row=row, reason="cow", cards=taken, heads=heads))
            board = board.with_row(row, kept)
