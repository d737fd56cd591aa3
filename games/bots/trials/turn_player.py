"""Play out one imagined turn by the engine's own rules, whatever the variant."""

from collections.abc import Iterable

from games.bots.rules_of_thumb import cheapest_row
from games.engine import Board, Pick, SeatView


class TurnPlayer:
    """Imagined turns often begin alike, so each placement is worked out only once."""

    def __init__(self, view: SeatView) -> None:
        self.view, self.placement = view, view.game.placement
        # Keyed by identity, which is quick, and safe because the values keep the boards alive.
        self.placed: dict[tuple[int, int, int | None], tuple[Board, int]] = {}

    def play(self, queue: Iterable[Pick], first_row: int | None = None) -> tuple[Board, list[int]]:
        """The board after these cards, in this order, and the heads that each seat took."""
        board, heads = self.view.board, [0] * self.view.seats
        for pick in queue:
            key = id(board), pick.card, first_row
            if key not in self.placed:
                self.placed[key] = self._place(board, pick, first_row)
            board, taken = self.placed[key]
            heads[pick.seat] += taken
            first_row = None
        return board, heads

    def _place(self, board: Board, pick: Pick, row: int | None) -> tuple[Board, int]:
        if spot := self.placement.fit(board, pick.card):
            board, events = self.placement.lay(board, pick.seat, pick.card, spot)
        else:
            row = cheapest_row(self.placement, board) if row is None else row
            board, events = self.placement.restart(board, pick.seat, pick.card, row)
        return board, sum(event.heads for event in events)
