"""Tables that play a turn when told to, on the site and on the floor."""

import asyncio
import time

from websockets.asyncio.client import connect

SEATS = 4
TURNS_IN_A_DEAL = 10
# Running, so that every turn stores a deadline, but too long to run out between measurements.
CLOCK = 300


class SiteTable:
    """Plays match after match."""

    def __init__(self, players):
        self.players = players

    @classmethod
    async def open(cls, site, people=SEATS, bots=(), deals=1, **form):
        names = [f"Player {seat}" for seat in range(1, people + 1)]
        table = cls(await site.table(*names, bots=bots, deals=deals, clock=CLOCK, **form))
        await table.start()
        return table

    async def start(self):
        await self.players[0].start()
        for player in self.players:
            await player.until(lambda page: page.asked == "card")

    async def turn(self, delays=()):
        """Lock in after these delays, the last at the last. Returns the wait for the reveal."""
        players = self.players
        before = players[0].page.decision
        sent = await _lock_in([_mover(player) for player in players], delays)
        for player in players:
            await player.until(lambda page: page.decision != before)
        wait = max(player.page.left_at[before] for player in players) - sent
        await asyncio.gather(*(_choose_rows(player) for player in players))
        return wait

    async def go_on(self):
        if self.players[0].page.is_over:
            await self.start()

    async def play_turns(self, turns):
        for _turn in range(turns):
            await self.go_on()
            await self.turn()


class FloorTable:
    """The fourth broadcast of a turn stands for the reveal."""

    def __init__(self, sockets):
        self.players = sockets

    @classmethod
    async def open(cls, url, number):
        options = {"ping_interval": None, "compression": None, "proxy": None}
        return cls([await connect(f"{url}/table{number}/", **options) for _seat in range(SEATS)])

    async def turn(self, delays=()):
        revealed = asyncio.gather(*(self._hear_all(socket) for socket in self.players))
        movers = [lambda socket=socket: socket.send('{"card": 55}') for socket in self.players]
        sent = await _lock_in(movers, delays)
        return max(await revealed) - sent

    async def go_on(self):
        pass

    async def _hear_all(self, socket):
        for _pick in range(SEATS):
            await socket.recv()
        return time.perf_counter()


async def _lock_in(movers, delays):
    """When the last was sent. Nobody waits for another's acknowledgement."""
    began, moves = time.perf_counter(), []
    for move, delay in zip(movers, delays or [0] * len(movers), strict=True):
        await asyncio.sleep(began + delay - time.perf_counter())
        sent = time.perf_counter()
        moves.append(asyncio.create_task(move()))
    await asyncio.gather(*moves)
    return sent


def _mover(player):
    async def move():
        assert await player.make(player.page.any_move(player.random)), player.refused

    return move


async def _choose_rows(player):
    while True:
        await player.until(lambda page: page.asked or page.is_over)
        if player.page.asked != "row":
            return
        decision = player.page.decision
        await _mover(player)()
        await player.until(lambda page, answered=decision: page.decision != answered)
