"""The training environments, by PettingZoo's own tests and by the engine."""

import json
import re
import shlex
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest
from pettingzoo.test import api_test, parallel_api_test, parallel_seed_test, seed_test

from games.bots.environment import PARTS, WAIT, env, parallel_env
from games.commands import arena
from games.engine import view_for
from games.engine.record import read_record

GUIDE = (Path(__file__).parents[2] / "docs" / "training.md").read_text(encoding="utf-8")
TABLES = [
    {},
    {"seats": 2, "rules": {"target": 20, "stop": "at-once", "deck": "trimmed"}},
    {"seats": 10, "opponents": ["easy", "hard"], "rules": {"ends": "both", "deals": 2}},
    {"seats": 3, "opponents": "novice"},
]


def any_actions(observations, random):
    return {a: random.choice(seen["action_mask"].nonzero()[0]) for a, seen in observations.items()}


# PettingZoo warns of every observation with a mask, unless the game is one of its own.
@pytest.mark.filterwarnings("ignore:Observation (is not a NumPy|space for each agent probably)")
@pytest.mark.filterwarnings("ignore:An agent chose")
@pytest.mark.parametrize("options", TABLES)
def test_both_kinds_pass_pettingzoos_tests(options):
    api_test(env(**options), num_cycles=100)
    seed_test(lambda: env(**options), num_cycles=30)
    parallel_api_test(parallel_env(**options), num_cycles=100)
    parallel_seed_test(lambda: parallel_env(**options), num_cycles=30)


@pytest.mark.parametrize("options", TABLES)
def test_rewards_add_up_to_the_heads_in_the_record(options):
    table, random = parallel_env(**options), Random(1)
    observations, _infos = table.reset(seed=1)
    sums = dict.fromkeys(table.agents, 0)
    while table.agents:
        observations, rewards, *_ = table.step(any_actions(observations, random))
        sums = {agent: sums[agent] - rewards[agent] for agent in sums}
    end = view_for(read_record(json.dumps(table.record()).encode()).final, None)
    assert end.phase == "over" and tuple(sums.values()) == end.totals[: len(sums)]
    assert all(seen["action_mask"].nonzero()[0] == [WAIT] for seen in observations.values())


def test_an_observation_is_the_same_whatever_the_others_hold_or_have_picked():
    table, random = env(), Random(2)
    table.reset(seed=2)
    while not table.last()[2]:
        agent, state = table.agent_selection, table._state
        own, seen = int(agent[-1]), table.observe(agent)
        hands = tuple(hand if seat == own else () for seat, hand in enumerate(state.hands))
        table._state = replace(state, hands=hands, picks=())
        assert (table.observe(agent)["observation"] == seen["observation"]).all()
        table._state = state
        assert tuple(seen["observation"][PARTS["hand"]].nonzero()[0] + 1) == state.hands[own]
        table.step(any_actions({agent: seen}, random)[agent])


@pytest.mark.parametrize("wrong", [WAIT, 104, -1, None, 1.5])
def test_an_illegal_action_is_warned_of_and_the_lowest_card_is_played(wrong):
    table = parallel_env(seats=2, opponents="easy")
    lowest = table.reset(seed=3)[0]["player_0"]["action_mask"].argmax() + 1
    with pytest.warns(UserWarning, match="its mask forbids"):
        seen = table.step({"player_0": wrong})[0]["player_0"]
    assert seen["observation"][PARTS["played"]][0] == lowest


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"seats": 11}, "2 to 10 seats"),
        ({"opponents": "grandmaster"}, "none of random"),
        ({"seats": 2, "opponents": ["easy", "easy"]}, "none of 2 seats"),
        ({"rules": {"fan_card": "flip"}}, "not 'fan_card'"),
    ],
)
def test_bad_arguments_name_their_cause(options, cause):
    with pytest.raises(Exception, match=cause):
        env(**options)


def test_the_guides_learner_beats_random_in_the_arena(tmp_path, capsys):
    script = tmp_path / "learner.py"
    script.write_text(re.search(r"```python\n(.*?)```", GUIDE, re.DOTALL)[1])
    subprocess.run([sys.executable, script, "200"], check=True)
    seat = "exec:" + shlex.join([sys.executable, str(script)])
    assert arena.main([seat, *["random"] * 3, "--deals", "20", "--jobs", "1", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["seats"][0]["ratio_interval"][1] < 1
    assert arena.main([seat, "random", "--deals", "1", "--rules", '{"dealing": "draft"}']) == 0
