"""What a hint says is checked against the engine, in positions from random play."""

import re
from random import Random

import pytest

from games.board.hint import hint_context
from games.bots.advice import advise
from games.engine import Rules, TakeRow, apply, new_match, shuffle, view_for
from tests.support.bots import position


def positions(options, seed):
    random, state = Random(seed), new_match(Rules.of(options | {"deals": 1}), 3)
    while state.phase != "over":
        if state.phase == "deal":
            state = apply(state, shuffle(state, random))
        view = view_for(state, state.awaited[0])
        if view.phase == "row" or (view.phase == "card" and view.seat == 0):
            yield view
        state = apply(state, random.choice(view.choices()))


def true_words(view, move):
    board, placement = view.board, view.game.placement
    takes = [placement.restart(board, 0, 0, row)[1] for row in range(4)]
    heads = [sum(event.heads for event in events) for events in takes]
    if isinstance(move, TakeRow):
        if heads[move.row] > min(heads):
            return f"Take row {move.row + 1}. With {heads[move.row]} heads it is not the cheapest"
        cow = any(event.reason == "cow" for events in takes for event in events)
        return f"Take row {move.row + 1}: it {'costs' if cow else 'has'} {min(heads)} head"
    spot = placement.fit(board, move.card)
    if spot is None:
        stake = takes[heads.index(min(heads))][0].heads
        return f"{move.card} fits nowhere as the rows stand; the cheapest row has {stake} head"
    _board, (event, *_) = placement.lay(board, 0, move.card, spot)
    if event.kind == "took":
        return f"{move.card} heads for row {event.row + 1}, which is full and has {event.heads}"
    room = placement.capacity(board, spot.row) - len(event.cards) + 1
    return f"{move.card} goes to row {event.row + 1}, which has room for {room} more"


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"ends": "both"},
        {"hands": "open"},
        {"coop": "buffalo"},
        *({"fan_card": card} for card in ("even-odd", "mountain", "jumping-cow", "flip")),
    ],
    ids=str,
)
def test_the_sentence_and_the_list_are_true_of_the_position(options):
    for view in (*positions(options, seed=5), *positions(options, seed=6)):
        advice = advise(view, rollouts=2000)
        hint = hint_context(view, advice)
        sentence, choices = hint["sentence"], hint["choices"]
        assert choices == sorted(choices, key=lambda choice: (choice.score, not choice.is_best))
        assert choices == sorted(choices, key=lambda choice: not choice.is_best)
        if "Flip it" in sentence:
            assert all(choice.is_flipped for choice in choices if choice.is_best)
        assert sentence.startswith(true_words(view, advice.best.move))
        assert ("Flip it" in sentence) == getattr(advice.best.move, "flipped", False)
        assert ("Just as good" in sentence) == (len(advice.near_best) > 1)
        if percent := re.search(r"about (\d+)%", sentence):
            assert int(percent[1]) == round(100 * advice.best.risk)


def test_against_the_buffalo_the_list_shows_the_margin_with_a_small_team_doubled():
    rows = [[100], [101], [102], [1, 2, 3, 4, 6]]
    view = position(rows, [7], [99], coop="buffalo")
    (sixth,) = hint_context(view, advise(view))["choices"]
    assert sixth.score == pytest.approx(2 * 5, abs=0.5)


def test_a_hint_that_pays_now_names_the_cause():
    view = position([[50, 55], [60, 66], [70, 77], [98]], [3, 56], [99, 100], hands="open")
    sentence = hint_context(view, advise(view))["sentence"]
    assert "Why not 56? The 3 can take row 4 now, for just 1 head. Kept for later" in sentence


def test_a_flip_that_gains_nothing_is_not_advised():
    view = position([[10], [30], [50], [70]], [31, 51], [98, 99], hands="open", fan_card="flip")
    assert "flip" not in hint_context(view, advise(view, rollouts=1))["sentence"].lower()
