"""A program's event stream: a line of JSON for each event, for as long as it is read."""

import asyncio
import json
import time
from collections.abc import AsyncIterator
from contextlib import suppress
from functools import partial
from typing import Any

from django.dispatch import receiver
from django.utils.translation import gettext as _

from accounts.errors import Refusal
from accounts.models import User
from games.api.events import Follower
from games.engine.record.notation import Json
from games.live.hub import hub
from games.programs import presence
from games.runtime import database
from games.runtime.tasks import DATABASE_TROUBLE
from games.tables.changes import table_changed

# A change in this process is heard at once; looking finds those of others, and new matches.
SECONDS_BETWEEN_LOOKS, WHILE_PLAYING = 1, 0.25
SECONDS_BETWEEN_RENEWALS = 10

_open: set["Stream"] = set()


class Stream:
    def __init__(self, user: User) -> None:
        self.user, self.connection = user, presence.connect(user)
        self.follower = Follower(user.pk)
        self.codes: set[str] = set()
        self.woken = asyncio.Event()

    async def lines(self) -> AsyncIterator[bytes]:
        self.loop = asyncio.get_running_loop()
        _open.add(self)
        try:
            yield _line({"type": "hello", "id": self.user.pk, "name": self.user.name})
            renewed_at = time.monotonic()
            while True:
                self.woken.clear()
                for event in await database.read(self._news):
                    yield _line(event)
                if time.monotonic() - renewed_at > SECONDS_BETWEEN_RENEWALS:
                    await database.write(presence.renew, self.user, self.connection)
                    renewed_at = time.monotonic()
                    yield b"\n"
                with suppress(TimeoutError):
                    async with asyncio.timeout(
                        WHILE_PLAYING if self.codes else SECONDS_BETWEEN_LOOKS
                    ):
                        await self.woken.wait()
        except Refusal as refusal:
            yield _line({"type": "closed", "error": refusal.code, "message": refusal.message})
        except DATABASE_TROUBLE:
            return  # The program connects again, and is told anew all that is open.
        finally:
            _open.discard(self)
            leave = partial(database.write, presence.disconnect, self.user, self.connection)
            hub.tasks.spawn(f"a program's leaving, {id(self)}", leave)

    def _news(self) -> list[Json]:
        if not (connection := presence.connection_of(self.user)):
            raise Refusal(_("The token no longer works."), status=401)
        if connection != self.connection:
            raise Refusal(_("This program has connected from somewhere else."), 409, "replaced")
        news = list(self.follower.news())
        self.codes = {sitting.code for sitting in self.follower.sittings.values()}
        return news


def _line(event: Json) -> bytes:
    return f"{json.dumps(event)}\n".encode()


@receiver(table_changed)
def _wake(code: str, **_: Any) -> None:
    for stream in list(_open):
        if code in stream.codes:
            stream.loop.call_soon_threadsafe(stream.woken.set)
