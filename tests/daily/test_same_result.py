"""The same choices give the same result."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from games.bots import warming
from games.daily import views
from games.daily.actions import OPPONENTS, RULES
from games.daily.worker import expert_heads
from games.engine import apply, new_match, view_for
from games.models import DailyDeal, Match
from games.runtime import thinking
from games.tables.log import next_deal
from tests.support import tables
from tests.support.daily import begin
from tests.support.people import client_of
from tests.support.server import wait_until

LEVELS = ("expert", *OPPONENTS)


def run(coroutine):
    """On a thread, since the browser's tests leave a loop running in this one."""
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, coroutine).result()


async def last_position(seed, *, bots_first):
    state = new_match(RULES, len(LEVELS))
    state = apply(state, next_deal(state, seed))
    while state.phase != "over":
        seat = state.awaited[-1 if bots_first else 0]
        view = view_for(state, seat)
        state = apply(state, await thinking.think_repeatably(LEVELS[seat], view, seed))
    return view_for(state, None)


def test_neither_load_nor_a_cold_start_nor_who_picks_first_matters(kernel, monkeypatch):
    idle = run(last_position("seed", bots_first=False))
    monkeypatch.setattr(thinking, "_searches", 10_000)
    monkeypatch.setattr(warming, "_warm", cold := threading.Event())

    async def after_a_start():
        asyncio.get_running_loop().call_later(0.05, cold.set)
        return await last_position("seed", bots_first=True)

    assert run(after_a_start()).turns == idle.turns
    assert run(expert_heads("seed")) == idle.totals[0]


@pytest.mark.django_db
@pytest.mark.parametrize("compiles", [True, False])
def test_a_new_site_says_why_its_bots_do_not_move_yet(client, monkeypatch, compiles):
    monkeypatch.setattr(views, "is_compiling", lambda: compiles)
    assert ("still getting ready" in client.get(f"/t/{begin(client)}/").text) == compiles


def test_whoever_plays_like_the_expert_gets_its_heads_even_across_a_restart(kernel, site):
    code = begin(client_of(tables.person("Ada")))
    seed = DailyDeal.objects.get().seed

    def bots_have_moved():
        view = tables.now(code).view(0)
        return view.is_awaited or view.phase == "over"

    while (view := tables.now(code).view(0)).phase != "over":
        if (view.turn_number, view.phase) == (4, "card"):
            site.stop()
            site.start()
        tables.make(code, run(thinking.think_repeatably("expert", view, seed)))
        wait_until(bots_have_moved, "the bots")
    assert view.turns == run(last_position(seed, bots_first=False)).turns
    wait_until(DailyDeal.objects.filter(expert_heads=view.totals[0]).exists, "the expert's heads")


@pytest.mark.django_db(transaction=True)
def test_pressing_play_on_three_devices_at_once_gives_one_table():
    user, ready = tables.person("Ada"), threading.Barrier(3)

    def press(client):
        try:
            ready.wait()
            return begin(client)
        finally:
            connection.close()

    with ThreadPoolExecutor(3) as pool:
        assert len(set(pool.map(press, [client_of(user) for _device in range(3)]))) == 1
    assert Match.objects.count() == 1
