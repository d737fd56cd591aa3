from collections import Counter
from random import Random

import pytest

from games.engine import (
    IllegalDeal,
    IllegalMove,
    LiftStop,
    Pick,
    PlaceAll,
    PlaceNext,
    Rules,
    TakeRow,
    UseSpecial,
    apply,
    game_for,
    new_match,
    shuffle,
    view_for,
)
from tests.engine.drawing import drawn, play, position, totals, waiting

BUFFALO = Rules.of({"coop": "buffalo"})
OPEN_ROWS = "10 | 30 | 50 | 70"


def revealed(text, cards, *specials):
    """Two players and the buffalo have turned over these cards, and hold 101, 102 and 103."""
    hands = ([card, spare] for card, spare in zip(cards, (101, 102, 103), strict=True))
    return play(position(text, *hands, specials=specials, coop="buffalo"), *cards[:2])


def use(state, special, card=None, row=None, order=(), seat=0):
    return apply(state, UseSpecial(seat, special, card, row and row - 1, order))


@pytest.mark.parametrize(("team", "count"), [(1, 0), (2, 2), (3, 4), (4, 6), (5, 11), (6, 16)])
def test_the_team_draws_special_cards_by_its_size(team, count):
    start = new_match(BUFFALO, team + 1)
    deal = shuffle(start, Random(team))
    assert len(deal.specials) == count
    assert max(Counter(deal.specials).values(), default=0) <= 2
    view = view_for(apply(start, deal), 0)
    assert (view.specials, view.specials_left) == (deal.specials[:2], max(count - 2, 0))


def test_the_buffalo_plays_its_pile_from_the_top_and_nobody_sees_it():
    state = position(OPEN_ROWS, [11, 12], [90, 31], coop="buffalo", hands="open")
    assert (state.awaited, view_for(state, 0).open_hands) == ((0,), ((11, 12),))
    assert view_for(state, 1).hand == ()
    assert drawn(play(state, 11)) == "10 11 | 30 | 50 | 70 90"
    with pytest.raises(IllegalMove, match="No player sits in seat 2"):
        apply(state, Pick(1, 31))


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("10 | 31 | 55 | 70", "10 | 1 | 55 | 70 98 99"),
        ("21 22 | 31 42 | 35 | 70", "21 22 | 1 | 35 | 70 98 99"),
        ("31 | 41 | 36 | 70", "31 | 1 | 36 | 70 98 99"),
    ],
)
def test_the_buffalo_takes_the_fewest_heads_and_of_equals_the_highest_row(before, after):
    assert drawn(revealed(before, (98, 99, 1))) == after


@pytest.mark.parametrize(
    ("heads", "team_wins"),
    [
        ((4, 9), True),
        ((4, 8), False),
        ((1, 3, 9), True),
        ((1, 3, 8), False),
        ((1, 3, 4, 9), True),
        ((1, 3, 4, 8), False),
    ],
)
def test_the_team_needs_fewer_heads_and_one_or_two_count_double(heads, team_wins):
    *team, buffalo = game_for(BUFFALO, len(heads)).outcome.places(heads)
    assert (set(team), buffalo) == (({1}, 2) if team_wins else ({2}, 1))


def test_the_match_is_one_deal_and_totals_are_not_doubled():
    state = play(position(OPEN_ROWS, [1], [80], coop="buffalo"), 1, rows=[1])
    assert (state.phase, totals(state), view_for(state, 0).winners) == ("over", [3, 0], (1,))


def test_while_a_special_card_is_face_up_anyone_places_the_next_card_or_all():
    state = revealed(OPEN_ROWS, (11, 31, 51), "stop")
    assert (state.phase, state.awaited, waiting(state)) == ("team", (0, 1), [11, 31, 51])
    stepped = apply(state, PlaceNext(1))
    assert (stepped.phase, waiting(stepped)) == ("team", [31, 51])
    assert stepped.decision > state.decision
    done = apply(state, PlaceAll(1))
    assert (done.phase, drawn(done)) == ("card", "10 11 | 30 31 | 50 51 | 70")
    assert play(done, 101, 102).phase == "team"


def test_placing_all_still_lets_an_owner_choose_a_row():
    state = apply(revealed(OPEN_ROWS, (31, 1, 51), "stop"), PlaceAll(0))
    assert (state.phase, state.awaited) == ("row", (1,))
    assert apply(state, TakeRow(1, 0)).phase == "card"


def test_a_used_card_is_replaced_at_once_and_a_face_down_one_cannot_be_used():
    hands = ([11], [12], [13], [14])
    state = position(OPEN_ROWS, *hands, specials=("first", "last", "sort"), coop="buffalo")
    state = play(state, 11, 12, 13)
    with pytest.raises(IllegalMove, match="not face up"):
        use(state, "sort", order=(14, 13, 12, 11))
    assert view_for(use(state, "first", 12), None).specials == ("last", "sort")


def test_take_7_lets_a_row_hold_six_until_it_is_taken():
    state = use(revealed("1 2 3 4 6 | 30 | 50 | 70", (7, 8, 9), "take-7", "stop"), "take-7", row=1)
    state = apply(state, PlaceNext(0))
    assert drawn(state) == "1 2 3 4 6 7 take-7 | 30 | 50 | 70"
    state = apply(state, PlaceAll(0))
    assert (drawn(state), totals(state)) == ("8 9 | 30 | 50 | 70", [0, 6, 0])


