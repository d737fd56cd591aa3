"""What the preview, the row buttons and the tracker claim, against the engine in random play."""

import re
from dataclasses import replace
from random import Random

import pytest

from games.board.aids import tracker_context
from games.board.hand import draw_buttons, hand_context
from games.board.prompts import draw_row_choice
from games.bots.advice import facts_of
from games.engine import Board, Marker, Pick, Rules, view_for
from games.engine.state import Story, Turn
from tests.support.bots import position
from tests.support.engine import random_match, rearranged

VARIANTS = [
    {},
    {"ends": "both", "heads_55": 5},
    {"hands": "open", "deck": "trimmed"},
    {"practice_deal": True},
    {"dealing": "draft", "deals": 2},
    {"coop": "buffalo"},
    {"coop": "buffalo", "hands": "open"},
    *({"fan_card": card} for card in ("even-odd", "mountain", "jumping-cow", "flip")),
]
every_variant = pytest.mark.parametrize("options", VARIANTS, ids=str)


def states(options):
    for seats in (2, 4, 6):
        match = random_match(Rules.of({"deals": 1} | options), seats, Random(seats))
        yield from (state for _move, state in match if state.awaited)


def previews(view):
    html = draw_buttons(**hand_context(view))
    found = re.findall(r'data-card="(\d+)" data-lands="[^"]*" aria-description="([^"]*)"', html)
    return {int(card): words for card, words in found}


def played_first(state, card, row=None):
    """The heads that a card takes and the row where it ends up, if it is placed at once."""
    turns, pick = view_for(state, 0).game.turns, Pick(0, card)
    story = Story(1, 1, state.board, state.board, ())
    state = replace(state, queue=(pick,), turns=(Turn((pick,)),), story=story)
    state = replace(state, taken=((),) * state.seats, rushing=True)
    after = turns.proceed(state) if row is None else turns.take_row(state, row)
    landed = [at + 1 for at, cards in enumerate(after.board.rows) if card in cards]
    return view_for(after, 0).deal_heads[0], landed


def test_the_preview_names_what_the_cow_would_cost():
    rows = ((7, 13, 30, 47, 57), (1,), (89, 98), (92, 103))
    view = position([[7], [1], [89], [92]], [3], [4], fan_card="jumping-cow")
    view = replace(view, board=Board(rows, (Marker("cow", 1),)))
    assert previews(view) == {3: "Would follow 1 in row 2. The cow’s jump adds 6 heads."}


@every_variant
def test_a_preview_names_the_row_and_every_head_that_the_card_would_take(options):
    for state in states(options):
        if state.phase != "card" or state.picks:
            continue
        view = view_for(state, 0)
        assert tuple(previews(view)) == view.hand
        for card, words in previews(view).items():
            heads, rows = played_first(state, card)
            assert sum(map(int, re.findall(r"(\d+) head", words))) == heads
            assert list(map(int, re.findall(r"row (\d)", words))) == rows
            if not rows:
                takeable = view.game.placement.takeable(view.board)
                heads = min(played_first(state, card, row)[0] for row in takeable)
            assert facts_of(view, Pick(0, card)).heads == heads


@every_variant
def test_a_row_button_names_every_head_that_it_takes(options):
    for state in states(options):
        if state.phase == "row":
            view = view_for(state, state.awaited[0])
            rows = [facts_of(view, move) for move in view.choices()]
            html = draw_row_choice(rows)
            card = state.queue[0].card
            assert re.findall(r"Take row (\d), (\d+) head", html) == [
                (str(move.row + 1), str(played_first(state, card, move.row)[0]))
                for move in view.choices()
            ]


@every_variant
def test_the_tracker_says_where_each_card_is_and_nothing_that_is_secret(options):
    random = Random(0)
    for state in states(options):
        view = view_for(state, 0)
        tracked = tracker_context(view)
        truth = {
            "own": set(state.hands[0]),
            "row": set().union(*state.board.rows),
            "seen": set().union(*state.taken),
            "offered": set(state.pool),
            "waiting": {pick.card for pick in state.queue},
        }
        shown = {place: set() for place in (*truth, "held", "unseen")}
        for card, place in tracked["cards"]:
            shown[place].add(card)
        assert [card for card, _place in tracked["cards"]] == list(view.game.deck.cards)
        assert {place: shown[place] for place in truth} == truth
        assert shown["held"] <= set().union(*state.hands[1:])
        revealed = {card for turn in state.turns for card in turn.revealed}
        assert not shown["unseen"] & (view.seen | revealed)
        assert tracker_context(view_for(rearranged(state, 0, random), 0)) == tracked
