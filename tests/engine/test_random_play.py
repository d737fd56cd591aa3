"""What holds in every match, under every legal mix of options."""

import json
from dataclasses import replace
from itertools import chain
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine import Deal, Rules, apply, events_between, game_for, new_match, view_for
from games.engine.moves import KINDS
from games.engine.record import (
    answer_for,
    dump_record,
    move_from_answer,
    positions,
    read_record,
    request_for,
    view_from_request,
    write_record,
)
from tests.support.engine import legal_rules, random_match, rearranged, seat_counts

MIXES = list(legal_rules())
SINGLE_VARIANTS = [
    {},
    {"deck": "trimmed"},
    {"dealing": "draft"},
    {"ends": "both"},
    *({"fan_card": card} for card in ("even-odd", "mountain", "jumping-cow", "flip")),
    {"coop": "buffalo"},
]


def label(options):
    return ",".join(f"{key}={value}" for key, value in options.items()) or "classic"


@pytest.mark.parametrize("rules", MIXES, ids=lambda rules: label(rules.options()))
def test_every_mix_of_options(rules):
    random = Random(label(rules.options()))
    short = rules if rules.coop else replace(rules, target=10)
    check_match(short, random.choice(seat_counts(rules)), random, looks=0.04)


@pytest.mark.parametrize("options", SINGLE_VARIANTS, ids=label)
def test_every_number_of_seats(options):
    rules = Rules.of(options | {"deals": 1})
    for seats in seat_counts(rules):
        check_match(rules, seats, Random(seats), looks=0.1)


@settings(max_examples=20, deadline=None, derandomize=True, database=None)
@given(st.data(), st.sampled_from(MIXES), st.integers(10, 66), st.none() | st.integers(1, 3))
def test_any_target_and_number_of_deals(data, rules, target, deals):
    rules = rules if rules.coop else replace(rules, target=target, deals=deals)
    seats = data.draw(st.sampled_from(seat_counts(rules)))
    check_match(rules, seats, Random(data.draw(st.integers(0, 2**32))), looks=0.02)


def test_every_special_card_at_every_moment():
    used = set()
    for seed in range(8):
        final = check_match(Rules.of({"coop": "buffalo"}), 7 - seed % 4, Random(seed), looks=0.5)
        used |= {action.special for turn in final.turns for action in turn.actions}
    assert used == {*KINDS, "lift-stop"}


def test_rearranging_changes_what_other_seats_see():
    _, state = next(random_match(Rules(), 3, Random(0)))
    assert view_for(rearranged(state, 0, Random(0)), 1) != view_for(state, 1)


def check_match(rules, seats, random, looks):
    """Play at random, checking each step; `looks` is the share that gets the costly checks."""
    before, moves, charged = new_match(rules, seats), [], []
    game = game_for(rules, seats)
    for move, state in random_match(rules, seats, random):
        moves.append(move)
        if isinstance(move, Deal):
            dealt = cards_in(state)
            charged.append([0] * seats)
        assert cards_in(state) == dealt
        for event in events_between(before, state):
            if event.kind == "took":
                charged[-1][event.seat] += event.heads
        if state.board != before.board:
            check_rows(game, state.board)
        if state.phase == "row" or random.random() < looks:
            check_secrecy(state, random.choice([None, *range(seats)]), random)
        if state.awaited and random.random() < (looks * 3 if state.phase == "row" else looks):
            check_protocol(state, random.choice(state.awaited), random)
        before = state
    assert len(set(dealt)) == len(dealt) == 10 * seats + 4
    assert state.scores == tuple(map(tuple, charged))
    counted = charged[rules.practice_deal :]
    assert view_for(state, None).totals == tuple(map(sum, zip(*counted, strict=True)))
    check_record(moves, state)
    return state


def cards_in(state):
    waiting = (pick.card for pick in state.queue)
    return sorted(chain(*state.board.rows, *state.hands, *state.taken, state.pool, waiting))


def check_rows(game, board):
    for row, cards in enumerate(board.rows):
        assert 1 <= len(cards) <= game.placement.capacity(board, row)
        assert game.placement.can_hold(cards)


def check_secrecy(state, seat, random):
    assert view_for(rearranged(state, seat, random), seat) == view_for(state, seat)


def check_protocol(state, seat, random):
    view = view_for(state, seat)
    request = json.loads(json.dumps(request_for(view)))
    assert request_for(view_for(rearranged(state, seat, random), seat)) == request
    understood = view_from_request(request)
    untold = {name: getattr(view, name) for name in ("decision", "awaited", "scores", "story")}
    assert replace(understood, **untold) == view
    move = random.choice(understood.choices())
    assert move_from_answer(view, answer_for(move)) == move
    apply(state, move)


def check_record(moves, final):
    names = [f"Seat {seat + 1}" for seat in range(final.seats)]
    written = write_record(final.rules, names, moves)
    record = read_record(dump_record(written).encode())
    # A record does not say whether the team placed its cards one by one or all at once.
    assert record.final == (
        replace(final, decision=record.final.decision) if final.rules.coop else final
    )
    assert record.hands_known
    if final.rules.coop:
        assert list(positions(record.rules, names, record.moves))[-1][1] == record.final
    for deal in written["deals"]:
        del deal["hands"]
        deal.pop("draft", None)
    bare = read_record(json.dumps(written).encode()).final
    assert (bare.scores, bare.board, bare.phase) == (final.scores, final.board, "over")