def test_cards_go_as_if_a_stopped_row_were_not_there_until_the_stop_is_lifted():
    state = use(revealed(OPEN_ROWS, (31, 33, 32), "stop"), "stop", row=2)
    state = apply(apply(state, PlaceNext(0)), PlaceNext(0))
    assert (state.phase, drawn(state)) == ("team", "10 31 32 | 30 stop | 50 | 70")
    assert drawn(apply(state, LiftStop(1, 1))) == "10 31 32 33 | 30 | 50 | 70"


def test_nobody_takes_a_stopped_row():
    state = apply(revealed("11 stop | 31 | 55 | 66", (1, 98, 99)), PlaceAll(0))
    assert [move.row for move in view_for(state, 0).choices()] == [1, 2, 3]
    with pytest.raises(IllegalMove, match="Row 1 is stopped"):
        apply(state, TakeRow(0, 0))
    state = apply(revealed("10 | 31 stop | 55 | 66", (98, 99, 1)), PlaceAll(0))
    assert drawn(state) == "1 | 31 stop | 55 | 66 98 99"


def test_replace_returns_the_card_to_the_hand_and_keeps_its_place():
    state = use(revealed(OPEN_ROWS, (1, 31, 51), "replace", "stop"), "replace", 101)
    assert (waiting(state), state.hands[0]) == ([101, 31, 51], (1,))
    assert (state.turns[-1].cards, state.turns[-1].revealed) == ((101, 31, 51), (1, 31, 51))


def test_replace_needs_another_card():
    state = position(OPEN_ROWS, [1], [2], [3], specials=["replace"], coop="buffalo")
    with pytest.raises(IllegalMove, match="not in your hand"):
        use(play(state, 1, 2), "replace", 1)


def test_insert_places_a_waiting_card_at_once_in_ascending_order():
    state = revealed("10 | 30 40 | 50 | 70", (11, 35, 51), "insert", "stop")
    state = use(state, "insert", 35, row=2)
    assert (drawn(state), waiting(state)) == ("10 | 30 35 40 | 50 | 70", [11, 51])


def test_push_moves_any_card_of_a_row():
    state = use(revealed("10 20 25 | 30 | 50 | 70", (1, 2, 3), "push", "stop"), "push", 20, row=3)
    assert drawn(state) == "10 25 | 30 | 20 50 | 70"


def test_first_last_and_sort_set_the_order_and_the_later_prevails():
    state = revealed(OPEN_ROWS + " stop", (11, 31, 51), "first", "last")
    assert waiting(use(state, "first", 31)) == [31, 11, 51]
    assert waiting(use(state, "last", 11)) == [31, 51, 11]
    assert waiting(use(use(state, "first", 31), "last", 31)) == [11, 51, 31]
    state = use(revealed(OPEN_ROWS + " stop", (11, 31, 51), "first", "sort"), "first", 31)
    assert waiting(use(state, "sort", order=(51, 11, 31))) == [51, 11, 31]


@pytest.mark.parametrize(
    ("special", "details", "cause"),
    [
        ("insert", {"card": 11, "row": 1}, "Row 1 is full"),
        ("insert", {"card": 11, "row": 2}, "Row 2 is stopped"),
        ("insert", {"card": 81, "row": 3}, "one of the team's cards"),
        ("insert", {"card": 11, "row": 5}, "from 1 to 4"),
        ("push", {"card": 71, "row": 1}, "Row 1 is full"),
        ("push", {"card": 71, "row": 2}, "Row 2 is stopped"),
        ("push", {"card": 31, "row": 3}, "Row 2 is stopped"),
        ("push", {"card": 50, "row": 4}, "leave row 3 empty"),
        ("push", {"card": 71, "row": 4}, "another row"),
        ("push", {"card": 11, "row": 4}, "lies in a row"),
        ("first", {"card": 81}, "one of the team's cards"),
        ("last", {"card": 81}, "one of the team's cards"),
        ("sort", {"order": (11, 12)}, "exactly once"),
        ("sort", {"order": (11, 12, 12)}, "exactly once"),
        ("stop", {"row": 2}, "has that card already"),
        ("take-7", {}, "from 1 to 4"),
        ("replace", {"card": 102}, "not in your hand"),
    ],
)
def test_a_misused_special_card_is_refused(special, details, cause):
    state = revealed("1 2 3 4 5 | 30 31 stop | 50 | 70 71", (11, 12, 81), special)
    with pytest.raises(IllegalMove, match=cause):
        use(state, special, **details)


def test_a_placed_card_cannot_be_replaced_and_only_a_stop_can_be_lifted():
    state = apply(revealed(OPEN_ROWS, (11, 31, 51), "replace"), PlaceNext(0))
    with pytest.raises(IllegalMove, match="placed already"):
        use(state, "replace", 101)
    with pytest.raises(IllegalMove, match="Row 1 is not stopped"):
        apply(state, LiftStop(0, 0))


def test_details_that_a_special_card_does_not_ask_for_reach_nobody():
    state = use(revealed(OPEN_ROWS, (11, 31, 51), "first", "stop"), "first", 31, row=99)
    assert (state.story.events[-1].row, state.turns[-1].actions[0].row) == (None, None)


def test_a_position_cannot_hold_more_special_cards_than_the_box():
    with pytest.raises(IllegalDeal, match="only 2 special cards"):
        revealed(OPEN_ROWS, (1, 2, 3), "stop", "push", "sort")
    with pytest.raises(IllegalDeal, match="two special cards of each kind"):
        revealed("10 stop | 30 stop | 50 | 70", (1, 2, 3), "stop")
