import pytest

from games.engine import Deal, IllegalMove, InvalidRules, Pick, Rules, apply, new_match, view_for
from tests.engine.drawing import one_turn, play, position, totals
from tests.support.engine import legal_rules

# Seat 1 takes ten heads in the first turn, and nobody takes any in the second.
TEN_HEADS = Deal(((11, 22), (30,), (50,), (70,)), ((1, 2), (80, 81)))


def first_turn(state):
    return play(apply(state, TEN_HEADS), 1, 80, rows=[1])


def after_deals(count, **options):
    state = new_match(Rules.of(options), 2)
    for _ in range(count):
        state = play(first_turn(state), 2, 81)
    return state


def test_the_match_ends_after_the_deal_that_reaches_66():
    assert after_deals(6).phase == "deal"
    assert first_turn(after_deals(6)).phase == "card"
    assert (after_deals(7).phase, totals(after_deals(7))) == ("over", [70, 0])
    with pytest.raises(IllegalMove, match="The match is over"):
        apply(after_deals(7), TEN_HEADS)


@pytest.mark.parametrize(("target", "phase"), [(20, "over"), (21, "deal")])
def test_reaching_the_target_exactly_is_enough(target, phase):
    assert after_deals(2, target=target).phase == phase


def test_fewest_heads_wins_and_equal_totals_share_a_place():
    state = play(position("10 | 30 | 50 | 70", [1], [80], [81], deals=1), 1, 80, 81, rows=[1])
    assert (view_for(state, 0).places, view_for(state, 0).winners) == ((3, 1, 1), (1, 2))


def test_a_number_of_deals_sets_the_target_aside():
    assert [after_deals(n, deals=3, target=10).phase for n in (2, 3)] == ["deal", "over"]


def test_stopping_at_once_ends_after_the_turn():
    state = first_turn(after_deals(1, stop="at-once", target=20))
    assert (state.phase, state.scores) == ("over", ((10, 0), (10, 0)))
    assert state.board.rows[3] == (70, 80)


def test_with_deals_and_at_once_whichever_comes_first_ends_the_match():
    assert first_turn(after_deals(0, stop="at-once", target=10, deals=3)).phase == "over"
    assert after_deals(2, stop="at-once", target=200, deals=2).phase == "over"


@pytest.mark.parametrize("value", [7, 5])
def test_the_heads_on_55(value):
    assert one_turn("55 | 60 | 70 | 80", 1, 2, rows=[1], heads_55=value)[1] == [value, 0]


def test_with_open_hands_a_pick_stays_secret_and_in_its_hand():
    state = apply(position("10 | 30 | 50 | 70", [1, 2], [3, 4], hands="open"), Pick(0, 2))
    for viewer in (1, None):
        view = view_for(state, viewer)
        assert (view.open_hands, view.pick) == (((1, 2), (3, 4)), None)


def test_a_practice_deal_is_open_does_not_count_and_never_ends_the_match():
    options = {"practice_deal": True, "stop": "at-once", "target": 10, "deals": 1}
    assert view_for(first_turn(after_deals(0, **options)), None).open_hands == ((2,), (81,))
    practised = after_deals(1, **options)
    assert (practised.phase, totals(practised)) == ("deal", [0, 0])
    assert view_for(apply(practised, TEN_HEADS), 0).open_hands == ()
    assert (first_turn(practised).phase, totals(first_turn(practised))) == ("over", [10, 0])


def test_options_read_back_as_the_same_rules():
    assert all(Rules.of(rules.options()) == rules for rules in legal_rules())


@pytest.mark.parametrize(
    ("options", "seats", "cause"),
    [
        ({"colour": "red"}, 4, 'no rule called "colour"'),
        ({"target": 9}, 4, "from 10 to 200, not 9"),
        ({"target": 201}, 4, "from 10 to 200"),
        ({"target": "66"}, 4, 'not "66"'),
        ({"deals": 0}, 4, "from 1 to 20"),
        ({"deals": True}, 4, "not true"),
        ({"heads_55": 7.0}, 4, "one of 7, 5"),
        ({"practice_deal": 1}, 4, "one of false, true"),
        ({"ends": ["both"]}, 4, 'one of "right", "both"'),
        ({}, 1, "2 to 10 seats"),
        ({}, 11, "2 to 10 seats"),
        ({"dealing": "draft"}, 7, "2 to 6 seats"),
        ({"dealing": "draft", "deck": "full"}, 4, "trimmed deck"),
        ({"dealing": "draft", "hands": "hidden"}, 4, "always open"),
        ({"fan_card": "flip", "ends": "both"}, 4, "cannot be combined"),
        ({"coop": "buffalo"}, 8, "team of 1 to 6"),
        ({"coop": "buffalo"}, 1, "team of 1 to 6"),
        ({"coop": "buffalo", "deals": 2}, 3, "one deal by the classic rules"),
        ({"coop": "buffalo", "deck": "trimmed"}, 3, "one deal by the classic rules"),
        ({"coop": "buffalo", "practice_deal": True}, 3, "one deal by the classic rules"),
    ],
)
def test_impossible_rules_are_refused_with_the_reason(options, seats, cause):
    with pytest.raises(InvalidRules, match=cause):
        new_match(Rules.of(options), seats)
