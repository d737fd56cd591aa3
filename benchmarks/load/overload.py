"""More than the site can do: twice its tables with a flood of pages, and a school all at once."""

import asyncio
import gc
import json
import math
import sqlite3
import time
from collections import Counter
from contextlib import closing
from random import Random

import psutil

from benchmarks.load import sites
from benchmarks.load.capacity import SECONDS_A_TURN, SLOWEST_P99, several, site_tables
from benchmarks.load.rows import wait_for_the_bots
from tests.support.players import Site
from tests.support.raw_http import status_of

FLOOD_PAGES_A_SECOND, NORMAL_PAGES_A_SECOND = 100, 2
SECONDS_UNTIL_GIVING_UP = 10
SECONDS_AFTERWARDS = 35
MOST_SECONDS_TO_RECOVER = 15
PUPILS, PUPILS_A_TABLE = 250, 5


async def overload(options):
    """A quarter of the tables, which is half the capacity, play on when the flood has ended."""
    random, reveals, answers, threads = Random(0), [], Counter(), []

    async def play(table, until):
        await asyncio.sleep(random.uniform(0, SECONDS_A_TURN))
        while (began := time.perf_counter()) + SECONDS_A_TURN < until:
            delays = sorted(random.uniform(0, SECONDS_A_TURN) for _player in table.players)
            wait = await table.turn(delays)
            reveals.append((began + delays[-1], wait))
            await table.go_on()
            await asyncio.sleep(began + SECONDS_A_TURN - time.perf_counter())

    async def visit(path):
        try:
            async with asyncio.timeout(SECONDS_UNTIL_GIVING_UP):
                answers[await status_of(running.urls[0], path)] += 1
        except OSError:
            answers["given up"] += 1

    async def ask_for_pages(group):
        due = time.perf_counter()
        while due < end:
            group.create_task(visit(random.choice(["/", "/rules/", "/tables/new/"])))
            due += 1 / (FLOOD_PAGES_A_SECOND if due < calm else NORMAL_PAGES_A_SECOND)
            await asyncio.sleep(due - time.perf_counter())

    async def count_threads():
        while time.perf_counter() < end:
            threads.append(psutil.Process(running.servers[0].process.pid).num_threads())
            await asyncio.sleep(1)

    with sites.on_sqlite() as running:
        async with Site(*running.urls) as site:
            await wait_for_the_bots(running, site)
            tables = await several(site_tables(site), range(options.overload_tables))
            gc.collect()
            gc.freeze()  # A pause in the clients would count against the server.
            calm = time.perf_counter() + options.overload_seconds
            end = calm + SECONDS_AFTERWARDS
            async with asyncio.TaskGroup() as group:
                group.create_task(ask_for_pages(group))
                group.create_task(count_threads())
                for number, table in enumerate(tables):
                    group.create_task(play(table, calm if number % 4 else end))
        lost = _lost_moves(running, [player for table in tables for player in table.players])
    flooded = _p99(wait for at, wait in reveals if at < calm)
    print(f"  In the flood: p99 {flooded:.2f} s, {max(threads)} threads. Pages: {dict(answers)}")
    what = f"{len(tables)} tables and a flood of pages for {options.overload_seconds} s"
    yield f"{what}: acknowledged moves lost", lost, "0", lost == 0
    seconds = _seconds_to_recover(reveals, calm)
    figure = "not at all" if seconds is None else f"after {seconds} s"
    met = seconds is not None and seconds <= MOST_SECONDS_TO_RECOVER
    yield "Reveals at p99 ≤ 250 ms again", figure, f"≤ {MOST_SECONDS_TO_RECOVER} s", met


async def rush(_options):
    """Each pupil opens a table's page and sits down, and none tries a second time."""

    async def sit_down(number):
        page = f"/t/{codes[number // PUPILS_A_TABLE]}/"
        opened = await status_of(running.urls[0], page)
        return opened, await status_of(running.urls[0], f"{page}join/", name=f"Pupil {number}")

    async def open_table(number):
        return await site.player(f"Teacher {number}").create_table(size=PUPILS_A_TABLE + 1)

    with sites.on_sqlite() as running:
        async with Site(*running.urls) as site:
            await wait_for_the_bots(running, site)
            codes = await several(open_table, range(PUPILS // PUPILS_A_TABLE))
            began = time.perf_counter()
            seated = (await asyncio.gather(*map(sit_down, range(PUPILS)))).count((200, 302))
            figure = f"{seated} seated in {time.perf_counter() - began:.0f} s"
    yield f"{PUPILS} pupils open a table and sit down at once", figure, "all", seated == PUPILS


def _p99(waits):
    waits = sorted(waits)
    return waits[math.ceil(len(waits) * 0.99) - 1] if waits else math.inf


def _seconds_to_recover(reveals, calm):
    """The first second from which the next ten seconds hold, and so does all that follows."""
    for second in range(SECONDS_AFTERWARDS - 10):
        later = [(at - calm - second, wait) for at, wait in reveals if at >= calm + second]
        soon = _p99(wait for after, wait in later if after < 10)
        if max(soon, _p99(wait for _after, wait in later)) <= SLOWEST_P99:
            return second
    return None


def _lost_moves(running, players):
    told = Counter(
        (move["decision"], move.get("card") or move["row"] - 1)
        for player in players
        for move in player.stored
    )
    query = "SELECT match_id, decision, data FROM games_loggedmove WHERE source = 'person'"
    with closing(sqlite3.connect(running.servers[0].data / "nimmt.sqlite3")) as database:
        for match, decision, data in database.execute(query):
            move = json.loads(data)
            told[f"{match}.{decision}", move.get("card") or move["row"]] -= 1
    return (+told).total()
