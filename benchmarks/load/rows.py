"""The measurements. Each prints its steps and yields rows: what, the figure, the target, met."""

import asyncio
import statistics
import time

from benchmarks.load import sites
from benchmarks.load.capacity import climb, floor_tables, held, measure, several, site_tables
from benchmarks.load.tables import SEATS, TURNS_IN_A_DEAL, SiteTable
from tests.support.players import Site

MOST_GROWTH = 1.3
TABLES_FOR_CPU = 100
# Flat: less than the moves of one match would take, if they were kept.
MOST_BYTES_A_MATCH = 2000


async def people(options):
    with sites.on_sqlite() as running:
        async with Site(*running.urls) as site:
            await wait_for_the_bots(running, site)
            idle = await _idle_cpu_a_second(running)
            sizes = [options.tables[0] // 10, *options.tables]
            steps, tables = await climb(running, site_tables(site), sizes, options.seconds)
    frame_bytes = _frame_bytes(tables)
    print(f"The floor, with frames of {frame_bytes} bytes")
    with sites.on_the_floor(frame_bytes) as running:
        floor, _ = await climb(running, floor_tables(running), options.floor, options.seconds)
    count, floor_count = _tables(steps), _tables(floor)
    yield "Tables of four people, on SQLite", _capacity(steps), "≥ 200", count >= 200
    yield "The floor's tables", _capacity(floor), "≤ twice the site's", 2 * count >= floor_count

    few, many = steps[:2]
    costs = [(step.cpu - idle * step.seconds) / len(step.waits) for step in (few, many)]
    yield _growth(f"CPU a turn, at {few.tables} and {many.tables} tables", *costs)
    sockets = (many.tables - few.tables) * SEATS
    each = (many.resident_bytes - few.resident_bytes) / sockets / 1000
    yield "Memory a socket, with its share of the table", f"{each:.0f} kB", "≤ 100 kB", each <= 100


async def turn(options):
    """The site and the floor take turns, so that both meet the same machine."""
    with sites.on_sqlite() as running:
        async with Site(*running.urls) as site:
            await wait_for_the_bots(running, site)
            _steps, tables = await climb(running, site_tables(site), [TABLES_FOR_CPU], 10)
            with sites.on_the_floor(_frame_bytes(tables)) as floor:
                bare = await several(floor_tables(floor), range(TABLES_FOR_CPU))
                costs = [0, 0]
                for index, each in [(0, (floor, bare)), (1, (running, tables))] * 2:
                    step = await measure(*each, options.seconds)
                    print(f"  {step}", flush=True)
                    costs[index] += step.cpu / len(step.waits) / 2
    yield _growth(f"CPU a turn at {TABLES_FOR_CPU} tables, the floor's and the site's", *costs)


async def bots(options):
    with sites.on_sqlite() as running:
        async with Site(*running.urls) as site:
            await wait_for_the_bots(running, site)
            open_table = site_tables(site, people=1, bots=["hard"] * 3)
            steps, _ = await climb(running, open_table, options.bot_tables, options.seconds, 32)
    figure = _capacity(steps)
    if step := held(steps):
        figure += f"; bots think {step.bot_effort:.0%} of their usual"
    yield "Tables of one person and three `hard` bots", figure, "≥ 100", _tables(steps) >= 100


async def postgres(options):
    with sites.on_postgres(processes=2) as running:
        async with Site(*running.urls) as site:
            await wait_for_the_bots(running, site)
            steps, _ = await climb(
                running, site_tables(site), options.postgres_tables, options.seconds
            )
    yield "Tables of four people, two processes on PostgreSQL", _capacity(steps), "", True


async def idle(_options):
    with sites.on_sqlite() as running:
        async with Site(*running.urls) as site:
            await wait_for_the_bots(running, site)
            table = await SiteTable.open(site, people=10, deals=5)
            delays = [0.02 * seat for seat in range(9)] + [0.3]
            waits = [await table.turn(delays) for _turn in range(5 * TURNS_IN_A_DEAL)]
    median = statistics.median(waits) * 1000
    what = "Last lock-in to reveal on an idle site, ten seats"
    yield what, f"median {median:.0f} ms", "≤ 25 ms", median <= 25


async def long_match(_options):
    """A pair of tables at the two deals takes turns, so that both meet the same machine."""
    with sites.on_sqlite() as running:
        async with Site(*running.urls) as site:
            await wait_for_the_bots(running, site)
            old = await several(lambda _: SiteTable.open(site, deals=20), range(6))
            await asyncio.gather(*(table.play_turns(19 * TURNS_IN_A_DEAL) for table in old))
            new = await several(lambda _: SiteTable.open(site, deals=20), range(6))
            costs = [0, 0]
            turns = TURNS_IN_A_DEAL - 1  # The last would end only the old match.
            for pair in zip(new, old, strict=True):
                for index, table in enumerate(pair):
                    before = running.cpu_seconds()
                    for _turn in range(turns):
                        await table.turn([0.02 * seat for seat in range(SEATS)])
                    costs[index] += (running.cpu_seconds() - before) / turns / len(new)
    yield _growth("CPU a turn, in the first and the twentieth deal", *costs)


async def memory(options):
    """Each match has a new table and new guests. The first fifth warms the caches."""

    async def match(_number):
        table = await SiteTable.open(site, people=2)
        await table.play_turns(TURNS_IN_A_DEAL)
        await asyncio.gather(*(player.close() for player in table.players))

    fifth, sizes = options.matches // 5, []
    with sites.on_sqlite() as running:
        async with Site(*running.urls) as site:
            await wait_for_the_bots(running, site)
            for part in range(1, 7):
                await several(match, range(fifth))
                sizes.append(running.resident_bytes())
                print(f"  {part * fifth:5} matches: {sizes[-1] / 1e6:.1f} MB", flush=True)
    flat = (sizes[-1] - sizes[0]) / options.matches <= MOST_BYTES_A_MATCH
    figure = f"{sizes[0] / 1e6:.1f} MB, then {sizes[-1] / 1e6:.1f} MB"
    yield f"Memory before and after {options.matches:,} matches", figure, "flat", flat


async def wait_for_the_bots(running, site):
    """A process loads the bots' kernel after its start, which must not fall into a measurement."""
    while running.bot_searches()[0] == 0:
        table = await SiteTable.open(site, people=1, bots=["hard"])
        await table.play_turns(TURNS_IN_A_DEAL)
        await table.players[0].close()


async def _idle_cpu_a_second(running, seconds=5):
    before, began = running.cpu_seconds(), time.perf_counter()
    await asyncio.sleep(seconds)
    return (running.cpu_seconds() - before) / (time.perf_counter() - began)


def _frame_bytes(tables):
    pages = [player.page for table in tables for player in table.players]
    return sum(page.bytes for page in pages) // sum(page.frames for page in pages)


def _tables(steps):
    return step.tables if (step := held(steps)) else 0


def _capacity(steps):
    if not (step := held(steps)):
        return f"fewer than {steps[0].tables}"
    limit = "no more were tried" if step is steps[-1] else f"not {steps[-1].tables}"
    return f"{step.tables} (p99 {step.percentile(99) * 1000:.0f} ms; {limit})"


def _growth(what, first, later):
    figure = f"{first * 1000:.1f} and {later * 1000:.1f} ms: {later / first:.2f} times"
    return what, figure, f"≤ {MOST_GROWTH} times", later / first <= MOST_GROWTH
