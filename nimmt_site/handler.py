"""Django's ASGI handler, with a queue and a few lasting threads in place of a thread a request.

A request is one call in one thread. So a form that has begun is finished, whoever hangs up, and
no thread ever waits for the event loop, which may have stopped.
"""

import asyncio
import io
from contextlib import suppress
from typing import Any

from asgiref.sync import ThreadSensitiveContext, sync_to_async
from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.db import connections
from django.http import HttpResponseBase
from django.urls import Resolver404, resolve
from django.utils import timezone

from accounts.repeats.middleware import ARRIVED_AT, AskAgain
from games.runtime import database
from nimmt_site import busy, metrics
from nimmt_site.asgi_types import Receive, Scope, Send
from nimmt_site.queues import NoTurn, RequestQueue

# What must not wait behind pages, or is slow and must not hold them up, by the name of its route.
POST_QUEUES = {
    "table_move": "moves",
    "api:move": "moves",
    "wait_agree": "moves",
    "table_hint": "hints",
    "uploads": "uploads",
    "export_data": "downloads",
    "accounts:forgot": "mail",
    "accounts:signup": "passwords",
    "accounts:login": "passwords",
    "accounts:recover": "passwords",
    "accounts:reset": "passwords",
    "accounts:email": "passwords",
    "accounts:password": "passwords",
    "accounts:recovery_code": "passwords",
    "accounts:second_factor": "passwords",
    "delete_account": "passwords",
}
GET_QUEUES = {"export_records": "downloads", "export_results": "downloads", "own_puzzles": "hints"}
POLLS = {
    "table_frame",
    "home_tables",
    "home_crowd",
    "personal",
    "friend_lists",
    "table_friends",
    "table_programs",
    "review_progress",
    "review_split",
    "daily_verdict",
}
# These go on for as long as their reader stays, so they keep no turn.
ENDLESS = {"api:stream"}

FIRST_PAUSE, LONGEST_PAUSE = 0.05, 1
MOST_SECONDS_BEHIND_MOVES = 0.5


class QueuedHandler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        # Few threads, since each that works takes the interpreter from the tables.
        queues = [
            RequestQueue("moves", at_once=2, spare=2, room=1000),
            RequestQueue("pages", at_once=2, spare=6, room=1000),
            # The C library keeps Argon2's 19 MiB for each thread that has ever hashed.
            RequestQueue("passwords", at_once=2, room=500),
            RequestQueue("hints", at_once=2, room=100),
            RequestQueue("mail", at_once=2, room=100),
            RequestQueue("uploads", at_once=1, room=30),
            RequestQueue("downloads", at_once=1, spare=2, room=100),
        ]
        self.queues = {queue.name: queue for queue in queues}
        self._endless: set[asyncio.Future[Any]] = set()

    def close(self) -> None:
        """Turn away all that has not begun, and end what would not end."""
        for queue in self.queues.values():
            queue.close()
        for gone in self._endless:
            gone.cancel()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        scope = {**scope, ARRIVED_AT: timezone.now()}
        try:
            with await self.read_body(receive) as file:
                body = file.read()
        except RequestAborted:
            return
        route = _route(scope)
        by_route = POST_QUEUES if scope["method"] == "POST" else GET_QUEUES
        queue = self.queues[by_route.get(route, "pages")]
        gone = asyncio.ensure_future(receive())  # Only the hang-up can follow the body.
        pause = FIRST_PAUSE
        try:
            while True:
                async with queue.turn(gone, poll=route in POLLS):
                    if queue.name != "moves":
                        await _let_moves_pass()
                    response = await queue.run(self._respond, scope, body)
                    if response.streaming and route not in ENDLESS:
                        return await self._stream(response, send, gone)
                if response.streaming:
                    self._endless.add(gone)
                    return await self._stream(response, send, gone)
                if not isinstance(response, AskAgain):
                    return await self.send_response(response, send)
                await asyncio.sleep(pause)
                pause = min(2 * pause, LONGEST_PAUSE)
        except NoTurn:
            if gone.done():
                metrics.ABANDONED.labels(queue.name).inc()
                return
            if not queue.closed:
                busy.report(queue.name)
            await self.send_response(busy.answer(scope), send)
        finally:
            self._endless.discard(gone)
            gone.cancel()

    def _respond(self, scope: Scope, body: bytes) -> HttpResponseBase:
        signals.request_started.send(sender=type(self), scope=scope)
        request, refusal = self.create_request(scope, io.BytesIO(body))
        response = self.get_response(request) if request else refusal
        assert response is not None
        if response.streaming:
            signals.request_finished.send(sender=type(self))  # For this thread's connection.
        else:
            response.close()
        return response

    async def _stream(
        self, response: HttpResponseBase, send: Send, gone: asyncio.Future[Any]
    ) -> None:
        """Daphne takes each piece at once, so a slow reader does not prolong the turn."""
        async with ThreadSensitiveContext():
            sending = asyncio.ensure_future(self.send_response(response, send))
            try:
                await asyncio.wait([sending, gone], return_when=asyncio.FIRST_COMPLETED)
                if sending.done():
                    sending.result()
            finally:
                sending.cancel()
                await asyncio.wait([sending])
                await sync_to_async(response.close)()
                await sync_to_async(connections.close_all)()


async def _let_moves_pass() -> None:
    """Queue once behind the sockets' moves, so that pages slow down when the tables lag."""
    with suppress(TimeoutError):
        async with asyncio.timeout(MOST_SECONDS_BEHIND_MOVES):
            await database.write(lambda: None)


def _route(scope: Scope) -> str:
    try:
        return resolve(scope["path"]).view_name
    except Resolver404:
        return ""
