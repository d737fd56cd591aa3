import os
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from itertools import combinations
from math import prod
from random import Random

import llvmlite.binding
import numpy as np
import pytest

from games.bots import baseline, encoding
from games.bots.kernel.lanes import WIDTH, vectors
from games.bots.kernel.worlds import imagine, weigh_styles
from games.bots.model import model_for
from games.bots.plans import ANALYSIS
from games.bots.rules_of_thumb import sensible_move
from games.bots.trials import trials_for
from games.engine import Pick, Rules, apply, new_match, shuffle, view_for
from tests.support.engine import random_move


def midgame(random, **options):
    """A random position, under random rules of those that the kernel knows."""
    choices = {"ends": ("right", "both"), "deck": ("full", "trimmed"), "heads_55": (7, 5)}
    options |= {key: random.choice(values) for key, values in choices.items()}
    state = new_match(Rules(deals=1, **options), random.randint(2, 10))
    state = apply(state, shuffle(state, random))
    turns = random.randrange(9)
    while state.phase != "over" and (len(state.turns) < turns or state.phase != "card"):
        state = apply(state, random_move(state, random))
    return midgame(random, **options) if state.phase == "over" else state


def heads_by_the_engine(state, plays):
    """What each seat takes if `plays[seat]` are its remaining cards, in order."""
    before = view_for(state, None).totals
    state = replace(state, hands=tuple(map(tuple, plays)))
    while state.phase != "over":
        seat = state.awaited[0]
        if state.phase == "row":
            state = apply(state, sensible_move(view_for(state, seat)))
        else:
            state = apply(state, Pick(seat, state.hands[seat][0]))
    return [end - start for end, start in zip(view_for(state, None).totals, before, strict=True)]


@pytest.mark.parametrize("seed", range(30))
def test_random_rollouts_score_as_the_engine_does(seed):
    random = Random(seed)
    state = midgame(random)
    view = view_for(state, 0)
    heads, plays = baseline.random_rollouts(view, 1, seed)
    for lane in random.sample(range(WIDTH), 5):
        own, *others = cards = plays[..., lane].T.tolist()
        hidden = [card for hand in others for card in hand]
        assert own[0] == view.hand[-1] and tuple(sorted(own)) == view.hand
        assert len(set(hidden) - view.seen) == len(hidden)
        assert heads[-1, 0, :, lane].tolist() == heads_by_the_engine(state, cards)


@pytest.mark.parametrize("seed", range(30))
def test_policy_rollouts_score_as_the_engine_does(seed):
    random = Random(seed)
    state = midgame(random, **({"stop": "at-once", "target": 20} if seed % 2 else {}))
    view = view_for(state, 0)
    model = model_for(view.rules, view.seats)
    # With no penalties and no noise, every imagined player plays their lowest card.
    blank = replace(model, policies=np.zeros_like(model.policies))
    trials = trials_for(view, ANALYSIS, seed, blank)
    hands, styles = trials.beliefs.draw(1)
    styles[:] = styles[0, 0]
    boards = encoding.each_in_all_lanes([view.board], view.game.deck)
    outcomes = trials.play_out(boards, vectors(1, view.seats), hands, styles, seed, view.hand)
    for lane in random.sample(range(WIDTH), 5):
        own, *others = hands[0, ..., lane].tolist()
        own.insert(0, own.pop(slot := random.randrange(len(own))))
        expected = heads_by_the_engine(state, [own, *others])
        assert outcomes.heads[slot, 0, :, lane].tolist() == expected


UNSEEN, PLAYED = [1, 2, 3, 4, 5], [[6, 7], [8, 9]]
APPEAL = np.random.default_rng(1).lognormal(0, 1.5, (2, 10, 2))


def chance(rival, hand, style):
    cards, odds = PLAYED[rival], APPEAL[style]
    return prod(odds[cards[t], t] / odds[[*hand, *cards[t:]], t].sum() for t in (0, 1))


def test_styles_are_weighed_by_bayes_rule():
    priors, fits = np.array([[0.3, 0.7], [0.6, 0.4]]), np.zeros((2, 2))
    evidence = np.array(PLAYED, np.uint8), APPEAL, priors
    weigh_styles(np.array(UNSEEN, np.uint8), 2, *evidence, 20_000, 1, np.empty((2, 2)), fits)
    for (rival, style), prior in np.ndenumerate(priors):
        exact = prior * np.mean([chance(rival, hand, style) for hand in combinations(UNSEEN, 2)])
        assert fits[rival, style] / 20_000 == pytest.approx(exact, rel=0.03)


def test_imagined_hands_follow_bayes_rule_for_the_style_of_their_batch():
    hands, styles = vectors(12_000, 2, 2), np.array([[0, 1], [1, 1]] * 6000, np.uint8)
    evidence = np.array(PLAYED, np.uint8), APPEAL, styles
    imagine(np.array(UNSEEN, np.uint8), *evidence, 2, 1, 0, np.empty((2, 2)), hands)
    for style in (0, 1):
        exact = Counter()
        for first in combinations(UNSEEN, 2):
            for second in combinations(set(UNSEEN) - set(first), 2):
                exact[first] += chance(0, first, style) * chance(1, second, 1)
        drawn = Counter(map(tuple, hands[style::2, 0, :, 0].tolist()))
        for hand, weight in exact.items():
            assert drawn[hand] / 6000 == pytest.approx(weight / exact.total(), abs=0.02)


LOOK_UP = """
import numpy as np
from games.bots.kernel.lanes import entry_point, load, look_up, store

@entry_point
def look_up_all(table, indexes, found):
    for at in range(2):
        store(found[at], look_up(table, load(indexes[at])))

shuffled = np.random.default_rng(0).permutation(128).astype(np.uint8).reshape(2, 64)
look_up_all(shuffled[0], shuffled, found := np.zeros_like(shuffled))
assert (found == shuffled[0][shuffled % 64]).all()
"""


@pytest.mark.parametrize("missing", ["+avx512", "+avx"])
def test_tables_are_looked_up_alike_on_older_processors(missing):
    features = (
        llvmlite.binding.get_host_cpu_features().flatten().replace(missing, f"-{missing[1:]}")
    )
    environment = os.environ | {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": features}
    subprocess.run([sys.executable, "-c", LOOK_UP], env=environment, check=True)
