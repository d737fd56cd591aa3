"""A tournament: the pairing alone, and a whole evening on one address at the default limits."""

import asyncio
import json
import re
import time
from collections import Counter
from itertools import combinations, islice
from random import Random

from websockets.asyncio.client import connect

from benchmarks.load import sites
from benchmarks.load.capacity import several
from benchmarks.load.rows import wait_for_the_bots
from benchmarks.load.school import DEFAULTS
from benchmarks.load.visitors import SOCKET_OPTIONS, TOPIC
from games.tournaments.pairing import pair, table_sizes
from games.tournaments.standings import Played, standings
from tests.support.players import Site

LIMITS = (2, 10)
ROUNDS = 3
EVENINGS = 10
SECONDS_TO_THINK = (1, 3)
SECONDS_AT_THE_RESULT = 5
LONGEST_ROUND_SECONDS = 600
TABLE = re.compile(r'data-go="/t/(\w+)/"')


async def pairing(_options):
    slowest = max(_evening(500, size, 8, Random(size))[1] for size in (2, 5, 7, 10))
    what = "Pairing 500 entrants: the slowest of 8 Swiss rounds, at 2, 5, 7 and 10 a table"
    yield what, f"{slowest:.2f} s", "< 2 s", slowest < 2
    for count, rounds in [(23, 3), (40, 5), (200, 5)]:
        ours, by_lot = (
            sum(_evening(count, 5, rounds, Random(seed), draw)[0] for seed in range(EVENINGS))
            / EVENINGS
            for draw in (pair, _by_lot)
        )
        what = f"Repeat meetings of {count} entrants in {rounds} Swiss rounds"
        yield what, f"{ours:.1f}; by lot {by_lot:.1f}", "fewer than by lot", ours < by_lot


def _by_lot(entrants, *, size, limits, random, **_wishes):
    queue = iter(random.sample(entrants, len(entrants)))
    return [list(islice(queue, seats)) for seats in table_sizes(len(entrants), size, limits)]


def _evening(count, size, rounds, random, draw=pair):
    """The repeat meetings, and the slowest round's seconds, ranking included."""
    met, short, played, slowest = Counter(), Counter(), [], 0
    apart = {frozenset(random.sample(range(count), 2)) for _block in range(count // 10)}
    wishes = {"size": size, "limits": LIMITS, "met": met, "apart": apart, "short": short}
    for number in range(rounds):
        began = time.perf_counter()
        ranked = standings(range(count), played, by="points", same_cards=False)
        tables = draw([each.entrant for each in ranked], swiss=number > 0, random=random, **wishes)
        slowest = max(slowest, time.perf_counter() - began)
        largest = max(map(len, tables))
        for table in tables:
            met.update(map(frozenset, combinations(table, 2)))
            short.update(table if len(table) < largest else ())
            played.append(Played(number, False, tuple((e, random.randrange(40)) for e in table)))
    return met.total() - len(met), slowest


async def tournament(options):
    """Each phone makes a browser's requests, but for static files. The big screen is on."""
    with sites.on_sqlite(**DEFAULTS) as running:
        async with Site(*running.urls) as site:
            await wait_for_the_bots(running, site)
            organiser = site.player("Organiser")
            created = await organiser.post("/tournaments/new/", round_count=ROUNDS, deals=1)
            home = created.headers["Location"]
            phones = await several(lambda n: _join(site, home, n), range(options.entrants), 10)
            pages, numbers = [f"{home}screen/", home], range(1, ROUNDS + 1)
            async with asyncio.TaskGroup() as tasks:
                watchers = [tasks.create_task(_follow(organiser, page)) for page in pages]
                waits = [await _round(running, organiser, home, phones, n) for n in numbers]
                for watcher in watchers:
                    watcher.cancel()
            lines = (await organiser.request("GET", f"{home}standings.csv")).text.splitlines()

    column = lines[0].split(",").index("rounds_played")
    through = sum(line.split(",")[column] == str(ROUNDS) for line in lines[1:])
    refused = sum(len(phone.refused) + len(phone.put_off) for phone in phones)
    figure = ", ".join(f"{wait:.1f}" for wait in waits)
    what = f"From Start until all of {len(phones)} entrants hold cards, in each round"
    yield what, f"{figure} s", "≤ 5 s", max(waits) <= 5
    what = f"Entrants on one address who play {ROUNDS} rounds to the end"
    figure = f"{through}, with {refused} moves refused"
    yield what, figure, f"{len(phones)}", through == len(phones) and not refused


async def _join(site, home, number):
    phone = site.player(f"Entrant {number}")
    await phone.request("GET", home)
    await phone.post(f"{home}join/", name=phone.name)
    return phone


async def _round(running, organiser, home, phones, number):
    """The seconds until the last phone showed its hand."""
    arrivals = [asyncio.Event() for _phone in phones]
    async with asyncio.timeout(LONGEST_ROUND_SECONDS), asyncio.TaskGroup() as tasks:
        playing = [
            tasks.create_task(_play(running, phone, home, arrived))
            for phone, arrived in zip(phones, arrivals, strict=True)
        ]
        for arrived in arrivals:
            await arrived.wait()
        began, cpu_before = time.perf_counter(), running.cpu_seconds()
        await organiser.post(f"{home}start/", number=number)
        started = time.perf_counter() - began
    dealt_at, cpu = max(task.result() for task in playing)
    print(
        f"  round {number}: Start answered in {started:.1f} s, cards in {dealt_at - began:.1f} s"
        f" ({cpu - cpu_before:.1f} s of CPU), over in {time.perf_counter() - began:.0f} s",
        flush=True,
    )
    return dealt_at - began


async def _play(running, phone, home, arrived):
    """From the tournament's page to the table's result. Returns both clocks at the deal."""
    code = await _follow(phone, home, arrived)
    page = await phone.request("GET", f"/t/{code}/")
    await phone.connect(code)
    await phone.until(lambda shown: shown.hand)
    dealt, answered = (time.perf_counter(), running.cpu_seconds()), None
    await _subscribe(phone.socket, page)
    while move := await phone.next_move(after=answered):
        answered = move["decision"]
        await asyncio.sleep(phone.random.uniform(*SECONDS_TO_THINK))
        await phone.make(move)
    await asyncio.sleep(SECONDS_AT_THE_RESULT)
    await phone.close()
    return dealt


async def _follow(visitor, path, arrived=None):
    """Keep a page open until it names a table to go to."""
    page = await visitor.request("GET", path)
    address = f"ws{visitor.url[4:]}/socket/?language=en"
    async with connect(address, additional_headers=visitor._headers(), **SOCKET_OPTIONS) as socket:
        await socket.recv()
        await _subscribe(socket, page)
        async for frame in socket:
            if arrived:
                arrived.set()
            if table := TABLE.search(frame):
                return table[1]
    raise ConnectionError(f"The site closed the socket of {path}.")


async def _subscribe(socket, page):
    await socket.send(json.dumps({"type": "subscribe", "topics": TOPIC.findall(page.text)}))
