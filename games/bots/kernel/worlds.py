"""Imagine the hidden hands, given how each opponent has played so far.

Someone who paid for a row probably had no safe card, and someone who keeps passing up good
moves is probably careless. A Markov chain draws hands and styles of play in proportion to how
likely they make the cards that were seen: it swaps unseen cards (Metropolis) and redraws each
seat's style (Gibbs).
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


@entry_point
def rate_cards(
    boards: Bytes,
    scales: Bytes,
    both_ends: bool,
    policies: Bytes,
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
                store(scores, points(policies[style, turn], described, CARD_FEATURES))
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


@inlined
def draw_style(
    appeal: Floats, prior: Floats, hand: Bytes, played: Bytes, sums: Floats, state: np.uint64
) -> tuple[int, np.uint64]:
    chosen, total = 0, 0.0
    for style in range(len(prior)):
        weight = prior[style] * likelihood(appeal[style], hand, played, sums)
        total += weight
        state = advance(state)
        if below(state, FINE) * total < weight * FINE:
            chosen = style
    likelihood(appeal[chosen], hand, played, sums)
    return chosen, state


@inlined
def try_swap(
    unseen: Bytes, size: int, styles: Bytes, appeal: Floats, sums: Floats, state: np.uint64
) -> np.uint64:
    """Offer to swap a held card for any unseen one. Rival `n` holds the `n`th `size` cards."""
    rivals, turns = sums.shape
    state = advance(state)
    here = np.uint32(below(state, rivals * size))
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
    priors: Floats,
    swaps: int,
    seed: int,
    first_seat: int,
    sums: Floats,
    hands: Bytes,
    styles: Bytes,
) -> None:
    """Fill `hands[batch, seat, slot]` and `styles[batch, seat]` for the rivals from `first_seat`.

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
            style[rival], state = draw_style(
                appeal, priors[rival], held, played[rival], sums[rival], state
            )
        for lane in range(WIDTH):
            if turns:
                for _ in range(swaps):
                    state = try_swap(unseen, size, style, appeal, sums, state)
            elif swaps:
                state = shuffle(unseen, rivals * size, state)
            for rival in range(rivals):
                for slot in range(size):
                    hands[batch, first_seat + rival, slot, lane] = unseen[rival * size + slot]
        for rival in range(rivals):
            sort_hand(hands[batch, first_seat + rival])
