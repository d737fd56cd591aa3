"""The tables that play through the faults, match after match."""

import asyncio
from contextlib import suppress

from tests.support.players import Refused

CLOCK = 15
DAWDLES = 0.25


class Games:
    """Rated tables of people, rated tables with bots, and tables where a person dawdles."""

    def __init__(self, cluster, site):
        self.cluster, self.site = cluster, site
        self.tables, self.dawdlers = [], set()
        self.others = []  # the players of `features`
        self.last_match = False
        self.matches = set()
        self.left_to_the_clock = set()

    @property
    def players(self):
        return [player for table in self.tables for player in table] + self.others

    async def open(self, count):
        for number in range(count):
            kind = number % 3
            names = [f"Seat{seat}Table{number}" for seat in range((4, 2, 1)[kind])]
            players = [await self.site.player(name).sign_up() for name in names]
            bots = ((), ("easy", "hard"), ("easy", "medium"))[kind]
            options = {"deals": 1, "clock": CLOCK, "rated": "on"}
            self.tables.append(await self.site.table(*players, bots=bots, **options))
            if kind == 2:
                self.dawdlers.update(players)

    async def play(self):
        await asyncio.gather(*map(self._play_at, self.tables))

    async def _play_at(self, players):
        while True:
            await self.start(players)
            await asyncio.gather(*map(self.play_match, players))
            if self.last_match:
                return

    async def start(self, players):
        """A rated match needs everyone there, and a rematch everyone's word."""
        host = players[0]
        while host.page.is_over or not host.page.decision:
            for player in players if host.page.is_over else [host]:
                with suppress(Refused):
                    await player.post(
                        f"/t/{host.code}/{'rematch' if host.page.decision else 'start'}/"
                    )
            await asyncio.sleep(0.25)

    def note_match(self, player):
        self.matches.add(int(player.page.decision.partition(".")[0]))

    async def play_match(self, player):
        await player.until(lambda page: page.decision and not page.is_over)
        self.note_match(player)
        answered, dawdled = None, False
        while move := await player.next_move(after=answered):
            answered = move["decision"]
            # Twice in a row, and a bot would take the seat.
            dawdled = player in self.dawdlers and not dawdled and player.random.random() < DAWDLES
            if dawdled:
                await self._leave_to_the_clock(player, answered)
            else:
                await asyncio.sleep(0 if self.last_match else player.random.uniform(0, 0.6))
                await player.make(move)

    async def _leave_to_the_clock(self, player, decision):
        """Wind the clock forward, rather than wait for it, and let every process race to it."""
        self.left_to_the_clock.add((player.name, decision))
        while player.page.decision == decision and not player.page.is_over:
            wind = (
                "UPDATE games_table SET deadline = '2000-01-01 00:00:00', version = version + 1"
                f" WHERE code = '{player.code}' AND version = {player.page.version}"
            )
            await self.cluster.meddle(wind)
            await asyncio.sleep(0.6)
