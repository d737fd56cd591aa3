from collections import Counter
from itertools import chain
from random import Random

import pytest

from games.engine import (
    Deal,
    Deck,
    DraftCard,
    IllegalDeal,
    IllegalMove,
    Pick,
    PlaceAll,
    Rules,
    TakeBack,
    TakeRow,
    apply,
    events_between,
    heads,
    new_match,
    shuffle,
    view_for,
)
from tests.engine.drawing import drawn, one_turn, play, position, waiting


def test_the_deck_holds_171_heads():
    assert Counter(map(heads, Deck().cards)) == {1: 76, 2: 9, 3: 10, 5: 8, 7: 1}
    assert Deck().heads(Deck().cards) == 171


@pytest.mark.parametrize("seats", range(2, 11))
def test_a_deal_is_ten_cards_a_seat_and_four_rows(seats):
    deal = shuffle(new_match(Rules(), seats), Random(seats))
    assert [len(hand) for hand in deal.hands] == [10] * seats
    assert [len(row) for row in deal.rows] == [1] * 4
    assert len(set(chain(*deal.hands, *deal.rows))) == 10 * seats + 4


def test_every_deal_shuffles_all_104_cards():
    random, state = Random(0), new_match(Rules(), 2)
    dealt = {card for _ in range(60) for card in chain(*shuffle(state, random).hands)}
    assert dealt == set(range(1, 105))


def test_cards_go_lowest_first_after_the_closest_lower_card():
    assert one_turn("10 | 30 | 50 | 70", 49, 29, 31) == ("10 29 | 30 31 49 | 50 | 70", [0, 0, 0])


def test_a_fifth_card_is_safe_and_a_sixth_takes_the_row():
    assert one_turn("10 11 12 15 | 30 | 50 | 70", 17, 16) == ("17 | 30 | 50 | 70", [12, 0])


@pytest.mark.parametrize(
    ("row", "after", "cost"),
    [
        (1, "2 3 | 55 | 60 | 71", 8),
        (2, "10 11 | 2 3 | 60 | 71", 7),
        (4, "10 11 | 55 | 60 | 2 3", 1),
    ],
)
def test_a_card_that_fits_nowhere_takes_any_row(row, after, cost):
    assert one_turn("10 11 | 55 | 60 | 71", 2, 3, rows=[row]) == (after, [cost, 0])


def test_the_higher_cards_wait_in_full_view_while_a_row_is_chosen():
    state = play(position("10 | 30 | 50 | 70", [31], [5]), 31, 5)
    assert (state.phase, state.awaited, drawn(state)) == ("row", (1,), "10 | 30 | 50 | 70")
    assert waiting(view_for(state, 1)) == [5, 31]
    assert view_for(state, 1).choices() == tuple(TakeRow(1, row) for row in range(4))


def test_taken_cards_never_return_to_a_hand():
    state = play(position("10 | 30 | 50 | 70", [5, 6], [80, 81]), 5, 80, rows=[2])
    assert (state.hands, state.taken) == (((6,), (81,)), ((30,), ()))


def test_a_pick_can_be_taken_back_until_the_reveal():
    start = position("10 | 30 | 50 | 70", [11, 12], [80, 81])
    picked = apply(start, Pick(0, 11))
    assert (picked.awaited, picked.decision) == ((1,), start.decision)
    assert apply(picked, Pick(0, 11)) == picked
    assert apply(picked, TakeBack(0)) == start
    with pytest.raises(IllegalMove, match="locked in 11"):
        apply(picked, Pick(0, 12))


def test_events_tell_a_turn_once_and_in_order():
    def told(before, after):
        return [(e.kind, e.seat, e.card, e.heads) for e in events_between(before, after)]

    picked = apply(position("10 | 30 | 50 | 70", [31], [5]), Pick(0, 31))
    revealed = apply(picked, Pick(1, 5))
    assert told(picked, revealed) == [("revealed", 1, 5, 0), ("revealed", 0, 31, 0)]
    assert told(revealed, apply(revealed, TakeRow(1, 0))) == [
        ("took", 1, 5, 3),
        ("placed", 1, 5, 0),
        ("placed", 0, 31, 0),
    ]


@pytest.mark.parametrize(
    ("cards", "move", "cause"),
    [
        ((), Pick(0, 80), "Card 80 is not in your hand"),
        ((), Pick(2, 5), "No player sits in seat 3"),
        ((), Pick(-1, 80), "No player sits"),
        ((), Pick(1, 80, flipped=True), "only with the Flip fan card"),
        ((), TakeRow(0, 0), "everyone is picking"),
        ((), DraftCard(0, 5), "everyone is picking"),
        ((), PlaceAll(0), "everyone is picking"),
        ((), Deal(), "everyone is picking"),
        ((5, 80), TakeRow(1, 0), "another player's decision"),
        ((5, 80), TakeRow(0, 4), "from 1 to 4"),
        ((5, 80), TakeRow(0, -1), "from 1 to 4"),
        ((5, 80), TakeBack(1), "a row must be chosen"),
    ],
)
def test_an_illegal_move_is_refused_with_its_cause(cards, move, cause):
    state = play(position("10 | 30 | 50 | 70", [5, 6], [80, 81]), *cards)
    with pytest.raises(IllegalMove, match=cause):
        apply(state, move)


@pytest.mark.parametrize(
    ("rows", "hands", "cause"),
    [
        ("10 | 30 | 50", ([1], [2]), "4 rows, not 3"),
        ("10 | | 50 | 70", ([1], [2]), "Row 2 is empty"),
        ("10 9 | 30 | 50 | 70", ([1], [2]), "Row 1 is not in ascending order"),
        ("10 11 12 13 14 15 | 30 | 50 | 70", ([1], [2]), "Row 1 has 6 cards"),
        ("10 cow | 30 | 50 | 70", ([1], [2]), "markers are not possible"),
        ("10 | 30 | 50 | 70", ([1], [30]), "Card 30 appears twice"),
        ("10 | 30 | 50 | 70", ([1], [105]), "no card 105"),
        ("10 | 30 | 50 | 70", ([1], [2, 3]), "of one size"),
        ("10 | 30 | 50 | 70", ([], []), "of one size"),
    ],
)
def test_an_impossible_deal_is_refused_with_its_cause(rows, hands, cause):
    with pytest.raises(IllegalDeal, match=cause):
        position(rows, *hands)
