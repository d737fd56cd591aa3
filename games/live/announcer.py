"""Puts word of a committed change on the channel layer, from whatever thread made it."""

import asyncio
import contextvars
from contextlib import suppress
from typing import Any

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.conf import settings
from django.db import transaction
from django.dispatch import receiver

from accounts.signals import access_changed
from games.live.hub import EVERYONE, group_of, hub
from games.runtime.channel_layer import try_layer
from games.runtime.tasks import Tasks
from games.tables.changes import table_changed

_loop: asyncio.AbstractEventLoop | None = None
_sending = Tasks()


def announce_on(loop: asyncio.AbstractEventLoop | None) -> None:
    global _loop
    _loop = loop


@receiver(table_changed)
def announce_table(code: str, version: int, **_: Any) -> None:
    """This process's own sockets hear of it directly, so that they never wait for Redis."""
    if _loop is not None:
        _loop.call_soon_threadsafe(hub.catch_up, code, version, context=contextvars.Context())
    if settings.REDIS_URL:
        _announce(group_of(code), {"type": "table.changed", "code": code, "version": version})


@receiver(access_changed)
def announce_access(user_id: int, blocks_only: bool = False, **_: Any) -> None:
    kind = "blocks.changed" if blocks_only else "access.changed"
    _announce(EVERYONE, {"type": kind, "user_id": user_id})


def hurry_topics() -> None:
    """After the commit, for news that many wait for: topics look at once, not within a second."""
    transaction.on_commit(lambda: _announce(EVERYONE, {"type": "topics.changed"}))


def _announce(group: str, message: dict[str, Any]) -> None:
    async def send() -> None:
        await try_layer(get_channel_layer().group_send(group, message))  # type: ignore[union-attr]

    if _loop is not None:
        # The in-memory layer wakes its listener only when it is called on the listener's loop.
        _loop.call_soon_threadsafe(_sending.spawn, send, send, context=contextvars.Context())
    elif settings.REDIS_URL:
        # A process that is exiting starts no thread. The others compare versions every second.
        with suppress(RuntimeError):
            async_to_sync(send)()
