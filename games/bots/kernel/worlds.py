"""Imagine the hidden hands, given how each opponent has played so far.

Someone who paid for a row probably had no safe card, and someone who keeps passing up good
moves is probably careless. `weigh_styles` says how likely each style makes the cards that were
seen. Given the styles, a Markov chain then draws hands in proportion to the same, by swapping
unseen cards (Metropolis).
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from games.bots.kernel.lanes import (
    WIDTH,
    Bytes,
    entry_point,
    inlined,
    load,
    maximum,
    minimum,
    store,
)
from games.bots.kernel.policy import (
    CARD_FEATURES,
    POINTS_PER_LOGIT,
    advance,
    below,
    features,
    points,
    survey,
)

Floats: TypeAlias = NDArray[np.float64]

CARD_NUMBERS = np.arange(2 * WIDTH, dtype=np.uint8)
ODDS = np.exp((np.arange(256) - 128) / POINTS_PER_LOGIT)
FINE = 1 << 30  # The steps of a random fraction.
SETTLING = 6  # Offers for each card of a seat whose style has changed, before its hand counts.


@entry_point
def rate_cards(
    boards: Bytes,
    scales: Bytes,
    both_ends: bool,
    policies: Bytes,
    first_turn: int,
    outlook: Bytes,
    scores: Bytes,
    appeal: Floats,
) -> None:
    """Fill `appeal[style, card, turn]`: the odds of playing each card on each earlier board."""
    for turn in range(len(boards)):
        survey(boards[turn], outlook)
        for start in range(0, len(CARD_NUMBERS), WIDTH):
            card = load(CARD_NUMBERS[start:])
            described = features(boards[turn], outlook, scales, both_ends, card, card, card)
            for style in range(len(appeal)):
                policy = policies[style, first_turn + turn]
                store(scores, points(policy, described, CARD_FEATURES))
                for lane in range(WIDTH):
                    appeal[style, start + lane, turn] = ODDS[scores[lane]]


@inlined
def shuffle(cards: Bytes, count: int, state: np.uint64) -> np.uint64:
    """Bring `count` cards, drawn evenly, to the front."""
    for at in range(count):
        state = advance(state)
        other = np.uint64(at) + below(state, len(cards) - at)
        cards[at], cards[other] = cards[other], cards[at]
    return state


@inlined
def sort_hand(hand: Bytes) -> None:
    for end in range(1, len(hand)):
        for slot in range(end, 0, -1):
            low, high = load(hand[slot - 1]), load(hand[slot])
            store(hand[slot - 1], minimum(low, high))
            store(hand[slot], maximum(low, high))


@inlined
def likelihood(appeal: Floats, hand: Bytes, played: Bytes, sums: Floats) -> float:
    """The chance of the cards `played` by one who still holds `hand`.

    Leaves in `sums` the appeal of all that the seat held at each turn.
    """
    chance = 1.0
    for turn in range(len(played)):
        total = 0.0
        for slot in range(len(hand)):
            total += appeal[hand[slot], turn]
        for later in range(turn, len(played)):
            total += appeal[played[later], turn]
        sums[turn] = total
        chance *= appeal[played[turn], turn] / total
    return chance


@entry_point
def weigh_styles(
    unseen: Bytes,
    size: int,
    played: Bytes,
    appeal: Floats,
    priors: Floats,
    draws: int,
    seed: int,
    sums: Floats,
    fits: Floats,
) -> None:
    """Add to `fits[rival, style]` the chance of that style and the cards `played[rival, turn]`.

    It deals the hands anew for each of the `draws`. With only one, they are known.
    """
    state = advance(np.uint64(seed))
    for _ in range(draws):
        if draws > 1:
            state = shuffle(unseen, len(played) * size, state)
        for rival in range(len(played)):
            hand = unseen[rival * size : (rival + 1) * size]
            for style in range(len(appeal)):
                if priors[rival, style] > 0:
                    chance = likelihood(appeal[style], hand, played[rival], sums[rival])
                    fits[rival, style] += priors[rival, style] * chance


@inlined
def try_swap(
    unseen: Bytes,
    size: int,
    first: int,
    count: int,
    styles: Bytes,
    appeal: Floats,
    sums: Floats,
    state: np.uint64,
) -> np.uint64:
    """Offer to swap one of `count` held cards, from `first` on, for any unseen one.

    Rival `n` holds the `n`th `size` cards.
    """
    rivals, turns = sums.shape
    state = advance(state)
    here = np.uint32(np.uint64(first) + below(state, count))
    state = advance(state)
    there = np.uint32(below(state, len(unseen)))
    giver, taker = here // np.uint32(size), there // np.uint32(size)
    if giver == taker:
        return state
    given, received = unseen[here], unseen[there]
    before = after = 1.0
    for rival, lost, won in ((giver, given, received), (taker, received, given)):
        if rival < rivals:
            odds = appeal[styles[rival]]
            for turn in range(turns):
                before *= sums[rival, turn]
                after *= sums[rival, turn] + odds[won, turn] - odds[lost, turn]
    state = advance(state)
    if below(state, FINE) * after < before * FINE:
        unseen[here], unseen[there] = received, given
        for rival, lost, won in ((giver, given, received), (taker, received, given)):
            if rival < rivals:
                odds = appeal[styles[rival]]
                for turn in range(turns):
                    sums[rival, turn] += odds[won, turn] - odds[lost, turn]
    return state


@entry_point
def imagine(
    unseen: Bytes,
    played: Bytes,
    appeal: Floats,
    styles: Bytes,
    swaps: int,
    seed: int,
    first_seat: int,
    sums: Floats,
    hands: Bytes,
) -> None:
    """Fill `hands[batch, seat, slot]` for the rivals from `first_seat`, given their `styles`.

    `played[rival, turn]` is the evidence. `unseen` is the chain's state, kept between calls;
    it makes `swaps` offers from one world to the next. With no evidence it just shuffles,
    and with no swaps the hands are known.
    """
    rivals, turns = played.shape
    size = hands.shape[2]
    state = advance(np.uint64(seed))
    for batch in range(len(hands)):
        style = styles[batch, first_seat:]
        for rival in range(rivals):
            held = unseen[rival * size : (rival + 1) * size]
            likelihood(appeal[style[rival]], held, played[rival], sums[rival])
        for rival in range(rivals if turns and swaps else 0):
            if batch == 0 or style[rival] != styles[batch - 1, first_seat + rival]:
                for _ in range(SETTLING * size):
                    state = try_swap(unseen, size, rival * size, size, style, appeal, sums, state)
        for lane in range(WIDTH):
            if turns:
                for _ in range(swaps):
                    state = try_swap(unseen, size, 0, rivals * size, style, appeal, sums, state)
            elif swaps:
                state = shuffle(unseen, rivals * size, state)
            for rival in range(rivals):
                for slot in range(size):
                    hands[batch, first_seat + rival, slot, lane] = unseen[rival * size + slot]
        for rival in range(rivals):
            sort_hand(hands[batch, first_seat + rival])
