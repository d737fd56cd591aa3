"""The server is killed under tables that play against the shortest clock, and started again."""

import asyncio
import sqlite3
import time
from contextlib import closing
from itertools import count

from benchmarks.load import sites
from benchmarks.load.capacity import SECONDS_A_TURN, several
from benchmarks.load.scripts import FirstScript, TodaysScript
from benchmarks.load.tables import SEATS
from tests.support.players import Site

CLOCK = 15
SECONDS_DOWN = 5
MOST_SECONDS = 20
GIVE_UP_SECONDS = 90
# Past every clock that the outage touched, so that one which was to run out has.
WATCHED_SECONDS = 45


async def restart(_options, tables=100):
    for name, script in (("today's", TodaysScript), ("1.0's", FirstScript)):
        live, seconds, timeouts, blamed = await _crash(script, tables)
        pages = tables * SEATS
        figure = f"{live} of {pages} after {seconds:.1f} s; {timeouts} timed out"
        figure += "; the log blames a proxy" * blamed
        met = live == pages and seconds <= MOST_SECONDS and not timeouts and not blamed
        what = f"Pages live again after a kill at {tables} tables, with {name} script"
        yield what, figure, f"All within {MOST_SECONDS} s, and nobody timed out", met


async def _crash(script, tables):
    with sites.on_sqlite() as running:
        (server,) = running.servers
        async with Site(*running.urls) as site:
            numbers = count()

            def lobby(_number):
                people = [script(site, f"Player {seat}", next(numbers)) for seat in range(SEATS)]
                return site.table(*people, deals=20, clock=CLOCK)

            lobbies = await several(lobby, range(tables))
            players = [player for table in lobbies for player in table]
            playing = [asyncio.create_task(_play(player)) for player in players]
            await several(lambda table: table[0].start(), lobbies)
            await asyncio.sleep(2 * SECONDS_A_TURN)

            server.kill()
            earlier = _timeouts(server)
            await asyncio.sleep(SECONDS_DOWN)
            await asyncio.to_thread(server.start)
            began, cpu = time.perf_counter(), running.cpu_seconds()
            asked = sum(player.requests for player in players)
            live = seconds = 0
            while live < len(players) and seconds < GIVE_UP_SECONDS:
                await asyncio.sleep(0.1)
                live = sum(bool(player.socket) for player in players)
                seconds = time.perf_counter() - began
            asked = sum(player.requests for player in players) - asked
            cpu = running.cpu_seconds() - cpu
            print(f"  {live} live after {seconds:.1f} s, {cpu:.1f} s of CPU and {asked} requests")
            await asyncio.sleep(WATCHED_SECONDS - seconds)
            for task in playing:
                assert task.cancel(), task.result()
            return live, seconds, _timeouts(server) - earlier, "A proxy in front" in server.log


async def _play(player):
    answered = None
    while move := await player.next_move(after=answered):
        answered = move["decision"]
        await asyncio.sleep(player.random.uniform(1, SECONDS_A_TURN))
        await player.make(move)


def _timeouts(server):
    with closing(sqlite3.connect(server.data / "nimmt.sqlite3")) as database:
        query = "SELECT COUNT(*) FROM games_loggedmove WHERE source = 'timeout'"
        return database.execute(query).fetchone()[0]
