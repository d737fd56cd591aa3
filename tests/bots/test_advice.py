from dataclasses import replace
from random import Random

import pytest

from games.bots.advice import Facts, advise
from games.engine import DraftCard, Pick, Rules, TakeRow, apply, view_for
from tests.support.bots import position
from tests.support.engine import random_match, rearranged

ROWS = [[10, 11, 12, 13, 14], [30, 35], [50], [70]]
VIEW = position(ROWS, [3, 15, 36, 90], [1, 2, 4, 5])


def option_for(advice, move):
    return next(option for option in advice.options if option.move == move)


def test_the_facts_say_where_each_card_goes():
    assert [option.facts for option in advise(VIEW, rollouts=1).options] == [
        Facts(3, fits_nowhere=True, stake=3),
        Facts(15, row=0, end="right", gap=1, room=0, sixth_card=True, stake=11),
        Facts(36, row=1, end="right", gap=1, room=3, stake=5),
        Facts(90, row=3, end="right", gap=20, room=4, stake=3),
    ]


def test_a_sixth_card_is_a_risk_and_a_close_fit_is_none():
    advice = advise(VIEW)
    sixth, close = option_for(advice, Pick(0, 15)), option_for(advice, Pick(0, 36))
    assert sixth.risk > 0.9 and not sixth.near_best
    assert close.risk == close.heads_now == 0
    assert advice.best.near_best and advice.best.cost == advice.best.error == 0
    assert sixth.cost == pytest.approx(sixth.heads - advice.best.heads, abs=1e-3)
    assert advice.rollouts >= 100_000


def test_cards_that_play_alike_are_near_ties():
    advice = advise(position([[10], [30], [50], [70]], [31, 51], [1, 2]))
    assert len(advice.near_best) == 2


def test_open_hands_are_used():
    cards = [[10, 11, 12, 13], [30], [50], [70]], [20, 31], [14, 16]
    assert option_for(advise(position(*cards)), Pick(0, 20)).risk < 0.7
    assert option_for(advise(position(*cards, hands="open")), Pick(0, 20)).risk == 1


@pytest.mark.parametrize(("heads_55", "heads"), [(7, 11), (5, 9)])
def test_the_value_of_55_is_used(heads_55, heads):
    rows = [[1], [2], [3], [51, 52, 53, 54, 55]]
    assert advise(position(rows, [56], [99], hands="open", heads_55=heads_55)).best.heads == heads


def test_the_general_search_knows_a_fan_card():
    cards = [[10, 11, 12, 13], [30], [50], [70]], [14, 31], [71, 72]
    assert option_for(advise(position(*cards, hands="open")), Pick(0, 14)).risk == 0
    with_cow = advise(position(*cards, hands="open", fan_card="jumping-cow"))
    assert option_for(with_cow, Pick(0, 14)).heads_now == 10


def test_a_flip_that_gets_in_first_is_found():
    view = position([[1], [2], [3], [80, 81, 82, 83]], [91], [84], hands="open", fan_card="flip")
    assert advise(view, rollouts=1).best.move == Pick(0, 91, flipped=True)


def test_a_row_choice_counts_the_row_itself():
    advice = advise(position(ROWS, [3], [90], picks=[3, 90]))
    assert [option.heads for option in advice.options] == [11, 5, 3, 3]
    assert [option.move for option in advice.near_best] == [TakeRow(0, 2), TakeRow(0, 3)]


def test_in_a_draft_the_lowest_card_is_bad_advice():
    _, state = next(random_match(Rules.of({"dealing": "draft"}), 3, Random(0)))
    assert not option_for(advise(view_for(state, 0)), DraftCard(0, 1)).near_best


@pytest.mark.parametrize(
    "options",
    [{}, {"ends": "both"}, {"dealing": "draft"}, {"fan_card": "mountain"}, {"coop": "buffalo"}],
    ids=str,
)
def test_advice_depends_on_the_position_and_on_nothing_hidden(options):
    random = Random(3)
    states = [state for _, state in random_match(Rules.of(options | {"deals": 1}), 4, random)]
    for phase in {"draft", "card", "row"} & {state.phase for state in states}:
        state = random.choice([state for state in states if state.phase == phase])
        seat = state.awaited[0]
        view = view_for(state, seat)
        advice = advise(view, rollouts=2000)
        assert tuple(option.move for option in advice.options) == view.choices()
        assert advise(view_for(rearranged(state, seat, random), seat), rollouts=2000) == advice


def test_locking_in_does_not_change_the_advice():
    _, state = next(random_match(Rules(), 3, Random(0)))
    locked = apply(apply(state, Pick(1, state.hands[1][0])), Pick(0, state.hands[0][0]))
    assert advise(view_for(locked, 0), rollouts=1) == advise(view_for(state, 0), rollouts=1)


def test_an_onlooker_gets_no_advice():
    with pytest.raises(ValueError, match="no card or row"):
        advise(replace(VIEW, seat=None, hand=()))
