"""All agents act at once, as at a table."""

from typing import Any

from pettingzoo import ParallelEnv

from games.bots.environment.base import Environment
from games.bots.environment.spaces import Observation

Observations = dict[str, Observation]
Infos = dict[str, dict[str, Any]]


class ParallelEnvironment(Environment, ParallelEnv):  # type: ignore[misc]
    def reset(self, seed: int | None = None, options: object = None) -> tuple[Observations, Infos]:
        self._begin(seed)
        return self._observations(), {agent: {} for agent in self.agents}

    def step(
        self, actions: dict[str, Any]
    ) -> tuple[Observations, dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        """While one agent chooses a row, the others' actions are ignored."""
        rewards = self._act({agent: actions.get(agent) for agent in self._awaited()})
        agents, observations, is_over = self.agents, self._observations(), not self._awaited()
        if is_over:
            self.agents = []
        ended, cut_short = dict.fromkeys(agents, is_over), dict.fromkeys(agents, False)
        return observations, rewards, ended, cut_short, {agent: {} for agent in agents}

    def _observations(self) -> Observations:
        return {agent: self.observe(agent) for agent in self.agents}
