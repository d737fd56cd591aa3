"""Visitors who leave the home page open. Every other one is a guest with a session."""

import asyncio
import json
import re
import time

from websockets.asyncio.client import connect

from benchmarks.load import sites
from benchmarks.load.capacity import several
from benchmarks.load.rows import wait_for_the_bots
from benchmarks.load.scripts import SOCKET_OPTIONS, fetch
from tests.support.players import Site

LISTED_TABLES = 10
RUNNING_MATCHES = 5
QUIET_SECONDS = 45
FIRST_POLL_SECONDS = 3
SECONDS_BETWEEN_CHANGES = 5
MOST_CORES = 0.05
MOST_BYTES = 100_000
TOPIC = re.compile(r'data-topic="([^"]+)"')


async def visitors(_options, crowds=(500, 1000), seconds=QUIET_SECONDS):
    with sites.on_sqlite() as running:
        async with Site(*running.urls) as site:
            await wait_for_the_bots(running, site)
            hosts = [site.player(f"Host {number}") for number in range(LISTED_TABLES)]
            for host in hosts:
                await host.connect(await host.create_table(size=4, visibility="public"))
            await _fill_the_other_lists(site)
            page = (await site.player("").request("GET", "/")).text
            assert hosts[0].code in page
            people = await several(lambda number: _visitor(site, number), range(crowds[-1]))
            empty, before = await _cores(running, seconds / 3), running.resident_bytes()
            print(f"  with nobody there: {empty:.1%} of a core", flush=True)
            stays = []
            for crowd in crowds:
                stays += await several(lambda each: _arrive(each, page), people[len(stays) : crowd])
                await asyncio.sleep(FIRST_POLL_SECONDS)
                cores = await _cores(running, seconds)
                what = f"{crowd:,} visitors idle on the home page"
                figure = f"{cores:.1%} of a core; {empty:.1%} without them"
                yield what, figure, f"≤ {MOST_CORES:.0%}", cores <= MOST_CORES
            each = (running.resident_bytes() - before) / len(stays)
            yield "Memory a visitor", f"{each / 1000:.0f} kB", "≤ 100 kB", each <= MOST_BYTES
            stays.append(asyncio.create_task(_keep_changing(hosts[0])))
            cores = await _cores(running, seconds / 2)
            what = f"{crowd:,} visitors while the list changes every {SECONDS_BETWEEN_CHANGES} s"
            yield what, f"{cores:.1%} of a core", "", True
            for task in stays:
                assert task.cancel(), task.result()
            await asyncio.wait(stays)


async def _fill_the_other_lists(site):
    """Matches to watch, whose players take their time, and a coming event."""
    for number in range(RUNNING_MATCHES):
        (player,) = await site.table(f"Player {number}", bots=["easy"], visibility="public")
        await player.start()
    await site.player("Organiser").post("/tournaments/new/", listed="on")


async def _visitor(site, number):
    visitor = site.player(f"Visitor {number}")
    if number % 2:
        await visitor.post(f"/t/{await visitor.create_table(size=2)}/leave/")
    return visitor


async def _arrive(visitor, page):
    """The task that stays. It polls if the page says nothing of topics, as release 1.0's does."""
    if "data-topic" not in page:
        return asyncio.create_task(_poll(visitor, re.search(r"seen=(\w+)", page)[1]))
    address = f"ws{visitor.url[4:]}/socket/?language=en"
    socket = await connect(address, additional_headers=visitor._headers(), **SOCKET_OPTIONS)
    await socket.recv()
    is_known = any("session" in name for name in visitor.cookies)
    topics = TOPIC.findall(page) + ["me:/"] * is_known
    await socket.send(json.dumps({"type": "subscribe", "topics": topics, "looking": True}))
    return asyncio.create_task(_listen(socket))


async def _listen(socket):
    async with socket:
        while True:
            try:
                await asyncio.wait_for(socket.recv(), QUIET_SECONDS)
            except TimeoutError:
                await socket.send(json.dumps({"type": "ping", "ref": 0}))


async def _poll(visitor, seen):
    await asyncio.sleep(visitor.random.uniform(0, FIRST_POLL_SECONDS))
    while True:
        _status, _wait, text = await fetch(visitor.url, f"/tables/?seen={seen}", visitor._headers())
        if digest := re.search(r"seen=(\w+)", text):
            seen = digest[1]
        await asyncio.sleep(FIRST_POLL_SECONDS)


async def _keep_changing(host):
    while True:
        for verb in ("lock", "unlock"):
            await host.post(f"/t/{host.code}/{verb}/")
            await asyncio.sleep(SECONDS_BETWEEN_CHANGES)


async def _cores(running, seconds):
    before, began = running.cpu_seconds(), time.perf_counter()
    await asyncio.sleep(seconds)
    return (running.cpu_seconds() - before) / (time.perf_counter() - began)
