"""Add tables step by step, until reveals come too late."""

import asyncio
import gc
import math
import time
from dataclasses import dataclass
from random import Random

from benchmarks.load.tables import TURNS_IN_A_DEAL, FloorTable, SiteTable

SECONDS_A_TURN = 5
SLOWEST_P99 = 0.25
OPENED_AT_ONCE = 4


@dataclass
class Step:
    """What was measured at one number of tables. Times are in seconds."""

    tables: int
    seconds: float
    waits: list[float]
    cpu: float
    service_cpu: list[float]
    client_cpu: float
    resident_bytes: int
    bot_effort: float
    wal_bytes: int

    def percentile(self, percent):
        return sorted(self.waits)[math.ceil(len(self.waits) * percent / 100) - 1]

    @property
    def holds(self):
        return self.percentile(99) <= SLOWEST_P99

    def __str__(self):
        turns = len(self.waits)
        wal = f"; {self.wal_bytes / turns / 1000:.0f} kB of WAL a turn" if self.wal_bytes else ""
        services = "".join(f" + {cpu / turns * 1000:.1f}" for cpu in self.service_cpu)
        return (
            f"{self.tables:5} tables, {turns:5} turns: median {self.percentile(50) * 1000:4.0f} ms,"
            f" p99 {self.percentile(99) * 1000:5.0f} ms; CPU a turn {self.cpu / turns * 1000:.1f}"
            f"{services} ms, in the clients {self.client_cpu / turns * 1000:.1f} ms;"
            f" {self.resident_bytes / 1e6:.0f} MB{wal}"
        )


def held(steps):
    """The last step that held, or None."""
    return next((step for step in reversed(steps) if step.holds), None)


def site_tables(site, **options):
    async def open_table(number):
        # A classic match has about forty turns, more than a step. With every fourth table on
        # single deals, and at different turns, matches end as often as on a site long at work.
        table = await SiteTable.open(site, deals="" if number % 4 else 1, **options)
        await table.play_turns(number % TURNS_IN_A_DEAL)
        await table.go_on()
        return table

    return open_table


def floor_tables(running):
    return lambda number: FloorTable.open(running.urls[0], number)


async def climb(running, open_table, sizes, seconds, at_once=OPENED_AT_ONCE):
    """The steps up to the first that fails. Nobody plays while tables are being added."""
    tables, steps = [], []
    for size in sizes:
        tables += await several(open_table, range(len(tables), size), at_once)
        steps.append(await measure(running, tables, seconds))
        print(f"  {steps[-1]}", flush=True)
        if not steps[-1].holds:
            break
    return steps, tables


async def several(make, numbers, at_once=OPENED_AT_ONCE):
    room = asyncio.Semaphore(at_once)

    async def one(number):
        async with room:
            return await make(number)

    return await asyncio.gather(*map(one, numbers))


async def measure(running, tables, seconds):
    random, waits = Random(len(tables)), []

    async def keep_pace(table, reveal_at):
        for _turn in range(max(1, round(seconds / SECONDS_A_TURN))):
            left = max(0, reveal_at - time.perf_counter())
            delays = sorted(random.uniform(0, left) for _player in table.players[1:])
            waits.append(await table.turn([*delays, left]))
            await table.go_on()
            reveal_at += SECONDS_A_TURN

    effort, searches = running.bot_searches()
    wal_bytes = running.wal_bytes()
    gc.collect()
    gc.disable()  # A pause in the clients would count against the server.
    cpu, services, own = running.cpu_seconds(), running.service_cpu_seconds(), time.process_time()
    began = time.perf_counter()
    await asyncio.gather(
        *(keep_pace(table, began + 1 + random.uniform(0, SECONDS_A_TURN)) for table in tables)
    )
    gc.enable()
    more_effort, more_searches = running.bot_searches()
    return Step(
        len(tables),
        time.perf_counter() - began,
        waits,
        running.cpu_seconds() - cpu,
        [now - then for now, then in zip(running.service_cpu_seconds(), services, strict=True)],
        time.process_time() - own,
        running.resident_bytes(),
        (more_effort - effort) / max(1, more_searches - searches),
        running.wal_bytes() - wal_bytes,
    )
