from itertools import chain
from random import Random

import pytest

from games.engine import (
    Deal,
    DraftCard,
    IllegalDeal,
    IllegalMove,
    Pick,
    Rules,
    apply,
    events_between,
    new_match,
    shuffle,
    view_for,
)
from tests.engine.drawing import drawn, one_turn, play, position
from tests.support.engine import random_match

DRAFT = Rules.of({"dealing": "draft", "deals": 4})


class TestTrimmedDeck:
    @pytest.mark.parametrize("seats", [2, 5, 10])
    def test_every_card_is_in_play(self, seats):
        deal = shuffle(new_match(Rules(deck="trimmed"), seats), Random(0))
        assert sorted(chain(*deal.rows, *deal.hands)) == list(range(1, 10 * seats + 5))

    def test_higher_cards_do_not_exist(self):
        with pytest.raises(IllegalDeal, match="from 1 to 24"):
            position("1 | 2 | 3 | 4", [24], [25], deck="trimmed")


class TestDraft:
    def test_seats_take_turns_and_the_last_four_start_the_rows_lowest_first(self):
        state = apply(new_match(DRAFT, 2), Deal())
        for number, card in enumerate(c for c in range(24, 0, -1) if c not in (3, 9, 15, 24)):
            assert state.awaited == (number % 2,)
            before, state = state, apply(state, DraftCard(number % 2, card))
            assert [(e.kind, e.card) for e in events_between(before, state)] == [("drafted", card)]
        assert (state.phase, drawn(state)) == ("card", "3 | 9 | 15 | 24")
        assert [len(hand) for hand in view_for(state, None).open_hands] == [10, 10]

    def test_the_first_pick_moves_on_with_each_deal(self):
        played = random_match(DRAFT, 3, Random(0))
        assert [s.awaited for m, s in played if isinstance(m, Deal)] == [(0,), (1,), (2,), (0,)]

    @pytest.mark.parametrize(
        ("move", "cause"),
        [
            (DraftCard(1, 7), "not on offer"),
            (DraftCard(1, 25), "not on offer"),
            (DraftCard(0, 8), "another player's"),
            (Pick(0, 7), "being drafted"),
        ],
    )
    def test_illegal_picks(self, move, cause):
        state = apply(apply(new_match(DRAFT, 2), Deal()), DraftCard(0, 7))
        with pytest.raises(IllegalMove, match=cause):
            apply(state, move)


class TestBothEnds:
    @pytest.mark.parametrize(
        ("card", "after"),
        [
            (5, "5 10 20 | 30 | 50 | 70 99"),
            (24, "10 20 24 | 30 | 50 | 70 99"),
            (25, "10 20 25 | 30 | 50 | 70 99"),
            (26, "10 20 | 26 30 | 50 | 70 99"),
            (19, "10 20 | 19 30 | 50 | 70 99"),
        ],
    )
    def test_the_smallest_gap_decides_and_the_right_end_wins_a_tie(self, card, after):
        assert one_turn("10 20 | 30 | 50 | 70", card, 99, ends="both") == (after, [0, 0])

    def test_a_sixth_card_at_the_left_end_takes_the_row(self):
        after = one_turn("12 13 14 16 17 | 30 | 50 | 70", 9, 99, ends="both")
        assert after == ("9 | 30 | 50 | 70 99", [5, 0])

    def test_a_card_inside_every_row_fits_nowhere(self):
        after = one_turn("1 91 | 2 92 | 3 93 | 4 94", 50, 99, rows=[2], ends="both")
        assert after == ("1 91 | 50 | 3 93 | 4 94 99", [2, 0])


class TestEvenOdd:
    def turn(self, text, *cards, rows=()):
        return one_turn(text, *cards, rows=rows, fan_card="even-odd")

    @pytest.mark.parametrize(("lowest", "shown"), [(7, "odd"), (8, "even")])
    def test_the_marker_starts_at_the_lowest_card_with_its_parity(self, lowest, shown):
        state = position(f"30 | {lowest} | 50 | 70", [1], [2], fan_card="even-odd")
        assert drawn(state) == f"30 | {lowest} {shown} | 50 | 70"

    def test_the_other_parity_passes_the_marked_row_by(self):
        after = self.turn("85 odd | 52 | 20 | 30", 90, 87)
        assert after == ("85 87 odd | 52 90 | 20 | 30", [0, 0])

    def test_a_card_turned_away_may_fit_nowhere_and_take_the_marked_row(self):
        after = self.turn("7 odd | 60 | 42 | 70", 8, 99, rows=[1])
        assert after == ("8 | 60 | 42 even | 70 99", [1, 0])

    def test_after_a_take_elsewhere_the_marker_moves_judging_the_new_card(self):
        after = self.turn("8 even | 60 | 42 | 70", 3, 99, rows=[4])
        assert after == ("8 | 60 99 | 42 | 3 odd", [3, 0])

    def test_a_sixth_card_moves_the_marker_too(self):
        after = self.turn("8 even | 21 23 24 26 27 | 42 | 70", 29, 32)
        assert after == ("8 32 | 29 odd | 42 | 70", [5, 0])


