"""What both kinds of environment share: the seats, the match, and the bots at its table."""

import warnings
from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

from gymnasium import spaces as gymnasium_spaces

from games.bots.arena.players import SEAT_KINDS, built_in, needs_kernel
from games.bots.environment import spaces
from games.bots.warming import warm_up
from games.engine import Move, Rules, SeatView, apply, new_match, shuffle, view_for
from games.engine.record import write_record

# An observation has no place for the markers and open hands of the other variants.
RULES = ("target", "deals", "stop", "heads_55", "deck", "ends")
ILLEGAL = "An agent chose an action that its mask forbids, so the lowest legal one was played."


class Environment:
    metadata: dict[str, Any] = {
        "name": "nimmt_v0",
        "render_modes": ["ansi"],
        "is_parallelizable": False,  # A row is chosen by one agent alone: use `parallel_env`.
    }

    def __init__(
        self,
        seats: int = 4,
        opponents: str | Sequence[str] = (),
        rules: Mapping[str, Any] | None = None,
        render_mode: str | None = None,
    ) -> None:
        """`opponents` are levels for the last seats, or one level for all seats but the first."""
        self._rules, self._seats, self.render_mode = _read_rules(rules or {}), seats, render_mode
        self._rules.check_seats(seats)
        levels = [opponents] * (seats - 1) if isinstance(opponents, str) else list(opponents)
        if unknown := [level for level in levels if level not in SEAT_KINDS]:
            raise ValueError(f"The opponent {unknown[0]!r} is none of {', '.join(SEAT_KINDS)}.")
        if len(levels) >= seats:
            raise ValueError(f"{len(levels)} opponents leave none of {seats} seats for an agent.")
        if any(map(needs_kernel, levels)):
            warm_up()
        self.possible_agents = [f"player_{seat}" for seat in range(seats - len(levels))]
        self.agents: list[str] = []
        self._bots = dict(enumerate((built_in(n, None) for n in levels), seats - len(levels)))
        self._cards, self._thoughts = Random(), Random()
        self._state = new_match(self._rules, seats)
        self._moves: list[Move] = []
        self.observation_spaces = {a: spaces.observation_space() for a in self.possible_agents}
        self.action_spaces = {agent: spaces.action_space() for agent in self.possible_agents}

    def observation_space(self, agent: str) -> gymnasium_spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> gymnasium_spaces.Space[Any]:
        return self.action_spaces[agent]

    def observe(self, agent: str) -> spaces.Observation:
        return spaces.observe(self._view(agent))

    def render(self) -> str | None:
        view = view_for(self._state, None)
        rows = ["".join(f"{card:4}" for card in row) for row in view.board.rows]
        return "\n".join([*rows, f"Heads: {view.totals}"]) if self.render_mode else None

    def record(self) -> dict[str, Any]:
        """The match so far, with every hand: for a replay or a review, not for an agent."""
        names = [f"player_{seat}" for seat in range(self._seats)]
        return write_record(self._rules, names, self._moves)

    def close(self) -> None:
        pass

    def _begin(self, seed: int | None) -> None:
        if seed is not None:
            # Apart, so that a seed gives the same cards whoever the opponents are.
            self._cards, self._thoughts = Random(f"cards {seed}"), Random(f"thoughts {seed}")
        self.agents = list(self.possible_agents)
        self._state, self._moves = new_match(self._rules, self._seats), []
        self._play([])

    def _view(self, agent: str) -> SeatView:
        return view_for(self._state, self.possible_agents.index(agent))

    def _awaited(self) -> list[str]:
        return [self.possible_agents[seat] for seat in self._state.awaited]

    def _act(self, actions: Mapping[str, Any]) -> dict[str, float]:
        """Returns each agent's reward: minus the heads it took."""
        if not self._state.awaited:
            raise ValueError("No match is running. Call reset().")
        moves = [_move(self._view(agent), action) for agent, action in actions.items()]
        before = view_for(self._state, None).totals
        self._play(moves)
        after = view_for(self._state, None).totals
        return {agent: float(before[seat] - after[seat]) for seat, agent in enumerate(self.agents)}

    def _play(self, moves: Sequence[Move]) -> None:
        """These, and then the dealer's and the bots' until only agents are awaited."""
        for move in moves:
            self._apply(move)
        while True:
            if self._state.phase == "deal":
                self._apply(shuffle(self._state, self._cards))
            elif bots := [seat for seat in self._state.awaited if seat in self._bots]:
                view = view_for(self._state, bots[0])
                self._apply(self._bots[bots[0]](view, self._thoughts.getrandbits(62)))
            else:
                return

    def _apply(self, move: Move) -> None:
        self._state = apply(self._state, move)
        self._moves.append(move)


def _move(view: SeatView, action: Any) -> Move:
    """PettingZoo's seed test, as some trainers do, ignores the mask and expects no error."""
    try:
        return spaces.move_for(view, action)
    except ValueError:
        warnings.warn(ILLEGAL, stacklevel=1)
        return view.choices()[0]


def _read_rules(options: Mapping[str, Any]) -> Rules:
    if others := [key for key in options if key not in RULES]:
        raise ValueError(f"The environments know the rules {', '.join(RULES)}, not {others[0]!r}.")
    return Rules.of(options if "target" in options else {"deals": 1, **options})
