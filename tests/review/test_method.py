from dataclasses import astuple, replace
from itertools import islice
from random import Random

import pytest

from games.bots.advice import advise
from games.bots.review import review_seat
from games.bots.review.judging import judge
from games.bots.review.reasons import sentence
from games.bots.review.results import Reason
from games.bots.review.yardstick import score
from games.engine import Deal, Pick, Rules, TakeBack, TakeRow, apply, new_match, view_for
from games.engine.record import positions
from tests.support.bots import position
from tests.support.engine import random_match, rearranged
from tests.support.reviews import HANDS, ROWS

ONE_DEAL = Rules(deals=1)
VARIANTS = [
    {},
    {"deck": "trimmed", "heads_55": 5},
    {"dealing": "draft"},
    {"ends": "both", "hands": "open"},
    {"fan_card": "even-odd"},
    {"fan_card": "mountain"},
    {"fan_card": "jumping-cow"},
    {"fan_card": "flip"},
    {"coop": "buffalo"},
    {"practice_deal": True},
    {"stop": "at-once", "target": 10},
]


def deal(rows, hands, **more):
    return Deal(tuple(map(tuple, rows)), tuple(map(tuple, hands)), **more)


def played(options, seats=3, seed=1):
    rules = Rules.of({"deals": 1} | options)
    moves, states = zip(*random_match(rules, seats, Random(seed)), strict=True)
    return rules, moves, states


def judged(rows, hands, *moves, rules=ONE_DEAL):
    """The judgement on the last of the moves."""
    state = new_match(rules, len(hands))
    for move in (deal(rows, hands), *moves[:-1]):
        state = apply(state, move)
    return judge(view_for(state, moves[-1].seat), moves[-1])


@pytest.mark.parametrize("options", VARIANTS, ids=str)
def test_the_parts_add_up_and_every_mistake_is_explained(options):
    rules, moves, states = played(options)
    review = review_seat(rules, 3, moves, 1)
    final = view_for(states[-1], 1)
    assert sum(astuple(review.split)) == 10 * (score(final) if rules.coop else final.totals[1])
    assert review.split.unreviewed == 0
    assert len(review.counted_deals) == 1
    for decision in review.decisions:
        judgement, view = decision.judgement, view_for(states[decision.step - 1], 1)
        assert (view.phase, len(judgement.options)) == (decision.kind, len(view.choices()))
        assert not states[decision.step - 1].picks
        if decision.is_mistake:
            assert judgement.played.heads - judgement.better.heads == judgement.cost >= 7
            assert sentence(judgement.reason).endswith(".")
            assert {*judgement.cause.cards} <= {*view.hand, *view.pool}
    assert sum(decision.judgement.cost for decision in review.decisions) > 0


@pytest.mark.parametrize("options", [{}, {"fan_card": "flip"}, {"coop": "buffalo"}], ids=str)
def test_a_judgement_does_not_change_when_unseen_cards_are_rearranged(options):
    rules, moves, states = played(options, seats=4)
    random = Random(2)
    for decision in review_seat(rules, 4, moves, 0).decisions:
        state = states[decision.step - 1]
        other = rearranged(state, 0, random)
        assert other.hands != state.hands or not any(state.hands)
        view = view_for(other, 0)
        move = view.choices()[decision.judgement.options.index(decision.judgement.played)]
        assert judge(view, move) == decision.judgement


@pytest.mark.parametrize(
    ("match", "verdict"),
    [
        ({"deals": 2, "totals": [20, 15]}, "good"),
        ({"deals": 9, "totals": [20, 15]}, "inaccuracy"),
        ({}, "inaccuracy"),
    ],
)
def test_heads_paid_for_the_win_are_no_mistake_near_the_end_of_a_match(match, verdict):
    # 24 first fills the second row, and the rival must take it; but 1 may then cost 3 heads more.
    rows = [[8], [20, 21, 22, 23], [40, 44], [60, 66]]
    judgement = judge(position(rows, [1, 24], [10, 25], hands="open", **match), Pick(0, 24))
    assert judgement.verdict == verdict
    assert (judgement.reason == Reason(("for-the-win",), {})) == (verdict == "good")


def test_a_judgement_does_not_depend_on_what_came_after():
    rules, moves, _ = played({})
    whole = list(review_seat(rules, 3, moves, 0).decisions)
    early = list(review_seat(rules, 3, moves[: whole[4].step], 0).decisions)
    assert early and early == whole[: len(early)]


def test_the_same_match_gets_the_same_review():
    rules, moves, _ = played({})
    assert review_seat(rules, 3, moves, 2) == review_seat(rules, 3, moves, 2)


