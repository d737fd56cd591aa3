"""The pages of an ended match of one deal, and of twenty."""

import asyncio

from benchmarks.load import sites
from benchmarks.load.rows import wait_for_the_bots
from benchmarks.load.school import latest_match
from benchmarks.load.tables import TURNS_IN_A_DEAL, SiteTable
from tests.support.players import Site

DEALS = (1, 20)
PAGES = {"review page": "review/", "page": "", "replay": "replay/"}
ROUNDS, VISITS = 5, 6
MOST_GROWTH = 2


async def long_review(_options):
    """The two matches take turns, so that both meet the same machine."""
    with sites.on_sqlite() as running:
        async with Site(*running.urls) as site:
            await wait_for_the_bots(running, site)
            matches = [await _reviewed_match(site, deals) for deals in DEALS]
            costs = {name: await _costs(running, matches, page) for name, page in PAGES.items()}
    for name, (short, long) in costs.items():
        what = f"CPU for the {name} of a match of one deal, and of twenty"
        figure = f"{short * 1000:.0f} and {long * 1000:.0f} ms: {long / short:.2f} times"
        yield what, figure, f"< {MOST_GROWTH} times", long / short < MOST_GROWTH


async def _reviewed_match(site, deals):
    table = await SiteTable.open(site, deals=deals)
    await table.play_turns(deals * TURNS_IN_A_DEAL)
    await asyncio.gather(*(player.close() for player in table.players))
    player = table.players[0]
    address = f"/matches/{await latest_match(player)}/"
    while "<progress" in (page := (await player.request("GET", f"{address}review/")).text):
        await asyncio.sleep(1)
    assert 'id="verdict"' in page, "The review failed."
    return player, address


async def _costs(running, matches, page):
    costs = [0] * len(matches)
    for _round in range(ROUNDS):
        for index, (player, address) in enumerate(matches):
            before = running.cpu_seconds()
            for _visit in range(VISITS):
                await player.request("GET", address + page)
            costs[index] += (running.cpu_seconds() - before) / ROUNDS / VISITS
    return costs
