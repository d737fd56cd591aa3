from random import Random

import pytest

from games.engine import Pick, Rules, TakeRow, apply, view_for
from games.engine.record import (
    RecordError,
    move_from_answer,
    request_for,
    result_for,
    view_from_request,
)
from tests.engine.drawing import play, position, waiting
from tests.support.engine import random_match

OPENING = [[10], [30], [50], [70]]
CARD = {
    "ask": "card",
    "rules": {},
    "deal_number": 3,
    "seat": 2,
    "hand": [5, 60],
    "totals": [23, 9],
    "rows": [[2], [30, 31], [50], [70]],
    "deal": {"rows": OPENING, "turns": [{"cards": [2, 31], "rows_chosen": [1]}]},
}
ROW = CARD | {
    "ask": "row",
    "rows": OPENING,
    "deal": {"rows": OPENING, "turns": [{"cards": [31, 2]}]},
}


def test_a_classic_request_has_just_the_documented_keys():
    state = play(position("10 | 30 | 50 | 70", [2, 3, 4], [5, 31, 60]), 2, 31, rows=[1])
    request = request_for(view_for(apply(state, Pick(0, 4)), 1))
    assert request == CARD | {"deal_number": 1, "totals": [3, 0]}


def test_a_request_becomes_the_seats_view():
    view = view_from_request(CARD)
    assert (view.seat, view.hand, view.turn_number, view.length) == (1, (5, 60), 2, 3)
    assert (view.totals, view.deal_heads, view.scores) == ((23, 9), (3, 0), ((0, 0), (20, 9)))
    assert view.seen == {2, 5, 10, 30, 31, 50, 60, 70}


def test_a_row_request_stops_at_the_card_that_fits_nowhere():
    view = view_from_request(ROW)
    assert (view.phase, waiting(view)) == ("row", [2, 31])
    assert move_from_answer(view, {"row": 4}) == TakeRow(1, 3)


def test_a_request_tells_the_last_six_deals():
    states = [state for _, state in random_match(Rules(deals=8), 3, Random(1))]
    ends = [state for state in states if state.phase == "deal" and state.turns]
    last = next(state for state in states if state.deal_number == 8)
    request = request_for(view_for(last, 0))
    told = [result_for(view_for(state, 0))["deal"] for state in ends]
    assert request["earlier_deals"] == told[1:]
    assert view_from_request(request).earlier_deals == last.earlier_deals
    assert view_from_request(request | {"earlier_deals": told}).earlier_deals == last.earlier_deals


def test_open_hands_are_known_only_where_the_rules_and_the_request_show_them():
    hands, open_rules = {"hands": [[3, 4], [5, 60]]}, {"rules": {"hands": "open"}}
    assert view_from_request(CARD | hands | open_rules).open_hands == ((3, 4), (5, 60))
    assert view_from_request(CARD | hands).open_hands == ()
    assert view_from_request(CARD | open_rules).open_hands == ()


@pytest.mark.parametrize(
    ("request_", "cause"),
    [
        ([], "Expected an object"),
        (CARD | {"ask": "dance"}, '"ask" must be one of'),
        (CARD | {"seat": 3}, '"seat" must be a number from 1 to 2'),
        (CARD | {"hand": None}, '"hand" is missing'),
        (CARD | {"hand": []}, "not asked for"),
        (CARD | {"hand": [5, 5]}, "Card 5 appears twice"),
        (CARD | {"hand": [5, 50]}, "Card 50 appears twice"),
        (CARD | {"hand": [5, 31]}, '"hand" does not agree'),
        (CARD | {"hand": [*range(80, 90)]}, "1 to 10 cards"),
        (CARD | {"rows": OPENING}, '"rows" does not agree'),
        (CARD | {"totals": [2, 0]}, '"totals" does not agree'),
        (CARD | {"totals": [3, 0, 0]}, "one card from each of the 3 seats"),
        (CARD | {"rules": {"deals": 2}}, '"deal_number" must be a number from 1 to 2'),
        (CARD | {"rules": {"hands": "open"}, "hands": [[3], [5, 60]]}, "of one size"),
        (CARD | {"rules": {"hands": "open"}, "hands": [[3, 4], [5, 6]]}, "every player's hand"),
        (CARD | {"earlier_deals": [{}]}, 'Deal 2: .*"rows" is missing'),
        (CARD | {"earlier_deals": [ROW["deal"], CARD["deal"]]}, "Deal 1, turn 1: Card 2 fits no"),
        (
            CARD | {"earlier_deals": [{"rows": OPENING, "turns": [{"cards": [11, 200]}]}]},
            "Deal 2, turn 1: There is no card 200",
        ),
        (CARD | {"ask": "row"}, 'seat 2 is not asked for "row"'),
        (CARD | {"ask": "draft"}, "needs the rules of a draft"),
        (ROW | {"seat": 1}, 'seat 1 is not asked for "row"'),
        (ROW | {"ask": "card"}, "Deal 3, turn 1: Card 2 fits nowhere"),
    ],
)
def test_an_inconsistent_request_is_refused_with_its_cause(request_, cause):
    with pytest.raises(RecordError, match=cause):
        view_from_request(request_)


def test_an_earlier_deal_without_turns_tells_nothing():
    request = CARD | {"earlier_deals": [{"rows": OPENING, "turns": []}]}
    assert view_from_request(request).earlier_deals == ()


@pytest.mark.parametrize(
    ("request_", "answer", "cause"),
    [
        (CARD, {"card": 6}, "not a legal move"),
        (CARD, {"card": 60, "flipped": True}, "not a legal move"),
        (CARD, {"card": True}, "whole number"),
        (CARD, {"row": 1}, '"card" is missing'),
        (CARD, {"error": "no\nidea"}, r'answered with an error: "no\\nidea"'),
        (CARD, 5, "Expected an object"),
        (ROW, {"row": 0}, "from 1 to 4"),
    ],
)
def test_an_illegal_answer_is_refused_with_its_cause(request_, answer, cause):
    with pytest.raises(RecordError, match=cause):
        move_from_answer(view_from_request(request_), answer)


def test_an_onlooker_is_asked_nothing():
    with pytest.raises(RecordError, match="nothing to decide"):
        request_for(view_for(position("10 | 30 | 50 | 70", [1], [2]), None))
