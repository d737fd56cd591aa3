"""A page's one socket. Topics go out; at a table frames do too, and moves come in."""

import asyncio
import json
import time
from typing import Any, ClassVar

from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.http import HttpRequest, QueryDict
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.errors import Refusal
from games import lifecycle
from games.board.regions import Viewer
from games.live import messages
from games.live.access import admit, find_table, viewer_of
from games.live.admission import request_of, waiting_at_tables
from games.live.hub import hub
from games.live.logins import Login, login_of
from games.live.room import Watcher
from games.live.topics import Subscriber
from games.runtime import database, metrics
from games.runtime.tasks import DATABASE_TROUBLE
from games.tables import presence
from games.tables.clocks import database_is_failing
from games.tables.moves import submit_move
from games.tables.snapshots import Snapshot

REFUSED = 4403
TOO_FAST = 4429
BUSY = 4503
MESSAGES_IN_WINDOW = 100
WINDOW_SECONDS = 5
MOST_WAITING = 1000
CANNOT_STORE = gettext_lazy(
    "The site cannot store anything right now: its database is down or full. "
    "The clocks wait until it can."
)


class PageConsumer(AsyncWebsocketConsumer):
    """For a page without a table."""

    # Few sockets are let in at a time, so that moves never queue behind a crowd.
    entrance: ClassVar[asyncio.Semaphore] = asyncio.Semaphore(1)
    waiting: ClassVar[set[object]] = set()

    viewer: Viewer | None = None
    login: Login | None = None
    dismissed = False
    window_ends = 0.0
    messages_in_window = 0

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """Channels' own loop makes a task and a trip to a shared thread for every message."""
        self.scope, self.base_send, self.subscriber = scope, send, Subscriber(self)
        await receive()
        await lifecycle.start(bots=settings.BOTS_IN_WEB)
        await self.accept()
        first = asyncio.ensure_future(receive())
        try:
            await self._wait_to_enter(first)
            message = await first
            while message["type"] == "websocket.receive":
                await self.receive(message.get("text"))
                message = await receive()
        finally:  # however the socket ends, an error and a cancelled task included
            first.cancel()
            self.subscriber.leave()
            await self.leave()

    async def _wait_to_enter(self, first: asyncio.Future[Any]) -> None:
        query = QueryDict(self.scope["query_string"][:200])
        language = query.get("language", "")
        known = language in dict(settings.LANGUAGES)
        translation.activate(language if known else settings.LANGUAGE_CODE)
        if len(self.waiting) >= MOST_WAITING:
            await self.close(BUSY)
            return
        self.waiting.add(self)
        try:
            async with self.entrance:
                if not (first.done() and first.result()["type"] == "websocket.disconnect"):
                    await self.enter(query)
        except Refusal as refusal:
            await self._say("refused", message=refusal.message)
            await self.close(TOO_FAST if refusal.status == 429 else REFUSED)
        except DATABASE_TROUBLE:
            await self.close(BUSY)
        finally:
            self.waiting.remove(self)

    async def enter(self, query: QueryDict) -> None:
        self.viewer = await database.read(lambda: viewer_of(self._request().user))
        hub.pages.add(self)
        await self._say("welcome")

    async def leave(self) -> None:
        hub.pages.discard(self)

    def _request(self) -> HttpRequest:
        request = request_of(self.scope)
        self.login = login_of(request)
        return request

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.viewer is None or self.dismissed:
            return
        if self._is_flooding():
            self.dismissed = True
            await self._say("refused", message=_("Your browser is sending too many messages."))
            await self.close(TOO_FAST)
            return
        ref = None
        try:
            message = messages.parse_socket_message(text_data)
            ref = message["ref"] if type(message.get("ref")) is int else None
            await self.answer(message, self.viewer, ref)
        except Refusal as refusal:
            await self._say("refused", ref=ref, message=refusal.message)
        except DATABASE_TROUBLE:
            await self._say("refused", ref=ref, message=str(CANNOT_STORE), retry=True)

    async def answer(self, message: messages.Fields, viewer: Viewer, ref: int | None) -> None:
        match message.get("type"):
            case "ping":
                trouble = {"trouble": str(CANNOT_STORE)} if database_is_failing() else {}
                await self._say("pong", ref=ref, **trouble)
            case "subscribe":
                is_looking = message.get("looking") is True
                self.subscriber.follow(message.get("topics"), viewer, is_looking=is_looking)
            case _:
                raise Refusal(_("There is no such kind of socket message."))

    def _is_flooding(self) -> bool:
        now = time.monotonic()
        if now > self.window_ends:
            self.window_ends, self.messages_in_window = now + WINDOW_SECONDS, 0
        self.messages_in_window += 1
        return self.messages_in_window > MESSAGES_IN_WINDOW * float(settings.THROTTLE_SCALE)

    async def _say(self, kind: str, **fields: object) -> None:
        await self.send(json.dumps({"type": kind, **fields}))

    async def send_frame(self, frame: str) -> None:
        if not self.dismissed:
            await self.send(frame)

    async def dismiss(self) -> None:
        if not self.dismissed:
            self.dismissed = True
            await self._say("reload")
            await self.close()


class TableConsumer(PageConsumer):
    # Its own, so that players do not wait behind idle visitors.
    entrance = asyncio.Semaphore(2)
    waiting = waiting_at_tables

    watcher: Watcher | None = None

    async def enter(self, query: QueryDict) -> None:
        snapshot, viewer, is_noted = await database.read(self._admit, "screen" in query)
        if not is_noted:
            snapshot = await database.write(presence.show_up, snapshot, viewer.user_id)
        self.code, self.viewer = snapshot.table.code, viewer
        stage, new_lines_only = query.get("stage", ""), query.get("lines") == "new"
        self.watcher = Watcher(self, viewer, stage, new_lines_only=new_lines_only)
        hub.pages.add(self)
        await hub.enter(snapshot, self.watcher)

    def _admit(self, screen: bool) -> tuple[Snapshot, Viewer, bool]:
        request, scope = self._request(), dict[str, Any](self.scope)
        snapshot = find_table(request, scope["url_route"]["kwargs"]["code"])
        viewer = admit(request.user, snapshot, screen=screen)
        return snapshot, viewer, screen or presence.is_noted(snapshot, viewer.user_id)

    async def leave(self) -> None:
        await super().leave()
        if self.watcher:
            await hub.leave(self.code, self.watcher)

    async def answer(self, message: messages.Fields, viewer: Viewer, ref: int | None) -> None:
        if message.get("type") != "move":
            await super().answer(message, viewer, ref)
            return
        arrived = time.monotonic()
        decision, move = messages.parse_decision(message), messages.parse_move(message)
        after = await database.write_move(submit_move, self.code, viewer.user_id, decision, move)
        await self._say("stored", ref=ref)
        await hub.show(after)
        if after.decision != decision:
            metrics.REVEAL_SECONDS.observe(time.monotonic() - arrived)
