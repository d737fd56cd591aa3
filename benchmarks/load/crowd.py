"""One table before many spectators, each logged in as a guest of their own."""

import asyncio
import statistics
import time

from benchmarks.load import sites
from benchmarks.load.capacity import several
from benchmarks.load.rows import wait_for_the_bots
from benchmarks.load.tables import SEATS, SiteTable
from tests.support.players import Site

SPECTATORS = 300
LINES_SHOWN = 30
SAMPLES = 15
SECONDS_APART = 0.7


async def spectators(_options):
    """From sending until the last spectator has the frame, with the chat at its longest."""
    with sites.on_sqlite() as running:
        async with Site(*running.urls) as site:
            await wait_for_the_bots(running, site)
            table = await SiteTable.open(site, deals=3, spectators="on", chat="free")
            for number in range(LINES_SHOWN):
                await _say(table, number)

            async def watch(number):
                spectator = site.player(f"Spectator {number}")
                await spectator.create_table(size=2)  # which makes them a guest
                await spectator.connect(table.players[0].code)
                return spectator

            crowd = await several(watch, range(SPECTATORS))
            lines = [await _line(table, crowd, number) for number in range(SAMPLES)]
            turns = [await _turn(table, crowd) for _sample in range(SAMPLES)]
    for what, waits, most in [("One chat line", lines, 60), ("One turn", turns, 120)]:
        median = statistics.median(waits) * 1000
        what = f"{what} before {SPECTATORS} logged-in spectators"
        yield what, f"median {median:.0f} ms", f"≤ {most} ms", median <= most


async def _say(table, number):
    speaker = table.players[number % SEATS]
    await speaker.post(f"/t/{speaker.code}/chat/", text=f"Who has the {number + 1}?")


async def _line(table, crowd, number):
    await asyncio.sleep(SECONDS_APART)
    before, sent = crowd[0].page.version, time.perf_counter()
    saying = asyncio.create_task(_say(table, number))
    for spectator in crowd:
        await spectator.until(lambda page: page.version > before)
    wait = time.perf_counter() - sent
    await saying
    return wait


async def _turn(table, crowd):
    await asyncio.sleep(SECONDS_APART)
    before, delays = crowd[0].page.decision, [SECONDS_APART * seat for seat in range(SEATS)]
    last_lock_in = time.perf_counter() + delays[-1]
    await table.turn(delays)
    for spectator in crowd:
        await spectator.until(lambda page: page.decision != before)
    return max(spectator.page.left_at[before] for spectator in crowd) - last_lock_in
