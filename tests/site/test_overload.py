"""More requests than the site can work on: what waits, what goes first, and what is turned away."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager

import httpx
import pytest
from django.core.signals import request_started
from django.db import connections
from django.urls import get_resolver
from django.utils import translation
from prometheus_client import REGISTRY

from accounts.models import Receipt
from games.models import Table
from games.runtime import database
from nimmt_site import busy, handler, queues
from nimmt_site.handler import QueuedHandler
from tests.support.raw_http import status_of
from tests.support.tables import match, now, person, session_cookie

TOKEN = "x" * 32
FORM = {"Cookie": f"csrftoken={TOKEN}", "X-CSRFToken": TOKEN}


class Visit:
    """One request to the handler, which the test can hang up on."""

    def __init__(self, pages, path, method="GET", body=b"", **headers):
        headers |= {"Host": "localhost", "Content-Type": "application/x-www-form-urlencoded"}
        path, _, query = path.partition("?")
        scope = {
            "type": "http",
            "method": method,
            "path": path,
            "query_string": query.encode(),
            "client": ["127.0.0.1", 1],
            "headers": [(key.lower().encode(), value.encode()) for key, value in headers.items()],
        }
        self.incoming, self.sent = asyncio.Queue(), asyncio.Queue()
        self.incoming.put_nowait({"type": "http.request", "body": body})
        self.task = asyncio.create_task(pages(scope, self.incoming.get, self.sent.put))

    async def hang_up(self):
        self.incoming.put_nowait({"type": "http.disconnect"})
        await settle()

    async def answer(self):
        await asyncio.wait_for(self.task, 60)
        start, body = self.sent.get_nowait(), self.sent.get_nowait()
        return httpx.Response(start["status"], headers=start["headers"], content=body["body"])


class Handler(QueuedHandler):
    """A request whose query is `hold` stays in its thread until `let_go` is set."""

    def __init__(self):
        super().__init__()
        self.let_go, self.begun, self.threads = threading.Event(), [], set()

    def on_request(self, scope, **_):
        self.begun.append(scope["path"])
        self.threads.add(threading.current_thread().name)
        if scope["query_string"] == b"hold":
            assert self.let_go.wait(60)

    def _respond(self, *args):
        try:
            return super()._respond(*args)
        finally:
            connections.close_all()

    async def hold(self, path="/rules/", method="GET", count=2, **headers):
        begun = len(self.begun)
        visits = [Visit(self, f"{path}?hold", method, **headers) for _ in range(count)]
        await until(lambda: len(self.begun) == begun + count)
        return visits


@asynccontextmanager
async def handling():
    pages = Handler()
    request_started.connect(pages.on_request)
    try:
        yield pages
    finally:
        pages.let_go.set()
        pages.close()
        await asyncio.gather(
            *asyncio.all_tasks() - {asyncio.current_task()}, return_exceptions=True
        )
        request_started.disconnect(pages.on_request)


async def settle():
    for _ in range(20):
        await asyncio.sleep(0)


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():
            await asyncio.sleep(0.005)


def counted(name, queue="pages"):
    return REGISTRY.get_sample_value(f"nimmt_http_{name}", {"queue": queue}) or 0


@pytest.fixture
def run(transactional_db, monkeypatch):
    """Runs a scenario on a handler of its own, in a thread: Playwright may have this one's loop."""
    monkeypatch.setattr(queues, "SECONDS_UNTIL_STALLED", 600)
    monkeypatch.setattr(queues, "LONGEST_POLL_WAIT", 600)
    monkeypatch.setattr(queues, "SECONDS_UNTIL_STALE", 600)

    async def with_handler(scenario):
        async with handling() as pages:
            return await scenario(pages)

    def run(scenario):
        with ThreadPoolExecutor(1) as thread:
            return thread.submit(asyncio.run, with_handler(scenario)).result()

    return run


