"""How an imagined player chooses a card.

Each card in hand has ten features, each a number below 64 that crosses two or three facts. A
policy is a table of penalties for each feature, which come off 255 points. The card with most
points, after noise, is played; as the noise is Gumbel's, that samples the multinomial logit which
`games.bots.fitting` fits.
"""

import numpy as np

from games.bots.kernel.board import (
    HEADS,
    LAST,
    LENGTH,
    NOWHERE,
    ROWS,
    aim,
    cheapest_row,
    heads_of,
    of_row,
)
from games.bots.kernel.lanes import (
    WIDTH,
    Bytes,
    Lanes,
    every_lane,
    inlined,
    load,
    look_up,
    look_up_in_16,
    maximum,
    minimum,
    store,
    subtract_down_to_0,
    where,
)

CARD_FEATURES = 8  # Those that do not depend on the rest of the hand.
FEATURES = 10
POINTS_PER_LOGIT = 6
OWN_STYLE = 4  # The searcher's own policy follows the four styles of opponents.

# The vectors of `scales`: tables that sort raw numbers into classes (see `games.bots.model`).
CARD_HEADS, GAP_CLASS, SPACING_CLASS, HEADS_CLASS, STAKE_CLASS, ZONE, DANGER = 0, 2, 3, 4, 5, 6, 7
SCALES = 8

# The fields of `outlook`, which `survey` works out for each row once a turn.
CEILING, LENGTH_BELOW = range(2)
OUTLOOK_FIELDS = 2

NOISE_STARTS = 8192


def _gumbel_noise() -> Bytes:
    size = NOISE_STARTS + WIDTH
    gumbel = -np.log(-np.log((np.arange(size) + 0.5) / size))
    penalties = np.round((gumbel.max() - gumbel) * POINTS_PER_LOGIT).astype(np.uint8)
    return np.random.RandomState(0).permutation(penalties)


NOISE = _gumbel_noise()  # Any 64 neighbours serve as one random vector.


@inlined
def advance(state: np.uint64) -> np.uint64:
    """The next state of a linear congruential generator, whose high bits are random."""
    return np.uint64(state) * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)


@inlined
def below(state: np.uint64, limit: int) -> np.uint64:
    """The number from 0 to `limit - 1` that a generator's state stands for."""
    return ((state >> np.uint64(32)) * np.uint64(limit)) >> np.uint64(32)


@inlined
def survey(board: Bytes, outlook: Bytes) -> None:
    """Note for each row where the next higher row ends, and how long the next lower one is."""
    for index in range(ROWS):
        last = load(board[LAST, index])
        ceiling, floor, length_below = every_lane(127), every_lane(0), every_lane(0)
        for other in range(ROWS):
            end = load(board[LAST, other])
            ceiling = where(end > last, minimum(end, ceiling), ceiling)
            closer = (end < last) & (end > floor)
            floor = where(closer, end, floor)
            length_below = where(closer, load(board[LENGTH, other]), length_below)
        store(outlook[CEILING, index], ceiling)
        store(outlook[LENGTH_BELOW, index], length_below)


@inlined
def classify(scale: Bytes, number: Lanes) -> Lanes:
    return look_up(scale, minimum(number, 63))


@inlined
def classify_heads(scale: Bytes, heads: Lanes) -> Lanes:
    """Their last class begins below 16, which makes the look-up quicker."""
    return look_up_in_16(scale, minimum(heads, 15))