class TestMountain:
    def turn(self, text, *cards, rows=()):
        return one_turn(text, *cards, rows=rows, fan_card="mountain")

    def test_row_4_starts_marked_and_is_built_downward(self):
        assert self.turn("10 | 30 | 50 | 70", 65, 71)[0] == "10 | 30 | 50 71 | 70 65 mountain>3"

    @pytest.mark.parametrize(
        ("card", "after"),
        [(59, "10 | 90 99 | 50 59 | 70 mountain>3"), (60, "10 | 90 99 | 50 | 70 60 mountain>3")],
    )
    def test_the_smallest_gap_decides_and_the_marked_row_wins_a_tie(self, card, after):
        assert self.turn("10 | 90 | 50 | 70", card, 99)[0] == after

    def test_a_card_above_the_marked_row_and_below_the_rest_fits_nowhere(self):
        after = self.turn("60 | 70 | 80 | 20", 21, 22, rows=[1])
        assert after == ("21 22 | 70 | 80 mountain>2 | 20", [3, 0])

    def test_a_sixth_card_takes_a_falling_row(self):
        after = self.turn("1 | 2 | 3 | 69 68 67 64 63", 61, 62)
        assert after == ("1 | 2 | 3 mountain>2 | 61 62", [5, 0])

    def test_only_the_last_card_of_a_row_matters(self):
        after = self.turn("60 40 | 90 | 80 mountain>2 | 2", 41, 91)
        assert after[0] == "60 40 41 | 90 91 | 80 mountain>2 | 2"

    def test_the_marker_walks_back_and_forth(self):
        played = random_match(Rules(fan_card="mountain", deals=2), 10, Random(0))
        walks = {1: [], 2: []}
        before = new_match(Rules(), 10)
        for _, state in played:
            events = events_between(before, state)
            walks[state.deal_number] += [e.row + 1 for e in events if e.kind == "marker"]
            before = state
        assert [walk[:8] for walk in walks.values()] == [[3, 2, 1, 2, 3, 4, 3, 2]] * 2

    def test_the_marker_cannot_be_on_its_way_off_the_table(self):
        with pytest.raises(IllegalDeal, match="markers are not possible"):
            position("10 | 30 | 50 | 70 mountain>5", [1], [2], fan_card="mountain")


class TestJumpingCow:
    def turn(self, text, *cards, rows=()):
        return one_turn(text, *cards, rows=rows, fan_card="jumping-cow")

    def test_it_starts_at_the_lowest_card_and_stays_while_cards_go_elsewhere(self):
        assert self.turn("30 | 10 | 50 | 70", 31, 51)[0] == "30 31 | 10 cow | 50 51 | 70"

    def test_a_card_in_its_row_sends_it_to_the_lowest_of_the_others(self):
        assert self.turn("50 | 10 | 30 | 70", 12, 99)[0] == "50 | 10 12 | 30 cow | 70 99"

    def test_its_row_is_full_at_four_numbers_and_it_has_no_heads(self):
        assert self.turn("1 2 3 4 | 30 | 50 | 70", 6, 99) == ("6 | 30 cow | 50 | 70 99", [4, 0])

    def test_choosing_its_row_makes_it_jump_but_choosing_another_does_not(self):
        assert self.turn("10 | 30 | 50 | 70", 1, 99, rows=[1])[0] == "1 | 30 cow | 50 | 70 99"
        assert self.turn("10 | 30 | 50 | 70", 1, 99, rows=[2])[0] == "10 cow | 1 | 50 | 70 99"

    def test_landing_on_five_numbers_costs_all_but_the_last_and_it_jumps_again(self):
        after = self.turn("10 | 21 22 23 24 25 | 50 | 70", 12, 99)
        assert after == ("10 12 cow | 25 | 50 | 70 99", [8, 0])

    def test_it_may_clear_several_rows_in_one_go(self):
        after = self.turn("90 | 21 23 24 26 27 | 31 32 34 36 37 | 80 cow", 81, 99)
        assert after == ("90 99 | 27 cow | 37 | 80 81", [8, 0])


class TestFlip:
    def turn(self, text, *cards, flipped, rows=()):
        return one_turn(text, *cards, flipped=flipped, rows=rows, fan_card="flip")

    def test_the_flipped_value_sets_the_order_and_the_printed_one_the_row(self):
        after = self.turn("1 2 3 4 | 40 | 50 | 70", 24, 30, flipped=[30], rows=[2])
        assert after == ("1 2 3 4 30 | 24 | 50 | 70", [3, 0])

    def test_a_flipped_card_goes_ahead_of_the_card_of_that_value(self):
        assert self.turn("1 | 20 | 50 | 70", 24, 42, flipped=[42])[0] == "1 24 | 20 42 | 50 | 70"

    def test_the_printed_number_sets_the_heads(self):
        assert self.turn("1 | 16 17 18 19 | 60 | 70", 50, 51, flipped=[50]) == (
            "1 | 51 | 60 | 70",
            [0, 7],
        )

    @pytest.mark.parametrize("card", [9, 100])
    def test_only_two_digits_can_be_flipped(self, card):
        with pytest.raises(IllegalMove, match="from 10 to 99"):
            self.turn("1 | 20 | 50 | 70", card, 42, flipped=[card])

    def test_each_player_flips_once_a_deal(self):
        state = position("1 | 20 | 50 | 70", [21, 22], [51, 52], fan_card="flip")
        state = play(state, 21, 51, flipped=[21])
        assert [view_for(state, seat).flippable for seat in (0, 1)] == [(), (52,)]
        with pytest.raises(IllegalMove, match="only one card a deal"):
            apply(state, Pick(0, 22, flipped=True))
        state = apply(play(state, 22, 52), Deal(((1,), (2,), (3,), (4,)), ((21,), (51,))))
        assert view_for(state, 0).flippable == (21,)
