"""What a hint says is checked against the engine, in positions from random play."""

import re
from random import Random

import pytest

from games.bots.advice import advise
from games.engine import Rules, TakeRow, apply, new_match, shuffle, view_for
from games.presenters.table.hint import hint_context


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
    heads = [view.game.deck.heads(row) for row in board.rows]
    if isinstance(move, TakeRow):
        if heads[move.row] == min(heads):
            return f"Take row {move.row + 1}: it has {min(heads)} head"
        return f"Take row {move.row + 1}. With {heads[move.row]} heads it is not the cheapest"
    spot = placement.fit(board, move.card)
    if spot is None:
        return f"{move.card} fits nowhere as the rows stand; the cheapest row has {min(heads)} head"
    _board, (event, *_) = placement.lay(board, 0, move.card, spot)
    if event.kind == "took":
        return f"{move.card} heads for row {event.row + 1}, which is full and has {event.heads}"
    room = placement.capacity(board, spot.row) - len(event.cards) + 1
    return f"{move.card} goes to row {event.row + 1}, which has room for {room} more"


@pytest.mark.parametrize(
    "options",
    [{}, {"ends": "both"}, {"fan_card": "jumping-cow"}, {"fan_card": "flip"}, {"coop": "buffalo"}],
    ids=str,
)
def test_the_sentence_is_true_of_the_position(options):
    for view in positions(options, seed=5):
        advice = advise(view, rollouts=2000)
        sentence = hint_context(view, advice)["sentence"]
        assert sentence.startswith(true_words(view, advice.best.move))
        assert ("Flip it" in sentence) == getattr(advice.best.move, "flipped", False)
        assert ("Just as good" in sentence) == (len(advice.near_best) > 1)
        if percent := re.search(r"about (\d+)%", sentence):
            assert int(percent[1]) == round(100 * advice.best.risk)
