"""One agent acts at a time. The picks stay hidden until the last agent has made its own."""

from typing import Any

from pettingzoo import AECEnv

from games.bots.environment.base import Environment


class TurnBasedEnvironment(Environment, AECEnv):  # type: ignore[misc]
    def reset(self, seed: int | None = None, options: object = None) -> None:
        self._begin(seed)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self._awaited()[0]

    def step(self, action: int | None) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        self.rewards = self._act({agent: action})
        self._cumulative_rewards[agent] = 0.0
        self._accumulate_rewards()
        self.terminations = dict.fromkeys(self.agents, not self._awaited())
        self.agent_selection = (self._awaited() or self.agents)[0]
