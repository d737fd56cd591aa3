"""Steps a second of the training environments, in processor time, with random legal actions.

python -m benchmarks.environments
"""

import time
from random import Random

from games.bots.environment import env, parallel_env

SECONDS = 3


def parallel_deal(table, random):
    observations, _infos = table.reset(seed=random.getrandbits(32))
    while table.agents:
        actions = {agent: _any(seen, random) for agent, seen in observations.items()}
        observations = table.step(actions)[0]
        yield


def turn_based_deal(table, random):
    table.reset(seed=random.getrandbits(32))
    while not (last := table.last())[2]:
        table.step(_any(last[0], random))
        yield


def _any(observation, random):
    return random.choice(observation["action_mask"].nonzero()[0])


def steps_a_second(deal, table):
    steps, random, began = 0, Random(0), time.process_time()
    while (seconds := time.process_time() - began) < SECONDS:
        steps += sum(1 for _step in deal(table, random))
    return steps / seconds


if __name__ == "__main__":
    print("| Steps a second, at four seats | `env` | `parallel_env` |\n|---|---:|---:|")
    for level in ((), "random", "easy", "hard", "expert"):
        turn_based = steps_a_second(turn_based_deal, env(opponents=level))
        parallel = steps_a_second(parallel_deal, parallel_env(opponents=level))
        what = f"One agent against `{level}`" if level else "Four agents"
        print(f"| {what} | {turn_based:,.0f} | {parallel:,.0f} |", flush=True)
