"""Turn the engine's values into the kernel's arrays."""

from collections.abc import Sequence

import numpy as np

from games.bots.kernel.board import FIELDS, FULL, ROWS
from games.bots.kernel.lanes import WIDTH, Bytes, vectors
from games.engine import Board, Deck, SeatView


def board_fields(board: Board, deck: Deck) -> list[tuple[int, int, int, int]]:
    """A row that Take 7 has let grow longer counts as full."""
    return [(row[0], row[-1], min(len(row), FULL), deck.heads(row)) for row in board.rows]


def each_in_all_lanes(boards: Sequence[Board], deck: Deck) -> Bytes:
    """One batch for each board."""
    fields = np.array([board_fields(board, deck) for board in boards], np.uint8)
    batches = vectors(len(boards), FIELDS, ROWS)
    batches[:] = fields.reshape(-1, ROWS, FIELDS).transpose(0, 2, 1)[..., None]
    return batches


def one_in_each_lane(values: Bytes) -> Bytes:
    """`values[world, ...]` as `[batch, ..., lane]`. The first worlds fill the last batch up."""
    count = -(-len(values) // WIDTH)
    filled = np.resize(values, (count, WIDTH, *values.shape[1:]))
    batches = vectors(count, *values.shape[1:])
    batches[:] = np.moveaxis(filled, 1, -1)
    return batches


def boards_in_lanes(boards: Sequence[Board], deck: Deck) -> Bytes:
    fields = np.array([board_fields(board, deck) for board in boards], np.uint8)
    return one_in_each_lane(fields.transpose(0, 2, 1))


def seat_order(view: SeatView) -> list[int]:
    """The engine's seats as the kernel numbers them: the viewer first, a buffalo still last."""
    assert view.seat is not None
    return [view.seat, *(seat for seat in range(view.seats) if seat != view.seat)]


def unseen_cards(view: SeatView) -> Bytes:
    seen = view.seen
    return np.array([card for card in view.game.deck.cards if card not in seen], np.uint8)
