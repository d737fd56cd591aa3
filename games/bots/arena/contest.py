"""Play one deal once from each seat."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from games.bots.arena.players import OUTSIDE, OutsideBot, Player, built_in, needs_kernel
from games.bots.arena.records import save_record
from games.bots.warming import warm_up
from games.engine import Move, Rules, apply, new_match, shuffle, view_for
from games.engine.record import result_for


@dataclass(frozen=True, slots=True)
class GameResult:
    """One game, in the order of the contest's seats."""

    heads: tuple[int, ...]
    wins: tuple[float, ...]  # A shared win is split. A team wins together.


GameResults = tuple[GameResult, ...]  # One for each rotation of a deal.


@dataclass(frozen=True, slots=True)
class Contest:
    """Where the rules ask for several deals, each "deal" of the contest is a whole match."""

    seats: tuple[str, ...]
    rules: Rules = field(default_factory=lambda: Rules(deals=1))
    seed: int = 0
    think_ms: float | None = None  # For `expert`; the other levels keep their roll-outs.
    timeout: float = 10
    records: Path | None = None  # The folder that gets each game's record.

    def warm_up(self) -> None:
        if any(map(needs_kernel, self.seats)):
            warm_up()

    @contextmanager
    def seated(self) -> Iterator[list[Player]]:
        self.warm_up()
        with ExitStack() as outsiders:
            players: list[Player] = []
            for seat, kind in enumerate(self.seats):
                if kind.startswith(OUTSIDE):
                    players.append(bot := OutsideBot(f"Seat {seat + 1}", kind, self.timeout))
                    outsiders.callback(bot.close)
                else:
                    players.append(built_in(kind, self.think_ms if kind == "expert" else None))
            yield players

    def play(self, players: Sequence[Player], deal: int) -> GameResults:
        return tuple(self._game(players, deal, rotation) for rotation in range(len(players)))

    def _game(self, players: Sequence[Player], deal: int, rotation: int) -> GameResult:
        count = len(players)
        cards, thoughts = Random(f"{self.seed} {deal}"), Random(f"{self.seed} {deal} {rotation}")
        state = new_match(self.rules, count + self.rules.extra_seats)
        entrants = [(seat - rotation) % count for seat in range(count)]
        moves: list[Move] = []
        while state.phase != "over":
            if state.phase == "deal":
                moves.append(shuffle(state, cards))
            else:
                seat = state.awaited[0]
                player = players[entrants[seat]]
                moves.append(player(view_for(state, seat), thoughts.getrandbits(62)))
            state = apply(state, moves[-1])
            if state.phase in ("deal", "over"):
                for seat, entrant in enumerate(entrants):
                    if isinstance(told := players[entrant], OutsideBot):
                        told.tell_result(result_for(view_for(state, seat)))
        if self.records:
            path = self.records / f"seed-{self.seed}-deal-{deal + 1:04}-game-{rotation + 1}.json"
            save_record(path, self.rules, [(n, self.seats[n]) for n in entrants], moves)
        end = view_for(state, None)
        places = [(entrant + rotation) % count for entrant in range(count)]
        share = 1 if self.rules.coop else 1 / len(end.winners)
        wins = tuple(share * (seat in end.winners) for seat in places)
        return GameResult(tuple(end.totals[seat] for seat in places), wins)
