"""The rules of placing cards, for 64 deals at once.

A board is `vectors(FIELDS, ROWS)`: all that the rules need to know of each row.
"""

from games.bots.kernel.lanes import (
    Bytes,
    Lanes,
    every_lane,
    inlined,
    load,
    look_up,
    minimum,
    store,
    where,
)

ROWS = 4
FULL = 5
NOWHERE = ROWS  # The "row" of a card that fits no row.
FIRST, LAST, LENGTH, HEADS = range(4)
FIELDS = 4


@inlined
def heads_of(card: Lanes, card_heads: Bytes) -> Lanes:
    """`card_heads` is two vectors that list the heads of the cards 0 to 127."""
    return where(card < 64, look_up(card_heads[0], card), look_up(card_heads[1], card))


@inlined
def aim(board: Bytes, card: Lanes, both_ends: bool) -> tuple[Lanes, Lanes]:
    """The row that a card goes to, and its gap to that row."""
    # A card on the wrong side of an end wraps round to a gap above 128.
    row, gap = every_lane(NOWHERE), every_lane(128)
    for index in range(ROWS):
        distance = card - load(board[LAST, index])
        row, gap = where(distance < gap, index, row), minimum(distance, gap)
    if both_ends:
        for index in range(ROWS):
            distance = load(board[FIRST, index]) - card
            row, gap = where(distance < gap, index, row), minimum(distance, gap)
    return row, gap


@inlined
def of_row(values: Bytes, row: Lanes, otherwise: Lanes) -> Lanes:
    """`values[row]` in every lane, or `otherwise` where the row is NOWHERE."""
    for index in range(ROWS):
        otherwise = where(row == index, load(values[index]), otherwise)
    return otherwise


@inlined
def cheapest_row(board: Bytes) -> tuple[Lanes, Lanes]:
    """The first of the rows with fewest heads, and those heads."""
    row, fewest = every_lane(0), load(board[HEADS, 0])
    for index in range(1, ROWS):
        heads = load(board[HEADS, index])
        row, fewest = where(heads < fewest, index, row), minimum(heads, fewest)
    return row, fewest


@inlined
def place(board: Bytes, card: Lanes, card_heads: Bytes, both_ends: bool) -> Lanes:
    """Lay a card and return the heads that it takes. One that fits nowhere takes fewest."""
    row, _ = aim(board, card, both_ends)
    nowhere = row == NOWHERE
    row = where(nowhere, cheapest_row(board)[0], row)
    own_heads = heads_of(card, card_heads)
    taken = every_lane(0)
    for index in range(ROWS):
        first, last = load(board[FIRST, index]), load(board[LAST, index])
        length, heads = load(board[LENGTH, index]), load(board[HEADS, index])
        here = row == index
        takes = here & (nowhere | (length == FULL))
        taken = where(takes, heads, taken)
        store(board[FIRST, index], where(takes | (here & (card < first)), card, first))
        store(board[LAST, index], where(takes | (here & (card > last)), card, last))
        store(board[LENGTH, index], where(takes, 1, where(here, length + 1, length)))
        store(board[HEADS, index], where(takes, own_heads, where(here, heads + own_heads, heads)))
    return taken


@inlined
def place_turn(
    board: Bytes, cards: Bytes, taken: Bytes, card_heads: Bytes, both_ends: bool
) -> Lanes:
    """Lay every seat's card, lowest first, add to `taken`, and return where seat 0's fitted."""
    floor, landing = every_lane(1), every_lane(NOWHERE)
    for _ in range(len(cards)):
        step = every_lane(255)
        for seat in range(len(cards)):
            step = minimum(step, load(cards[seat]) - floor)  # Cards below the floor wrap round.
        card = floor + step
        landing = where(load(cards[0]) == card, aim(board, card, both_ends)[0], landing)
        heads = place(board, card, card_heads, both_ends)
        for seat in range(len(cards)):
            store(taken[seat], load(taken[seat]) + where(load(cards[seat]) == card, heads, 0))
        floor = card + 1
    return landing
