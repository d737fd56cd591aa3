"""A seat's view as numbers, and its moves as actions. Made from a view, they hold no secret."""

from itertools import accumulate
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from games.engine import DraftCard, Pick, SeatMove, SeatView, TakeRow
from games.engine.cards import HAND_SIZE, HIGHEST_CARD, ROW_CAPACITY, ROW_COUNT
from games.engine.rules import MAX_SEATS

WAIT = HIGHEST_CARD + ROW_COUNT

Observation = dict[str, NDArray[Any]]

# Each part's length, and its largest value.
_SIZES = {
    "hand": (HIGHEST_CARD, 1),
    "seen": (HIGHEST_CARD, 1),
    "rows": (ROW_COUNT * ROW_CAPACITY, HIGHEST_CARD),
    "row_heads": (ROW_COUNT, 27),
    "played": (HAND_SIZE * MAX_SEATS, HIGHEST_CARD),
    "totals": (MAX_SEATS, 20 * 171),
    "seats": (1, MAX_SEATS),
    "turn": (1, HAND_SIZE),
    "deal": (1, np.iinfo(np.int16).max),
}
_LENGTHS, _LARGEST = zip(*_SIZES.values(), strict=True)
PARTS = {
    name: slice(end - length, end)
    for name, length, end in zip(_SIZES, _LENGTHS, accumulate(_LENGTHS), strict=True)
}


def observation_space() -> spaces.Dict:
    high = np.repeat(_LARGEST, _LENGTHS)
    return spaces.Dict(
        observation=spaces.Box(0, high, dtype=np.int16),
        action_mask=spaces.Box(0, 1, (WAIT + 1,), dtype=np.int8),
    )


def action_space() -> "spaces.Discrete[np.int64]":
    return spaces.Discrete(WAIT + 1)


def observe(view: SeatView) -> Observation:
    """Seats are listed from the viewer's own onwards."""
    own, deck = view.seat or 0, view.game.deck
    rows = view.board.rows or ((),) * ROW_COUNT  # A draft comes before the rows.
    numbers = np.zeros(sum(_LENGTHS), np.int16)
    numbers[PARTS["hand"]][[card - 1 for card in view.hand]] = 1
    numbers[PARTS["seen"]][[card - 1 for card in view.seen]] = 1
    for row, cards in zip(numbers[PARTS["rows"]].reshape(ROW_COUNT, -1), rows, strict=True):
        row[: len(cards)] = cards
    numbers[PARTS["row_heads"]] = [deck.heads(cards) for cards in rows]
    played = numbers[PARTS["played"]].reshape(HAND_SIZE, -1)
    for index, cards in enumerate(turn.cards for turn in view.turns):
        played[index, : view.seats] = cards[own:] + cards[:own]
    numbers[PARTS["totals"]][: view.seats] = view.totals[own:] + view.totals[:own]
    numbers[PARTS["seats"].start :] = view.seats, view.turn_number, view.deal_number
    mask = np.zeros(WAIT + 1, np.int8)
    mask[list(_choices(view)) or WAIT] = 1
    return {"observation": numbers, "action_mask": mask}


def move_for(view: SeatView, action: int) -> SeatMove:
    """The move that an action stands for. One that the mask forbids raises `ValueError`."""
    choices = _choices(view)
    if not isinstance(action, int | np.integer | np.ndarray) or int(action) not in choices:
        raise ValueError(f"Action {action} is not legal now. The mask allows {list(choices)}.")
    return choices[int(action)]


def _choices(view: SeatView) -> dict[int, SeatMove]:
    return {
        HIGHEST_CARD + move.row if isinstance(move, TakeRow) else move.card - 1: move
        for move in view.choices()
        if isinstance(move, DraftCard | Pick | TakeRow)
    }
