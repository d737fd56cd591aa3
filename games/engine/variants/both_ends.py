"""Both row ends (Professional): a card may also go before a row's first card."""

from games.engine.board import Board, Spot
from games.engine.placement import Placement


class BothEnds(Placement):
    def spots(self, board: Board, card: int) -> list[Spot]:
        left = [
            Spot(row, "left", cards[0]) for row, cards in enumerate(board.rows) if card < cards[0]
        ]
        return super().spots(board, card) + left  # on equal gaps the right end wins
