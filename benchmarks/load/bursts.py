"""The memory that a burst of passwords leaves behind, and that a burst of uploads takes."""

import asyncio
import json
from collections import Counter
from random import Random

from benchmarks.load import sites
from benchmarks.load.rows import wait_for_the_bots
from games.engine import Rules
from games.engine.record import MAX_BYTES, write_record
from tests.support.engine import random_match
from tests.support.players import PASSWORD, Site
from tests.support.raw_http import status_of

PEOPLE, MOST_MB_KEPT = 30, 60
UPLOADS, MOST_MB_TAKEN = 20, 100
SECONDS_TO_SETTLE = 3


async def passwords(_options):
    with sites.on_sqlite() as running:
        before = await _at_rest(running)
        for path in ("/accounts/signup/", "/accounts/login/"):
            forms = [{"username": f"Pupil {n}", "password": PASSWORD} for n in range(PEOPLE)]
            await _post_at_once(running, path, forms)
        await asyncio.sleep(SECONDS_TO_SETTLE)
        kept = (running.resident_bytes() - before) / 1e6
    what = f"Memory kept after {PEOPLE} sign-ups and log-ins at once"
    yield what, f"{kept:.0f} MB more", f"≤ {MOST_MB_KEPT} MB", kept <= MOST_MB_KEPT


async def uploads(_options):
    with sites.on_sqlite() as running:
        before = most = await _at_rest(running)
        forms = [{"files": {"file": ("record.json", _largest_record().encode())}}] * UPLOADS
        posting = asyncio.create_task(_post_at_once(running, "/matches/uploads/", forms))
        while not (await asyncio.wait([posting], timeout=0.01))[0]:
            most = max(most, running.resident_bytes())
        posting.result()
    taken = (most - before) / 1e6
    what = f"Most memory during {UPLOADS} uploads of 1 MiB at once"
    yield what, f"{taken:.0f} MB more", f"≤ {MOST_MB_TAKEN} MB", taken <= MOST_MB_TAKEN


async def _at_rest(running):
    async with Site(*running.urls) as site:
        await wait_for_the_bots(running, site)
    await asyncio.sleep(SECONDS_TO_SETTLE)
    return running.resident_bytes()


async def _post_at_once(running, path, forms):
    async def post(form):
        while (status := await status_of(running.urls[0], path, **form)) == 503:
            await asyncio.sleep(1)
        return status

    statuses = await asyncio.gather(*map(post, forms))
    assert set(statuses) == {302}, Counter(statuses)


def _largest_record():
    """Twenty deals of ten seats, filled up with the notes that cost most memory for each byte."""
    rules = Rules(deals=20)
    moves = [move for move, _state in random_match(rules, 10, Random(0))]
    record = write_record(rules, [f"Seat {seat}" for seat in range(10)], moves)
    room = MAX_BYTES - len(json.dumps(record)) - 100
    return json.dumps(record | {"notes": [{}] * (room // 3)}, separators=(",", ":"))
