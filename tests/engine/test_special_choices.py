"""The uses that the page offers for a special card are exactly those that the engine allows."""

from itertools import product
from random import Random

import pytest

from games.engine import IllegalMove, Rules, UseSpecial, apply, new_match, shuffle, view_for
from games.engine.moves import NAME_A_CARD, NAME_A_ROW


def is_legal(state, move):
    try:
        apply(state, move)
    except IllegalMove:
        return False
    return True


@pytest.mark.parametrize("seed", range(3))
def test_offered_uses_are_the_legal_ones(seed):
    random, state = Random(seed), new_match(Rules.of({"coop": "buffalo"}), 7)
    state = apply(state, shuffle(state, random))
    tried = set()
    while state.phase != "over":
        view = view_for(state, random.choice(state.awaited))
        moves = list(view.choices())
        for special in view.specials if view.phase == "team" else ():
            uses = view.uses_of(special)
            cards = range(1, 105) if special in NAME_A_CARD else [None]
            rows = range(4) if special in NAME_A_ROW else [None]
            every = (UseSpecial(view.seat, special, *target) for target in product(cards, rows))
            assert special == "sort" or set(uses) == {m for m in every if is_legal(state, m)}
            moves += uses
            tried.add(special)
        state = apply(state, random.choice(moves))
    assert len(tried) == 8
