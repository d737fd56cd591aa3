"""A table's socket: frames go out, and moves come in to the same action as a POST."""

import json
import time
from contextlib import suppress
from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.contrib.auth import get_user
from django.contrib.sessions.backends.db import SessionStore
from django.http import HttpRequest, QueryDict
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.errors import Refusal
from accounts.models import User
from accounts.throttle import MINUTE, Limit
from games import lifecycle
from games.board.regions import Viewer
from games.live import messages
from games.live.access import admit, find_table
from games.live.hub import hub
from games.live.logins import Login
from games.live.room import Watcher
from games.runtime import database, metrics
from games.runtime.tasks import DATABASE_TROUBLE
from games.tables import presence
from games.tables.moves import submit_move
from games.tables.snapshots import Snapshot

SOCKET_LIMIT = Limit(
    "socket", gettext_lazy("Your browser is connecting too often."), MINUTE, 120, per_address=1200
)
REFUSED = 4403
TOO_FAST = 4429
MESSAGES_IN_WINDOW = 100
WINDOW_SECONDS = 5


class TableConsumer(AsyncWebsocketConsumer):
    # The hub listens for the whole process, so a socket needs no channel of its own.
    channel_layer_alias = "none"

    watcher: Watcher | None = None
    dismissed = False
    window_ends = 0.0
    messages_in_window = 0

    async def dispatch(self, message: Any) -> None:
        """As Channels' own, less its trip to a thread that all sockets share."""
        await getattr(self, message["type"].replace(".", "_"))(message)

    async def connect(self) -> None:
        await lifecycle.start(bots=settings.BOTS_IN_WEB)
        query = QueryDict(self.scope["query_string"][:200])
        language = query.get("language", "")
        known = language in dict(settings.LANGUAGES)
        translation.activate(language if known else settings.LANGUAGE_CODE)
        await self.accept()
        try:
            snapshot, watcher = await database.read(self._admit, query)
        except Refusal as refusal:
            await self._say("refused", message=refusal.message)
            await self.close(TOO_FAST if refusal.status == 429 else REFUSED)
        except DATABASE_TROUBLE:
            await self.close()
        else:
            self.code, self.watcher = snapshot.table.code, watcher
            await hub.enter(snapshot, watcher)

    def _admit(self, query: QueryDict) -> tuple[Snapshot, Watcher]:
        """By the checks of a request. Channels' own log-in would queue on its one thread."""
        scope: Any = self.scope
        request = HttpRequest()
        request.META["REMOTE_ADDR"] = scope["client"][0] if scope.get("client") else ""
        session_key = scope["cookies"].get(settings.SESSION_COOKIE_NAME)
        request.session = SessionStore(session_key)
        request.user = user = get_user(request)
        SOCKET_LIMIT.spend(request)
        snapshot = find_table(request, scope["url_route"]["kwargs"]["code"])
        viewer = admit(user, snapshot, screen="screen" in query)
        if not viewer.screen:
            snapshot = presence.show_up(snapshot, viewer.user_id)
        login = Login(user.pk, session_key, user.password) if isinstance(user, User) else None
        return snapshot, Watcher(self, viewer, query.get("stage", ""), login)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:  # however the socket ends, an error and a cancelled task included
            if self.watcher:
                with suppress(*DATABASE_TROUBLE):
                    await hub.leave(self.code, self.watcher)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.watcher is None or self.dismissed:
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
            match message.get("type"):
                case "ping":
                    await self._say("pong", ref=ref)
                case "move":
                    await self._move(message, self.watcher.viewer, ref)
                case _:
                    raise Refusal(_("There is no such kind of socket message."))
        except Refusal as refusal:
            await self._say("refused", ref=ref, message=refusal.message)
        except DATABASE_TROUBLE:
            trouble = _("The site cannot store anything right now. Please try that again.")
            await self._say("refused", ref=ref, message=trouble, retry=True)

    async def _move(self, message: messages.Fields, viewer: Viewer, ref: int | None) -> None:
        arrived = time.monotonic()
        decision, move = messages.parse_decision(message), messages.parse_move(message)
        after = await database.write_move(submit_move, self.code, viewer.user_id, decision, move)
        await self._say("stored", ref=ref)
        await hub.show(after)
        if after.decision != decision:
            metrics.REVEAL_SECONDS.observe(time.monotonic() - arrived)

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
