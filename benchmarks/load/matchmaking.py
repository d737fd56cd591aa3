"""A crowd of strangers on one address presses Play people together, at the default limits."""

import asyncio
import json
import re
import time
from collections import Counter

from websockets.asyncio.client import connect

from benchmarks.load import sites
from benchmarks.load.capacity import several
from benchmarks.load.rows import wait_for_the_bots
from benchmarks.load.school import DEFAULTS
from benchmarks.load.scripts import SOCKET_OPTIONS
from benchmarks.load.visitors import TOPIC
from tests.support.players import Site

MOST_SECONDS = 15
GIVE_UP_SECONDS = 90
TABLE = re.compile(r'href="/t/(\w+)/" data-wait-table')


async def play_people(options):
    """Each makes a browser's requests, but for static files."""
    with sites.on_sqlite(**DEFAULTS) as running:
        async with Site(*running.urls) as site:
            await wait_for_the_bots(running, site)
            crowd = [site.player(f"Visitor {number}") for number in range(options.waiting)]
            await several(lambda visitor: visitor.request("GET", "/"), crowd)
            began, cpu_before = time.perf_counter(), running.cpu_seconds()
            plays = [asyncio.create_task(_play(running, visitor)) for visitor in crowd]
            done, late = await asyncio.wait(plays, timeout=GIVE_UP_SECONDS)
            for play in late:
                play.cancel()
            times = [play.result() for play in done]
    *moments, cpu = map(max, zip(*times, strict=True))
    waiting, seated, dealt = (moment - began for moment in moments)
    sizes = Counter(Counter(visitor.code for visitor in crowd if visitor.code).values())
    print(f"  all waiting in {waiting:.1f} s; tables by their people: {dict(sizes)}", flush=True)
    what = f"From {len(crowd)} pressing Play people until all are seated"
    figure = f"{seated:.1f} s ({cpu - cpu_before:.1f} s of CPU); all hold cards in {dealt:.1f} s"
    figure += f"; {len(late)} not seated" * bool(late)
    yield what, figure, f"≤ {MOST_SECONDS} s", seated <= MOST_SECONDS and not late


async def _play(running, visitor):
    """When they began to wait, heard of their seat, and held cards; the CPU time at the seat."""
    await visitor.post("/play/people/")
    page = await visitor.request("GET", "/")
    waiting = time.perf_counter()
    code = await _wait(visitor, page.text)
    seated, cpu = time.perf_counter(), running.cpu_seconds()
    await visitor.request("GET", f"/t/{code}/")
    await visitor.connect(code)
    await visitor.until(lambda shown: shown.hand)
    return waiting, seated, time.perf_counter(), cpu


async def _wait(visitor, page):
    address = f"ws{visitor.url[4:]}/socket/?language=en"
    async with connect(address, additional_headers=visitor._headers(), **SOCKET_OPTIONS) as socket:
        await socket.recv()
        wish = {"type": "subscribe", "topics": TOPIC.findall(page), "looking": True}
        await socket.send(json.dumps(wish))
        async for frame in socket:
            if table := TABLE.search(frame):
                return table[1]
            if "data-wait-agree" in frame:
                await visitor.post("/play/people/agree/", by_itself="on")
    raise ConnectionError("The site closed the socket.")
