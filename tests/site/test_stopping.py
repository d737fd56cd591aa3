"""SIGTERM ends the server, whatever it is doing."""

import asyncio
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import httpx

from games.runtime.tasks import Tasks
from tests.support.server import ROOT, Server, migrated, site_environment, wait_until

GAVE_UP = "Stopped without waiting any longer"


def test_it_stops_while_pages_are_asked_for_over_connections_that_are_kept_alive(tmp_path):
    statuses = []

    def keep_asking():
        with httpx.Client() as client, suppress(httpx.TransportError):
            while True:
                statuses.append(client.get(f"{server.url}/rules/").status_code)

    with ThreadPoolExecutor(8) as visitors, Server(migrated(tmp_path)) as server:
        for _ in range(8):
            visitors.submit(keep_asking)
        wait_until(lambda: len(statuses) > 20)
        assert server.stop() == 0
    assert set(statuses) <= {200, 503}
    assert server.log.endswith("Stop it with Ctrl+C.\nNimmt has stopped.\n")


def test_it_stops_while_a_thread_waits_for_a_locked_database(tmp_path):
    token, data = "x" * 32, migrated(tmp_path)
    with Server(data) as server, closing(sqlite3.connect(data / "nimmt.sqlite3")) as other:
        other.execute("BEGIN IMMEDIATE")
        with suppress(httpx.ReadTimeout):
            headers = {"Cookie": f"csrftoken={token}", "X-CSRFToken": token}
            httpx.post(f"{server.url}/play/", headers=headers, timeout=1)
        assert httpx.get(f"{server.url}/rules/", timeout=20).status_code == 200
        assert server.stop() == 0
    assert "nimmt-pages" in server.log.partition(GAVE_UP)[2]


def test_a_task_that_swallows_its_cancellation_still_ends():
    async def step():
        if not swallowed:
            with suppress(asyncio.CancelledError):
                await asyncio.Future()
            swallowed.append(True)

    async def start_and_stop():
        tasks.repeat(0, step)
        await asyncio.sleep(0)
        await asyncio.wait_for(tasks.cancel(), 30)

    tasks, swallowed = Tasks(), []
    asyncio.run(start_and_stop())
    assert (swallowed, len(tasks)) == ([True], 0)


LATE_WRITE = """
import time, django
from concurrent.futures import ThreadPoolExecutor
django.setup()
from games.live.announcer import announce_table
writer = ThreadPoolExecutor(1)
writer.submit(time.sleep, 0.5)
writer.submit(announce_table, "BCDFGH", 1).add_done_callback(lambda done: print(done.exception()))
"""


def test_a_write_that_commits_while_the_process_exits_is_no_error(tmp_path, redis):
    environment = site_environment(tmp_path, REDIS_URL=redis.url)
    command = [sys.executable, "-c", LATE_WRITE]
    done = subprocess.run(command, env=environment, cwd=ROOT, capture_output=True, text=True)
    assert done.stdout == "None\n", done.stderr