@inlined
def features(
    board: Bytes,
    outlook: Bytes,
    scales: Bytes,
    both_ends: bool,
    lower: Lanes,
    card: Lanes,
    higher: Lanes,
) -> tuple[Lanes, ...]:
    """Describe a card. `lower` and `higher` are its neighbours in hand, or itself if none."""
    row, gap = aim(board, card, both_ends)
    nowhere = row == NOWHERE
    _, fewest = cheapest_row(board)
    lowest_end = load(board[LAST, 0])
    for index in range(1, ROWS):
        lowest_end = minimum(lowest_end, load(board[LAST, index]))

    length = of_row(board[LENGTH], row, every_lane(0))
    heads = of_row(board[HEADS], row, fewest)
    headroom = subtract_down_to_0(of_row(outlook[CEILING], row, lowest_end), card)
    gap = where(nowhere, card, gap)
    zone = look_up(scales[ZONE], card >> 1)
    approach = length * 10 + classify(scales[GAP_CLASS], gap)
    step_down, step_up = card - lower, higher - card
    follows_own = (step_down > 0) & (step_down < gap)
    leads_own = (step_up > 0) & (step_up < headroom)
    spacing = scales[SPACING_CLASS]
    return (
        approach,  # The row's length, and the gap.
        # The danger of being sixth, and the heads at stake.
        look_up(scales[DANGER], approach) * 8 + classify_heads(scales[STAKE_CLASS], heads),
        # The length, with: the row's heads; the room up to the next row; the card's own heads.
        length * 10 + classify_heads(scales[HEADS_CLASS], heads),
        length * 10 + classify(scales[GAP_CLASS], headroom),
        length * 8 + heads_of(card, scales[CARD_HEADS:]),
        # Is the row the cheapest, and so may be taken? How long is the one behind it?
        where(heads == fewest, 36 + minimum(length, 3) * 6, length * 6)
        + of_row(outlook[LENGTH_BELOW], row, every_lane(0)),
        # How high the card is, with: whether it fits; the price of the cheapest row.
        zone + (nowhere & 32),
        (zone >> 2) * 8 + minimum(fewest - 1, 7),
        # How far off its neighbours in hand are, and whether they aim at the same row.
        classify(spacing, step_down) * 8 + classify(spacing, step_up),
        length * 8 + (follows_own & 4) + where(leads_own, 1 + (2 & (step_up < 6)), 0),
    )


@inlined
def points(policy: Bytes, described: tuple[Lanes, ...], count: int) -> Lanes:
    """What a policy's penalties for the first `count` features leave of 255."""
    total = every_lane(255)
    for index in range(count):
        total = subtract_down_to_0(total, look_up(policy[index], described[index]))
    return total


@inlined
def own_choice(
    board: Bytes, outlook: Bytes, scales: Bytes, both_ends: bool, policy: Bytes, hand: Bytes
) -> Lanes:
    """The searcher's own later card: the best one, judged with the rest of its sorted hand."""
    choice, best = load(hand[0]), every_lane(0)
    for slot in range(len(hand)):
        card = load(hand[slot])
        lower, higher = load(hand[max(slot - 1, 0)]), load(hand[min(slot + 1, len(hand) - 1)])
        described = features(board, outlook, scales, both_ends, lower, card, higher)
        score = points(policy, described, FEATURES)
        choice, best = where(score > best, card, choice), maximum(score, best)
    return choice


@inlined
def rival_choice(
    board: Bytes,
    outlook: Bytes,
    scales: Bytes,
    both_ends: bool,
    policy: Bytes,
    hand: Bytes,
    state: np.uint64,
) -> tuple[Lanes, np.uint64]:
    """An opponent's card, drawn by its policy's odds; and the generator's new state."""
    choice, best = load(hand[0]), every_lane(0)
    for slot in range(len(hand)):
        card = load(hand[slot])
        described = features(board, outlook, scales, both_ends, card, card, card)
        state = advance(state)
        noise = load(NOISE[below(state, NOISE_STARTS) :])
        score = subtract_down_to_0(points(policy, described, CARD_FEATURES), noise)
        # Equal scores go to the lower and the higher card by turns, so that neither is favoured.
        better = score >= best if slot % 2 else score > best
        choice, best = where(better, card, choice), maximum(score, best)
    return choice, state


@inlined
def remove(hand: Bytes, card: Lanes) -> None:
    """Close a sorted hand up over a card. Its last slot is then spare."""
    for slot in range(len(hand) - 1):
        held = load(hand[slot])
        store(hand[slot], where(held < card, held, load(hand[slot + 1])))
