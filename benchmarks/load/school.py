"""A school's lesson: every pupil comes from one address, and the limits are the default ones."""

import asyncio
import time
from collections import Counter

from benchmarks.load import sites
from benchmarks.load.capacity import several
from benchmarks.load.rows import wait_for_the_bots
from benchmarks.load.tables import CLOCK, TURNS_IN_A_DEAL, SiteTable
from tests.support.players import PASSWORD, Refused, Site

PUPILS = 500
SEATS = 5
DEFAULTS = {"NIMMT_THROTTLE_SCALE": "", "NIMMT_MAX_TABLES": ""}


async def school(_options):
    """A table's pupils count as in only if none of them was refused anything."""
    refused = Counter()

    async def group(number):
        try:
            await _lesson(site, number)
        except Refused as refusal:
            refused[str(refusal).partition(":")[0]] += 1
        if (number + 1) % 20 == 0:
            print(
                f"  {(number + 1) * SEATS} pupils: {time.perf_counter() - began:.0f} s", flush=True
            )

    with sites.on_sqlite(**DEFAULTS) as running:
        async with Site(*running.urls) as site:
            await wait_for_the_bots(running, site)
            began = time.perf_counter()
            await several(group, range(PUPILS // SEATS), 10)
            seconds = time.perf_counter() - began
    if refused:
        print(f"  Most often refused: {refused.most_common(3)}")
    got_in = PUPILS - SEATS * refused.total()
    what = f"Pupils of {PUPILS} on one address who are refused nothing"
    yield what, f"{got_in}, in {seconds:.0f} s", f"{PUPILS}", got_in == PUPILS


async def _lesson(site, number):
    pupils = [site.player(f"Pupil {number * SEATS + seat}") for seat in range(SEATS)]
    try:
        for pupil in pupils:
            await _mistype_a_code(pupil)
            await _mistype_a_code(pupil)
        table = SiteTable(await site.table(*pupils, deals=1, clock=CLOCK, hints="on"))
        code, screen = pupils[0].code, site.player("Screen")
        await screen.request("GET", f"/t/{code}/screen/")
        await table.start()
        for pupil in pupils:
            await pupil.post(f"/t/{code}/chat/", text="Hello")
            await pupil.post(f"/t/{code}/hint/", decision=pupil.page.decision)
            await pupil.connect(code)
        await table.play_turns(TURNS_IN_A_DEAL)
        for pupil in pupils:
            await pupil.close()
            await _sign_up_and_log_in_elsewhere(site, pupil)
            await pupil.request("GET", f"/matches/{await latest_match(pupil)}/review/")
    finally:
        await asyncio.gather(*(pupil.close() for pupil in pupils))


async def latest_match(player):
    page = (await player.request("GET", "/matches/")).text
    return page.partition('data-match="')[2].partition('"')[0]


async def _mistype_a_code(pupil):
    try:
        await pupil.post("/join/", code="".join(pupil.random.choices("BCDFGHJK", k=6)))
    except Refused as refusal:
        if not str(refusal).startswith("404"):
            raise


async def _sign_up_and_log_in_elsewhere(site, pupil):
    await pupil.sign_up()
    elsewhere = site.player(pupil.name)
    await elsewhere.post("/accounts/login/", username=pupil.name, password="mistyped")
    answer = await elsewhere.post("/accounts/login/", username=pupil.name, password=PASSWORD)
    assert answer.status_code == 302, "The log-in failed."
