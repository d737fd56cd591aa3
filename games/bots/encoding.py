"""Turn the engine's values into the kernel's arrays."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from games.bots.kernel.board import FIELDS, FULL, ROWS
from games.bots.kernel.lanes import WIDTH, Bytes, vectors
from games.bots.kernel.policy import CARD_FEATURES, FEATURES, OUTLOOK_FIELDS
from games.bots.kernel.rollouts import describe_hands
from games.bots.kernel.worlds import CARD_NUMBERS
from games.bots.model import Model
from games.engine import Board, Cards, Deck, SeatView, Turn, heads
from games.engine.placement import Placement


@lru_cache(maxsize=4096)
def _row_fields(row: Cards, heads_55: int) -> bytes:
    """A row that Take 7 has let grow longer counts as full."""
    return bytes((row[0], row[-1], min(len(row), FULL), sum(heads(c, heads_55) for c in row)))


def _fields(boards: Sequence[Board], deck: Deck) -> Bytes:
    """`[board, field, row]`."""
    data = b"".join([_row_fields(row, deck.heads_55) for board in boards for row in board.rows])
    return np.frombuffer(data, np.uint8).reshape(-1, ROWS, FIELDS).transpose(0, 2, 1)


def each_in_all_lanes(boards: Sequence[Board], deck: Deck) -> Bytes:
    """One batch for each board."""
    batches = vectors(len(boards), FIELDS, ROWS)
    batches[:] = _fields(boards, deck)[..., None]
    return batches


def one_in_each_lane(values: Bytes) -> Bytes:
    """`values[world, ...]` as `[batch, ..., lane]`. The first worlds fill the last batch up."""
    count = -(-len(values) // WIDTH)
    filled = np.resize(values, (count, WIDTH, *values.shape[1:]))
    batches = vectors(count, *values.shape[1:])
    batches[:] = np.moveaxis(filled, 1, -1)
    return batches


def boards_in_lanes(boards: Sequence[Board], deck: Deck) -> Bytes:
    return one_in_each_lane(_fields(boards, deck))


def seat_order(view: SeatView) -> list[int]:
    """The engine's seats as the kernel numbers them: the viewer first, then in order."""
    assert view.seat is not None
    return [view.seat, *(seat for seat in range(view.seats) if seat != view.seat)]


def unseen_cards(view: SeatView) -> Bytes:
    seen = view.seen
    return np.array([card for card in view.game.deck.cards if card not in seen], np.uint8)


@lru_cache(maxsize=512)
def boards_before(
    placement: Placement, opening: Board, turns: tuple[Turn, ...]
) -> tuple[Board, ...]:
    """The board before each of these finished turns, and after the last."""
    if not turns:
        return (opening,)
    earlier = boards_before(placement, opening, turns[:-1])
    board, rows_chosen = earlier[-1], iter(turns[-1].rows_chosen)
    for card in sorted(turns[-1].cards):
        if spot := placement.fit(board, card):
            board, _ = placement.lay(board, 0, card, spot)
        else:
            board, _ = placement.restart(board, 0, card, next(rows_chosen))
    return (*earlier, board)


def describe_deck(boards: Sequence[Board], deck: Deck, model: Model) -> Bytes:
    """`[board, card, feature]`: how an imagined opponent would see each card of the deck."""
    cards = vectors(len(boards), 1, 1)
    described, outlook = vectors(2, len(boards), 1, FEATURES), vectors(OUTLOOK_FIELDS, ROWS)
    batches = each_in_all_lanes(boards, deck)
    for half in range(2):
        cards[:] = CARD_NUMBERS[half * WIDTH : (half + 1) * WIDTH]
        describe_hands(batches, cards, model.scales, model.both_ends, outlook, described[half])
    by_card = described[:, :, 0, :CARD_FEATURES].transpose(1, 0, 3, 2)
    return by_card.reshape(len(boards), 2 * WIDTH, CARD_FEATURES)
