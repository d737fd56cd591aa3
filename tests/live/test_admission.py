"""Letting sockets and polls in."""

import asyncio
import threading

import pytest
from asgiref.sync import async_to_sync
from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.errors import TooFast
from accounts.models import Sanction, User
from games import consumers
from games.live import admission, views
from games.live.logins import user_of_session
from games.tables import cover
from tests.support import tables
from tests.support.tables import now, people

pytestmark = pytest.mark.django_db(transaction=True)


def test_a_session_names_its_user_only_while_its_login_holds():
    users = people(5)
    keys = [tables.session_cookie(user)[1] for user in users]
    Session.objects.filter(pk=keys[1]).update(expire_date=timezone.now())
    User.objects.filter(pk=users[2].pk).update(password="another")
    User.objects.filter(pk=users[3].pk).update(is_active=False)
    users[4].delete()
    assert vars(user_of_session(keys[0])).keys() >= {"name", "is_guest", "last_seen"}
    found = [user_of_session(key).pk for key in (*keys, None, "", "\0", "x" * 32)]
    assert found == [users[0].pk, *[None] * 8]


def test_a_ban_that_has_run_out_shuts_nobody_out():
    (ada,) = people(1)
    client, address = tables.client_of(ada), f"/t/{tables.lobby(ada)}/frame/"
    Sanction.objects.create(user=ada, kind=Sanction.Kind.BAN)
    assert client.get(address).status_code == 403
    Sanction.objects.update(ends_at=timezone.now())
    assert client.get(address).status_code == 200


def test_a_player_who_returns_from_an_outage_costs_a_few_reads():
    ada, ben = people(2)
    code = tables.match(ada, ben, clock=15)
    cover.keep_time(after_outage=True)
    client, version = tables.client_of(ada), now(code).table.version
    socket = consumers.TableConsumer()
    socket.scope = {
        "cookies": dict([tables.session_cookie(ada)]),
        "url_route": {"kwargs": {"code": code}},
    }
    with CaptureQueriesContext(connection) as queries:
        _snapshot, viewer, is_noted = socket._admit(screen=False)
        assert client.get(f"/t/{code}/frame/", {"version": version}).status_code == 204
    assert (viewer.user_id, is_noted) == (ada.pk, True)
    assert [query["sql"].split()[0] for query in queries] == ["SELECT"] * 12


def test_only_a_page_that_knows_its_sockets_are_blocked_is_logged(client, caplog, monkeypatch):
    monkeypatch.setattr(views, "polling_warning", views.PollingWarning())
    monkeypatch.setattr(views.logger, "handlers", [caplog.handler])
    address = f"/t/{tables.lobby(*people(1))}/frame/"
    assert client.get(address, {"socket": "failed"}).status_code == 200
    assert "proxy" not in caplog.text
    client.get(address, {"socket": "blocked"})
    assert "proxy" in caplog.text


def test_while_sockets_queue_only_a_page_without_one_is_drawn_for(monkeypatch):
    ada, ben = people(2)
    code = tables.match(ada, ben, hands=[[11, 12], [31, 32]])
    client, move = tables.client_of(ada), {"decision": str(now(code).decision), "move": "pick"}
    monkeypatch.setattr(admission, "waiting_at_tables", set(range(admission.CROWD)))
    answers = [
        client.post(f"/t/{code}/move/", move | {"card": 11}, headers={"HX-Request": "true"}),
        client.get(f"/t/{code}/frame/"),
        client.get(f"/t/{code}/frame/", {"socket": "blocked"}),
    ]
    assert [answer.status_code for answer in answers] == [204, 204, 200]
    assert now(code).state.awaited == (1,)


def test_one_user_s_sockets_do_not_use_up_the_address(monkeypatch):
    monkeypatch.setattr(settings, "THROTTLE_SCALE", 1)
    limit = admission.SocketLimit()
    for _ in range(admission.PER_USER):
        limit.spend(1, "192.0.2.1")
    with pytest.raises(TooFast):
        limit.spend(1, "192.0.2.1")
    for _ in range(admission.PER_ADDRESS - admission.PER_USER):
        limit.spend(None, "192.0.2.1")
    with pytest.raises(TooFast):
        limit.spend(2, "192.0.2.1")
    limit.spend(2, "192.0.2.2")


def test_sockets_enter_in_turn_and_those_that_left_cost_nothing(monkeypatch):
    entered, door = [], threading.Event()

    class Page(consumers.PageConsumer):
        entrance, waiting = asyncio.Semaphore(1), set()

        async def enter(self, query):
            entered.append(query["page"])
            await asyncio.to_thread(door.wait)

    async def nothing(**_):
        pass

    async def crowd():
        inboxes, sent = [asyncio.Queue() for _ in range(4)], [asyncio.Queue() for _ in range(4)]
        tasks = []
        for number, inbox in enumerate(inboxes):
            inbox.put_nowait({"type": "websocket.connect"})
            scope = {"query_string": b"page=%d" % number}
            tasks.append(asyncio.create_task(Page()(scope, inbox.get, sent[number].put)))
        await sent[3].get()
        turned_away, at_once = await sent[3].get(), list(entered)
        inboxes[1].put_nowait({"type": "websocket.disconnect"})
        door.set()
        while Page.waiting:
            await asyncio.sleep(0.01)
        for task in tasks:
            task.cancel()
        return turned_away["code"], at_once

    monkeypatch.setattr(consumers.lifecycle, "start", nothing)
    monkeypatch.setattr(consumers, "MOST_WAITING", 3)
    assert async_to_sync(crowd)() == (consumers.BUSY, ["0"])
    assert entered == ["0", "2"]