def test_every_route_that_is_given_a_queue_exists():
    resolver = get_resolver()
    names = {*resolver.reverse_dict}
    for space, (_prefix, inner) in resolver.namespace_dict.items():
        names |= {f"{space}:{name}" for name in inner.reverse_dict}
    assert {*handler.POST_QUEUES, *handler.GET_QUEUES, *handler.POLLS, *handler.ENDLESS} <= names


def test_a_crowd_is_served_by_a_few_threads_and_each_visitor_in_their_language(run):
    async def scenario(pages):
        languages = ["de", "en", "en"] * 10
        visits = [Visit(pages, "/rules/", **{"Accept-Language": each}) for each in languages]
        assert [(await each.answer()).headers["Content-Language"] for each in visits] == languages
        assert len(pages.threads) <= 8
        assert await pages.queues["pages"].run(translation.get_language) == "en"

    run(scenario)


def test_a_move_passes_the_pages_that_wait(run):
    ada = person("Ada")
    code = match(ada, person("Ben"), hands=[[11, 12], [31, 32]])
    headers = FORM | {"Cookie": f"csrftoken={TOKEN}; {'='.join(session_cookie(ada))}"}
    move = f"move=pick&card=11&decision={now(code).decision}".encode()
    version = now(code).table.version

    async def scenario(pages):
        await pages.hold()
        page = Visit(pages, "/")
        answer = await Visit(pages, f"/t/{code}/move/", "POST", move, **headers).answer()
        assert (answer.status_code, page.task.done()) == (302, False)

    run(scenario)
    assert now(code).table.version == version + 1


@pytest.mark.parametrize(
    "path", ["/accounts/login/", "/accounts/forgot/", "/t/ABCDEF/hint/", "/accounts/export/"]
)
def test_slow_work_holds_up_no_page(run, path):
    async def scenario(pages):
        for _ in range(10):
            Visit(pages, f"{path}?hold", "POST")
        assert (await Visit(pages, "/rules/").answer()).status_code == 200

    run(scenario)


def test_uploads_are_read_one_at_a_time(run):
    async def scenario(pages):
        await pages.hold("/matches/uploads/", "POST", count=1)
        Visit(pages, "/matches/uploads/", "POST")
        await settle()
        assert counted("waiting", "uploads") == 1

    run(scenario)


def test_stalled_requests_make_room_but_for_eight_threads_only(run, monkeypatch):
    monkeypatch.setattr(queues, "SECONDS_UNTIL_STALLED", 0)

    async def scenario(pages):
        await pages.hold(count=7)
        assert (await Visit(pages, "/rules/").answer()).status_code == 200
        await pages.hold(count=1)
        Visit(pages, "/rules/")
        await settle()
        assert counted("waiting") == 1

    run(scenario)


def test_polls_come_last_but_do_come(run):
    async def scenario(_pages):
        queue, order = queues.RequestQueue("test", at_once=1, room=10), []

        async def take(kind):
            async with queue.turn(asyncio.Future(), poll=kind == "poll"):
                order.append(kind)
                await asyncio.sleep(0)

        await asyncio.gather(*map(take, ["page"] + ["poll"] * 3 + ["page"] * 5))
        return order

    assert run(scenario) == ["page"] * 4 + ["poll"] + ["page"] * 2 + ["poll"] * 2


def test_in_a_stale_queue_every_other_turn_goes_to_the_newest(run, monkeypatch):
    monkeypatch.setattr(queues, "SECONDS_UNTIL_STALE", 0)
    queue, order = queues.RequestQueue("test", at_once=1, room=10), []

    async def take(number):
        async with queue.turn(asyncio.Future()):
            order.append(number)
            await asyncio.sleep(0)

    async def scenario(_pages):
        await asyncio.gather(*map(take, range(6)))

    run(scenario)
    assert order == [0, 1, 5, 2, 4, 3]


def test_a_page_lets_the_moves_of_sockets_pass(run, monkeypatch):
    monkeypatch.setattr(handler, "MOST_SECONDS_BEHIND_MOVES", 600)

    async def scenario(pages):
        moves = asyncio.gather(*(database.write(pages.let_go.wait, 60) for _ in range(6)))
        page = Visit(pages, "/rules/")
        await Visit(pages, "/t/ABCDEF/move/", "POST").answer()
        assert pages.begun == ["/t/ABCDEF/move/"]
        pages.let_go.set()
        await moves
        assert (await page.answer()).status_code == 200

    run(scenario)


