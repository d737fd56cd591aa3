"""What can go wrong for a club: a full disk, a stop, a client that does not read."""

import asyncio
import resource
import socket

import httpx
import pytest

from benchmarks.faults.cluster import one_process
from tests.support.players import Player, Site
from tests.support.server import wait_until

NO_LIMIT = resource.RLIM_INFINITY


@pytest.fixture(scope="module")
def cluster():
    with one_process() as running:
        yield running


def at_a_table(cluster, story, **options):
    async def tell():
        async with asyncio.timeout(120), Site(cluster.servers[0].url) as site:
            ada, ben = await site.table("Ada", "Ben", deals=1, **options)
            await ada.start()
            await story(ada, ben)

    asyncio.run(tell())


def moves_at(cluster, code):
    """The match's step, and the source of each move in its log."""
    return cluster.sql(
        "SELECT step, source FROM games_table t JOIN games_match m ON m.id = t.match_id"
        f" JOIN games_loggedmove l ON l.match_id = m.id WHERE code = '{code}' ORDER BY sequence"
    )


def test_a_full_disk_turns_a_move_down_whole_and_times_nobody_out(cluster):
    server = cluster.servers[0].process.pid

    async def story(ada, _ben):
        move = await ada.next_move()
        resource.prlimit(server, resource.RLIMIT_FSIZE, (1, NO_LIMIT))
        try:
            making = asyncio.create_task(ada.make(move))
            await asyncio.to_thread(wait_until, lambda: ada.put_off)
            assert "cannot store anything right now" in ada.put_off[0]
            assert moves_at(cluster, ada.code) == [(1, "dealer")]
            health = httpx.get(f"{cluster.servers[0].url}/healthz")
            assert (health.status_code, health.json()["database"]) == (503, "down")
            cluster.sql(f"UPDATE games_table SET deadline = datetime() WHERE code = '{ada.code}'")
        finally:
            resource.prlimit(server, resource.RLIMIT_FSIZE, (NO_LIMIT, NO_LIMIT))
        assert await making
        clock_runs = (
            f"SELECT 1 FROM games_table WHERE code = '{ada.code}' AND deadline > datetime()"
        )
        await asyncio.to_thread(wait_until, lambda: cluster.sql(clock_runs))
        assert moves_at(cluster, ada.code) == [(2, "dealer"), (2, "person")]

    at_a_table(cluster, story, clock=300)


def test_a_client_that_does_not_read_is_dropped_and_holds_up_nobody(cluster):
    async def story(ada, ben):
        # The whole chat in every frame fills the buffers sooner.
        ben.socket_address = lambda: Player.socket_address(ben).removesuffix("&lines=new")
        await ben.connect(ben.code)
        transport = ben.socket.transport
        transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        transport.pause_reading()
        said = 0
        while "Dropped a socket" not in cluster.servers[0].log:
            said, heard = said + 1, ada.page.version
            await ada.post(f"/t/{ada.code}/chat/", text=f"{said} " + '"' * 190)
            await ada.until(lambda page, before=heard: page.version > before)
        transport.abort()
        await asyncio.gather(ada.play(), ben.play())

    at_a_table(cluster, story)


def test_sigterm_in_mid_play_ends_cleanly_and_loses_no_move(cluster):
    (server,) = cluster.servers

    async def story(ada, ben):
        logged = len(server.log)
        playing = asyncio.gather(ada.play(), ben.play())
        await ada.until(lambda _page: len(ada.stored) >= 2)
        assert await asyncio.to_thread(server.stop) == 0
        assert server.log[logged:] == "Nimmt has stopped.\n"
        await asyncio.to_thread(server.start)
        await playing
        sources = [source for _step, source in moves_at(cluster, ada.code)]
        assert sources == ["dealer"] + ["person"] * len(ada.stored + ben.stored)

    at_a_table(cluster, story)
