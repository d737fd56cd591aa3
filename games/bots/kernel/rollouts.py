"""Play imagined deals to their end. The searcher always sits in seat 0.

Compiled code allocates nothing, so callers pass in the room to work in and for the results.
"""

import numpy as np

from games.bots.kernel.board import place_turn
from games.bots.kernel.lanes import (
    WIDTH,
    Bytes,
    entry_point,
    every_lane,
    inlined,
    load,
    store,
    where,
)
from games.bots.kernel.policy import (
    CARD_HEADS,
    FEATURES,
    OWN_STYLE,
    advance,
    below,
    features,
    own_choice,
    remove,
    rival_choice,
    survey,
)
from games.bots.kernel.worlds import shuffle

TURNS = 10
# A ledger's entry: the searcher's card, the row that it fitted, and its heads so far.
CARD, LANDING, TOTAL = ENTRY = range(3)


@inlined
def copy(source: Bytes, target: Bytes) -> None:
    for outer in range(source.shape[0]):
        for inner in range(source.shape[1]):
            store(target[outer, inner], load(source[outer, inner]))


@inlined
def settle(taken: Bytes, limits: Bytes, counted: Bytes) -> None:
    """Count the heads taken so far, except in lanes where the match had ended before."""
    ended = every_lane(0)
    for seat in range(len(taken)):
        ended = ended | (load(counted[seat]) >= limits[seat])
    for seat in range(len(taken)):
        store(counted[seat], where(ended, load(counted[seat]), load(taken[seat])))


@entry_point
def play_out(
    boards: Bytes,
    paid: Bytes,
    hands: Bytes,
    styles: Bytes,
    openings: Bytes,
    policies: Bytes,
    scales: Bytes,
    both_ends: bool,
    limits: Bytes,
    seed: int,
    board: Bytes,
    outlook: Bytes,
    held: Bytes,
    work: Bytes,
    ledger: Bytes,
    heads: Bytes,
    at_once: Bytes,
) -> None:
    """Try each of the searcher's `openings` (0: the policy's own) with the same hands and noise.

    A batch of 64 worlds is `hands[batch, seat, slot]`, `styles[batch, seat]`, `boards[batch]`
    and the heads `paid[batch, seat]` on the way there; the last two repeat if they run short.
    `limits[seat]` heads end the match at once. Fills `heads[opening, batch, seat]`, and
    `at_once[opening, batch]` with the searcher's heads after the first turn. Unless `ledger` is
    empty, `ledger[opening, batch, turn]` gets an entry for each turn.
    """
    batches, seats, size, _ = hands.shape
    cards, taken, first_cards = work[0], work[1], work[2]
    for batch in range(batches):
        state = after_first = advance(np.uint64(seed + batch) * np.uint64(0x9E3779B97F4A7C15))
        for choice in range(len(openings)):
            copy(boards[batch % len(boards)], board)
            copy(hands[batch], held)
            counted = heads[choice, batch]
            for seat in range(seats):
                store(taken[seat], load(paid[batch % len(paid), seat]))
                store(counted[seat], load(taken[seat]))
            for left in range(size, 0, -1):
                survey(board, outlook)
                for seat in range(seats):
                    hand = held[seat, :left]
                    policy = policies[styles[batch, seat], TURNS - left]
                    if left == size and seat == 0 and openings[choice]:
                        card = every_lane(openings[choice])
                    elif left == size and seat and choice:  # They cannot see the opening.
                        card, state = load(first_cards[seat]), after_first
                    elif left == 1:
                        card = load(hand[0])
                    elif styles[batch, seat] == OWN_STYLE:
                        card = own_choice(board, outlook, scales, both_ends, policy, hand)
                    else:
                        card, state = rival_choice(
                            board, outlook, scales, both_ends, policy, hand, state
                        )
                    if left == size:
                        store(first_cards[seat], card)
                        after_first = state if choice == 0 else after_first
                    store(cards[seat], card)
                    remove(hand, card)
                landing = place_turn(board, cards, taken, scales[CARD_HEADS:], both_ends)
                settle(taken, limits, counted)
                if len(ledger):
                    entry = ledger[choice, batch, size - left]
                    store(entry[CARD], load(cards[0]))
                    store(entry[LANDING], landing)
                    store(entry[TOTAL], load(counted[0]))
                if left == size:
                    store(at_once[choice, batch], load(taken[0]))


@entry_point
def play_at_random(
    start: Bytes,
    hand: Bytes,
    unseen: Bytes,
    scales: Bytes,
    both_ends: bool,
    seed: int,
    board: Bytes,
    plays: Bytes,
    heads: Bytes,
) -> None:
    """Plain roll-outs: each deals the unseen cards anew, and everyone plays at random.

    Adds to `heads[slot, batch, seat]` for the searcher opening with `hand[slot]`. The order of
    play in the last batch is left in `plays[turn, seat]`.
    """
    size, seats, _ = plays.shape
    state = advance(np.uint64(seed))
    for choice in range(size):
        for batch in range(heads.shape[1]):
            for lane in range(WIDTH):
                state = shuffle(unseen, size * (seats - 1), state)
                for turn in range(size):
                    for rival in range(seats - 1):
                        plays[turn, 1 + rival, lane] = unseen[rival * size + turn]
                plays[0, 0, lane] = hand[choice]
                for turn in range(1, size):  # Shuffle the other cards in, one by one.
                    state = advance(state)
                    other = 1 + np.int64(below(state, turn))
                    plays[turn, 0, lane] = plays[other, 0, lane]
                    plays[other, 0, lane] = hand[turn - (turn <= choice)]
            copy(start, board)
            for turn in range(size):
                taken = heads[choice, batch]
                place_turn(board, plays[turn], taken, scales[CARD_HEADS:], both_ends)


@entry_point
def describe_hands(
    boards: Bytes, hands: Bytes, scales: Bytes, both_ends: bool, outlook: Bytes, described: Bytes
) -> None:
    """Fill `described[batch, slot, feature]`, so that fitting sees what roll-outs see."""
    size = hands.shape[2]
    for batch in range(len(boards)):
        survey(boards[batch], outlook)
        for slot in range(size):
            hand = hands[batch, 0]
            lower, higher = load(hand[max(slot - 1, 0)]), load(hand[min(slot + 1, size - 1)])
            card = load(hand[slot])
            found = features(boards[batch], outlook, scales, both_ends, lower, card, higher)
            for index in range(FEATURES):
                store(described[batch, slot, index], found[index])
