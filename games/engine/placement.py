"""Where a card goes, and what follows. Variants override the questions at the top."""

from dataclasses import dataclass

from games.engine.board import Board, Marker, Spot
from games.engine.cards import ROW_CAPACITY, Cards, Deck
from games.engine.events import Event, Events, Reason


@dataclass(frozen=True)
class Placement:
    """The classic rule: after the closest lower card; a sixth card takes the row."""

    deck: Deck

    def spots(self, board: Board, card: int) -> list[Spot]:
        """Every place that accepts the card. Of equally close ones, the earlier wins."""
        return [
            Spot(row, "right", cards[-1])
            for row, cards in enumerate(board.rows)
            if cards[-1] < card
        ]

    def capacity(self, board: Board, row: int) -> int:
        return ROW_CAPACITY

    def set_up(self, rows: tuple[Cards, ...]) -> Board:
        """The board at the start of a deal, with its markers."""
        return Board(rows)

    def aftermath(self, board: Board, seat: int, row: int, took: bool) -> tuple[Board, Events]:
        """What else happens once a card lies in `row`."""
        return board, ()

    def can_hold(self, cards: Cards) -> bool:
        """Whether play could have built this row."""
        return cards == tuple(sorted(cards))

    def can_mark(self, markers: tuple[Marker, ...]) -> bool:
        """Whether a position may have these markers."""
        return False

    def takeable(self, board: Board) -> tuple[int, ...]:
        return tuple(range(len(board.rows)))

    def price(self, board: Board, row: int) -> int:
        """The heads that choosing this row costs, with all that it sets off."""
        return self.deck.heads(board.rows[row])

    def fit(self, board: Board, card: int) -> Spot | None:
        """The place with the smallest gap, or None for a card that fits nowhere."""
        return min(self.spots(board, card), key=lambda s: abs(card - s.neighbour), default=None)

    def is_full(self, board: Board, row: int) -> bool:
        return len(board.rows[row]) >= self.capacity(board, row)

    def lay(self, board: Board, seat: int, card: int, spot: Spot) -> tuple[Board, Events]:
        """Put a card where it fits, taking the row if that is full."""
        if self.is_full(board, spot.row):
            return self.restart(board, seat, card, spot.row, spot)
        old = board.rows[spot.row]
        cards = (*old, card) if spot.end == "right" else (card, *old)
        placed = Event("placed", seat, card, spot.row, "fits", spot.end, spot.neighbour, cards)
        board, effects = self.aftermath(board.with_row(spot.row, cards), seat, spot.row, False)
        return board, (placed, *effects)

    def restart(
        self, board: Board, seat: int, card: int, row: int, spot: Spot | None = None
    ) -> tuple[Board, Events]:
        """Take a row and start it with the card, which fitted at `spot` or nowhere."""
        reason: Reason = "full" if spot else "chosen"
        end, neighbour = (spot.end, spot.neighbour) if spot else (None, None)
        old = board.rows[row]
        took = Event("took", seat, card, row, reason, end, neighbour, old, self.deck.heads(old))
        placed = Event("placed", seat, card, row, reason, end, neighbour, (card,))
        board, effects = self.aftermath(board.with_row(row, (card,)), seat, row, True)
        return board, (took, placed, *effects)
