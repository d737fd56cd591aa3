"""`expert` learns an opponent from its cards: within a deal, and from one deal to the next."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest

from benchmarks.opponents import TUNING, preferring
from games.bots import encoding
from games.bots.beliefs import Beliefs
from games.bots.kernel.policy import CARD_FEATURES
from games.bots.levels import decide
from games.bots.model import model_for
from games.bots.plans import ANALYSIS, PLANS
from games.engine import Rules, apply, new_match, shuffle, view_for
from games.engine.record import request_for, view_from_request
from games.models import codec

HIGHEST, LOWEST = TUNING["highest"], preferring(lambda view, card: -card.card)
# No single habit that `expert` knows comes near this mix.
MIXED = preferring(lambda view, card: card.card / 10 + 2 * card.room - 3 * card.stake)


def decisions(*players, deals, seed=0):
    """Each state in which the first seat, which plays its lowest card, is asked for one."""
    random, state = Random(seed), new_match(Rules(deals=deals), len(players) + 1)
    while state.phase != "over":
        if state.phase == "deal":
            state = apply(state, shuffle(state, random))
            continue
        seat = state.awaited[0]
        if seat == 0 and state.phase == "card" and len(state.hands[0]) > 1:
            yield state
        state = apply(state, (LOWEST, *players)[seat](view_for(state, seat), 0))


def foresees(state, seat, player, plan=PLANS["expert"]):
    """The chance that the first seat gives to the card that `seat` plays, were its hand known."""
    view, hand = view_for(state, 0), state.hands[seat]
    model = model_for(view.rules, view.seats)
    beliefs = Beliefs(view, model, plan, Random(0))
    features = encoding.describe_deck([view.board], view.game.deck, model)[0, list(hand)]
    penalties = beliefs.policies[:, len(view.turns)][:, np.arange(CARD_FEATURES), features]
    odds = np.exp(penalties.sum(2) / -6)
    slot = hand.index(player(view_for(state, seat), 0).card)
    return beliefs.chances[seat - 1] @ (odds[:, slot] / odds.sum(1))


def test_a_plain_habit_is_recognised_within_the_first_deal():
    states = [list(decisions(HIGHEST, deals=1, seed=seed))[5] for seed in range(12)]
    assert np.mean([foresees(state, 1, HIGHEST) for state in states]) > 0.65
    assert np.mean([foresees(state, 1, HIGHEST, ANALYSIS) for state in states]) < 0.35


def test_each_seat_is_known_from_the_first_card_of_later_deals():
    players = HIGHEST, LOWEST, MIXED
    openings = [state for state in decisions(*players, deals=10) if not state.turns][3:]
    for seat, player in enumerate(players, 1):
        known = np.mean([foresees(state, seat, player) for state in openings])
        afresh = [foresees(replace(state, earlier_deals=()), seat, player) for state in openings]
        assert known > 0.55 > 0.3 > np.mean(afresh)


def test_what_it_learnt_gives_way_when_a_seat_plays_otherwise():
    def turncoat(view, seed):
        return (HIGHEST if view.deal_number < 4 else LOWEST)(view, seed)

    *_, state = (each for each in decisions(turncoat, deals=4) if len(each.turns) <= 5)
    assert foresees(state, 1, HIGHEST) < 0.35


@pytest.mark.parametrize("rules", [{}, {"ends": "both"}, {"dealing": "draft"}])
def test_a_stored_match_and_a_request_lose_nothing_of_the_earlier_deals(rules):
    random, state = Random(1), new_match(Rules.of({"deals": 3} | rules), 3)
    while state.deal_number < 3 or len(state.turns) < 2 or state.phase != "card":
        if state.phase == "deal":
            state = apply(state, shuffle(state, random))
        else:
            state = apply(state, decide("easy", view_for(state, state.awaited[0]), seed=0))
    view = view_for(state, 0)
    stored = view_for(codec.decode_state(codec.encode(state)), 0)
    asked = view_from_request(request_for(view))
    assert len(view.earlier_deals) == 2
    assert view.earlier_deals == stored.earlier_deals == asked.earlier_deals
    assert decide("expert", view, seed=1, effort=0.1) == decide("expert", asked, seed=1, effort=0.1)
