from random import Random

import pytest

from games.bots.rules_of_thumb import sensible_move
from games.bots.special_cards import suggest
from games.engine import Deal, Pick, Rules, UseSpecial, apply, new_match, shuffle, view_for

BUFFALO = {"coop": "buffalo"}
FULL = (20, 22, 30, 33, 35)  # 18 heads


def revealed(special, *, row=FULL, **options):
    """The first seat's 36 follows `row`; the buffalo's 37 comes after it."""
    state = new_match(Rules.of(BUFFALO | options), 3)
    hands = ((36, 61, 62, 63), (71, 72, 73, 74), (37, 91, 92, 93))
    state = apply(state, Deal(((10,), row, (60,), (70,)), hands, (special,)))
    return apply(apply(state, Pick(0, 36)), Pick(1, 71))


@pytest.mark.parametrize(
    ("use", "gain"),
    [
        (UseSpecial(1, "last", 36), 2 * 18 + 18),
        (UseSpecial(1, "take-7", row=1), 2 * 18 + 19),
        (UseSpecial(1, "insert", 36, 2), 2 * 18 + 18),
    ],
)
def test_the_use_that_gains_most_is_suggested_with_its_gain(use, gain):
    suggestion = suggest(view_for(revealed(use.special), 1))
    assert (suggestion.move, suggestion.gain) == (use, gain)


def test_a_card_that_gains_nothing_is_kept():
    assert suggest(view_for(revealed("sort", row=(20,)), 0)) is None


def test_replace_is_suggested_only_where_a_bot_can_see_the_hand():
    assert suggest(view_for(revealed("replace"), 0)) is None
    assert suggest(view_for(revealed("replace", hands="open"), 0)).move.card == 61


def test_a_team_that_follows_the_suggestions_does_better():
    def lead(seed, follows):
        state = new_match(Rules.of(BUFFALO), 4)
        state = apply(state, shuffle(state, Random(seed)))
        while state.phase != "over":
            view = view_for(state, state.awaited[0])
            suggestion = follows and suggest(view)
            state = apply(state, suggestion.move if suggestion else sensible_move(view))
        return view_for(state, 0).team.lead

    assert sum(lead(seed, True) - lead(seed, False) for seed in range(10)) > 10 * 10
