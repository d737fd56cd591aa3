"""Rules of thumb and the review's reasons count what the cow's jump costs."""

from games.board.hint import rule_of_thumb_context
from games.bots.review.causes import find_cause
from games.bots.review.reasons import sentence
from games.bots.rules_of_thumb import sensible_move
from games.engine import Deal, Marker, Pick, Rules, TakeRow, apply, new_match, view_for

# From row 1, with 1 head, the cow jumps to the full row 2, whose first four cards have 12.
ROWS = ((6,), (10, 11, 15, 25, 26), (80,), (88,))


def position(hand, *moves):
    deal = Deal(ROWS, (hand, (101, 102)), markers=(Marker("cow", 0),))
    state = apply(new_match(Rules(fan_card="jumping-cow"), 2), deal)
    for move in moves:
        state = apply(state, move)
    return view_for(state, 0)


def choosing_a_row():
    return position((2, 3), Pick(0, 2), Pick(1, 101))


def test_a_row_is_priced_at_what_taking_it_costs():
    view = choosing_a_row()
    prices = [view.game.placement.price(view.board, row) for row in range(4)]
    taken = [
        position((2, 3), Pick(0, 2), Pick(1, 101), TakeRow(0, row)).totals[0] for row in range(4)
    ]
    assert prices == taken == [13, 13, 3, 5]
    assert sensible_move(view) == TakeRow(0, 2)


def test_a_hint_without_search_avoids_the_card_that_makes_the_cow_jump():
    assert rule_of_thumb_context(position((7, 84)))["best"] == 84


def test_the_review_names_the_jump_only_where_it_counts():
    def reason(row):
        return sentence(find_cause(choosing_a_row(), TakeRow(0, row), TakeRow(0, 2)).reason)

    assert reason(0) == "Counting the cow’s jump, row 1 costs 13 heads, and row 3 only 3."
    assert reason(3) == "Row 4 costs 5 heads, and row 3 only 3."
