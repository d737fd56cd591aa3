"""Two web processes and a worker, on PostgreSQL and Redis. Only the worker plays bots."""

import asyncio

import pytest
import redis

from benchmarks.faults.cluster import several_processes
from tests.support.players import Site
from tests.support.server import wait_until

pytestmark = [pytest.mark.postgres, pytest.mark.redis]


@pytest.fixture(scope="module")
def cluster():
    with several_processes(bots_in_web=("off", "off")) as running:
        yield running


def at_a_table(cluster, story, **options):
    """Start a match of Ada and Ben, who are on different processes. Returns its log."""

    async def tell():
        async with asyncio.timeout(120), Site(*(each.url for each in cluster.servers)) as site:
            ada, ben = await site.table("Ada", "Ben", deals=1, **options)
            assert ada.url != ben.url
            await ada.start()
            await story(ada, ben)
            return ada.page.decision.partition(".")[0]

    match = asyncio.run(tell())
    return cluster.sql(
        "SELECT decision, data::json ->> 'seat', source, kind FROM games_loggedmove"
        f" WHERE match_id = {match} AND source != 'dealer' ORDER BY sequence"
    )


def test_a_match_across_processes_has_each_move_once(cluster):
    async def story(ada, ben):
        move = await ada.next_move()
        await ada.make(move)
        cluster.sql("UPDATE games_table SET deadline = now(), version = version + 1")
        await ben.until(lambda page: page.decision not in ("", move["decision"]))
        await asyncio.gather(ada.play(), ben.play())

    log = at_a_table(cluster, story, bots=["easy", "medium"], clock=300)
    assert len({(decision, seat) for decision, seat, *_ in log}) == len(log)
    assert [kind for *_, kind in log].count("pick") == 40
    by_clock = {(decision, seat) for decision, seat, source, _ in log if source == "timeout"}
    assert (log[0][0], "1") in by_clock
    assert {decision for decision, _ in by_clock} == {log[0][0]}
    assert {source for decision, seat, source, _ in log if seat > "1" and decision > 1} == {"bot"}


def test_a_move_is_turned_down_while_the_database_is_down_and_stored_once_after(cluster):
    async def story(ada, _ben):
        move = await ada.next_move()
        cluster.postgres.kill()
        making = asyncio.create_task(ada.make(move))
        while not ada.put_off:
            await asyncio.sleep(0.05)
        assert "cannot store anything right now" in ada.put_off[0]
        assert ada.stored == []
        await asyncio.to_thread(cluster.postgres.start)
        assert await making

    assert [entry[1:] for entry in at_a_table(cluster, story)] == [("0", "person", "pick")]


def test_play_goes_on_without_redis_and_both_processes_return_to_it(cluster):
    async def story(ada, ben):
        cluster.redis.kill()
        moves = [await player.next_move() for player in (ada, ben)]
        assert await ada.make(moves[0]) and await ben.make(moves[1])
        await ada.until(lambda page: page.decision != moves[0]["decision"])
        await asyncio.to_thread(cluster.redis.start)
        with redis.Redis.from_url(cluster.redis.url) as client:
            group = f"nimmt__group__table.{ada.code}"
            await asyncio.to_thread(wait_until, lambda: client.pubsub_numsub(group)[0][1] == 2)

    assert len(at_a_table(cluster, story)) == 2