def test_what_is_given_up_before_its_turn_is_dropped_and_a_begun_form_is_finished(run):
    async def scenario(pages):
        before = counted("abandoned_total")
        begun = await pages.hold("/play/", "POST", count=1, **FORM) + await pages.hold(count=1)
        waiting = [Visit(pages, "/"), Visit(pages, "/tables/new/", "POST", **FORM)]
        await settle()
        for visit in begun + waiting:
            await visit.hang_up()
        assert (counted("abandoned_total"), counted("waiting")) == (before + 2, 0)
        pages.let_go.set()
        await begun[0].task
        assert sorted(pages.begun) == ["/play/", "/rules/"]

    run(scenario)
    assert Table.objects.count() == 1


def test_a_full_queue_turns_people_and_scripts_away_in_their_language(run, caplog, monkeypatch):
    monkeypatch.setattr(busy, "_warned_at", float("-inf"))

    async def scenario(pages):
        before = counted("shed_total")
        await pages.hold()
        waiting = [Visit(pages, "/") for _ in range(1000)]
        page = await Visit(pages, "/", Cookie="django_language=de").answer()
        toast = await Visit(pages, "/play/", "POST", **{"HX-Request": "true"}).answer()
        assert not any(visit.task.done() for visit in waiting)
        assert counted("shed_total") == before + 2
        return page, toast

    page, toast = run(scenario)
    for answer in (page, toast):
        assert (answer.status_code, answer.headers["Retry-After"]) == (503, "5")
        assert "default-src 'self'" in answer.headers["Content-Security-Policy"]
    assert '<html lang="de"' in page.text
    assert (page.headers["Refresh"], toast.headers.get("Refresh")) == ("10", None)
    assert toast.headers["HX-Retarget"] == "#toasts"
    assert "The site is busy just now." in toast.text
    assert caplog.text.count("The site is overloaded") == 1


def test_a_poll_does_not_wait_as_long_as_a_page(run, monkeypatch):
    monkeypatch.setattr(queues, "LONGEST_POLL_WAIT", 0)

    async def scenario(pages):
        await pages.hold()
        page = Visit(pages, "/rules/")
        assert (await Visit(pages, "/t/ABCDEF/frame/").answer()).status_code == 503
        pages.let_go.set()
        assert (await page.answer()).status_code == 200

    run(scenario)


def test_repeats_that_wait_for_the_first_copy_hold_no_thread(run):
    async def play(pages):
        return await Visit(pages, "/play/", "POST", **FORM).answer()

    async def scenario(pages):
        repeats = [Visit(pages, "/play/", "POST", **FORM) for _ in range(10)]
        await settle()
        assert (await Visit(pages, "/rules/").answer()).status_code == 200
        assert not any(visit.task.done() for visit in repeats)

    run(play)
    Receipt.objects.update(answer="")
    run(scenario)
    assert Table.objects.count() == 1


def test_copies_that_came_together_act_once_though_their_turns_do_not_overlap(run):
    async def scenario(pages):
        pages.queues["pages"] = queues.RequestQueue("pages", at_once=1, room=10)
        await pages.hold(count=1)
        copies = [Visit(pages, "/play/", "POST", **FORM) for _ in range(3)]
        await settle()
        pages.let_go.set()
        return {(await visit.answer()).headers["Location"] for visit in copies}

    assert run(scenario) == {f"/t/{Table.objects.get().code}/"}


def test_250_requests_at_once_are_all_served(site):
    async def ask():
        return await asyncio.gather(
            *(status_of(site.url, "/manifest.webmanifest") for _ in range(250))
        )

    with ThreadPoolExecutor(1) as thread:
        assert thread.submit(asyncio.run, ask()).result() == [200] * 250