def test_a_needless_sixth_card_is_a_blunder():
    judgement = judged(ROWS, HANDS, Pick(0, 56))
    assert (judgement.verdict, judgement.better.card) == ("blunder", 11)
    assert sentence(judgement.reason).startswith("The 56 goes to row 3, which is full.")
    assert judged(ROWS, HANDS, Pick(0, 11)).verdict == "best"


def test_a_dear_row_is_a_blunder():
    judgement = judged(ROWS, [[1], [103]], Pick(0, 1), Pick(1, 103), TakeRow(0, 2))
    assert (judgement.verdict, judgement.cost) == ("blunder", 220)
    assert sentence(judgement.reason) == "Row 3 costs 23 heads, and row 4 only 1."


def test_cards_that_are_as_good_as_each_other_are_all_best():
    rows, hands = [[10], [30], [50], [70]], [[31, 32], [12, 52]]
    assert {judged(rows, hands, Pick(0, card)).verdict for card in hands[0]} == {"best"}


def test_following_the_hint_is_no_mistake():
    _, _, states = played({}, seats=4)
    for state in islice((s for s in states if s.phase == "card" and not s.picks), 8):
        view = view_for(state, 0)
        assert judge(view, advise(view).best.move).verdict in ("best", "good")


def test_a_loss_that_could_not_be_foreseen_is_luck():
    rows = [[10, 11, 22, 33], [40], [60], [80]]
    moves = [deal(rows, [[35], [34]]), Pick(0, 35), Pick(1, 34)]
    split = review_seat(ONE_DEAL, 2, moves, 0).split
    assert (split.heads, split.choices) == (19, 0)
    assert split.luck > 160


def test_where_the_yardstick_is_weak_a_move_is_charged_at_most_its_cost():
    rules, moves, _ = played({"deck": "trimmed"})
    turns = review_seat(rules, 3, moves, 0).deals[0].turns
    costs = [sum(decision.judgement.cost for decision in turn.decisions) for turn in turns]
    assert all(0 <= turn.split.choices <= cost for turn, cost in zip(turns, costs, strict=True))
    assert 0 < sum(turn.split.choices for turn in turns) < sum(costs)


def test_only_the_pick_that_stood_is_judged():
    moves = [deal(ROWS, HANDS), Pick(0, 56), TakeBack(0), Pick(0, 11), Pick(1, 90)]
    (decision,) = review_seat(ONE_DEAL, 2, moves, 0).decisions
    assert (decision.step, decision.judgement.played.card) == (1, 11)


def test_a_covering_bots_move_is_not_held_against_the_player():
    moves = [deal(ROWS, HANDS), Pick(0, 56), Pick(1, 90)]
    own, covered = (review_seat(ONE_DEAL, 2, moves, 0, covered=c) for c in ((), {1}))
    assert [d.is_mistake for d in (*own.decisions, *covered.decisions)] == [True, False]
    assert own.split.choices > 20
    assert covered.split == replace(own.split, choices=0, cover=own.split.choices)


def test_a_deal_whose_hands_are_unknown_is_left_out():
    moves = [deal(ROWS, [[56], [90]], length=10), Pick(0, 56), Pick(1, 90)]
    review = review_seat(ONE_DEAL, 2, moves, 0)
    assert not review.deals[0].hand_known and not list(review.decisions)
    assert (review.split.heads, review.split.unreviewed) == (23, 230)


@pytest.mark.parametrize("options", [{}, {"dealing": "draft"}, {"coop": "buffalo"}], ids=str)
def test_a_match_can_break_off_anywhere(options):
    rules, moves, states = played(options)
    waiting = [at for at, state in enumerate(states, 1) if state.queue]
    for end in (1, 2, 5, *waiting[:2]):
        *_, (_, state) = positions(rules, 3, moves[:end])
        assert review_seat(rules, 3, moves[:end], 0).split.heads == score(view_for(state, 0))


def test_special_cards_are_not_called_luck():
    rules, moves, states = played({"coop": "buffalo"}, seats=6)
    turns = review_seat(rules, 6, moves, 0).deals[0].turns
    with_specials = {n for n, turn in enumerate(states[-1].turns, 1) if turn.actions}
    assert set() < {turn.number for turn in turns if turn.split.specials} <= with_specials


def test_progress_rises_to_the_end():
    rules, moves, _ = played({})
    heard = []
    review_seat(rules, 3, moves, 0, on_progress=heard.append)
    assert heard == [step / 20 for step in range(1, 21)]
