"""GET /healthz, ahead of Django's host check and HTTPS redirect so that any monitor can ask."""

import asyncio
import json
import time
from collections.abc import Awaitable

from channels.layers import get_channel_layer
from django.db import connection

from games import lifecycle
from games.tables.clocks import database_is_failing
from nimmt_site.asgi_types import Application, Receive, Scope, Send, respond

TIMEOUT_SECONDS = 3


class HealthCheck:
    def __init__(self, application: Application) -> None:
        self.application = application
        self.checking: asyncio.Task[dict[str, bool]] | None = None
        self.channel = ""

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["path"].rstrip("/") != "/healthz":
            return await self.application(scope, receive, send)
        # Requests that overlap share one check, so a flood of them costs no more than one.
        if self.checking is None or self.checking.done():
            self.checking = asyncio.create_task(self.check())
        parts = await asyncio.shield(self.checking)
        report = {part: "ok" if works else "down" for part, works in parts.items()}
        status = 200 if all(parts.values()) else 503
        await respond(send, status, json.dumps(report) + "\n", "application/json")

    async def check(self) -> dict[str, bool]:
        database, layer = await asyncio.gather(
            _succeeds(asyncio.to_thread(_read_a_row)), _succeeds(self.echo())
        )
        database = database and not database_is_failing()
        return {"database": database, "channel_layer": layer, "runner": lifecycle.runner_alive()}

    async def echo(self) -> None:
        layer = get_channel_layer()
        assert layer is not None
        # A receive that timed out has dropped its channel, so only a good one is used again.
        channel, self.channel = self.channel or await layer.new_channel(), ""
        message = {"type": "health", "sent": time.monotonic()}

        async def arrive() -> None:
            while await layer.receive(channel) != message:
                pass  # a spare copy from the check before

        arrival = asyncio.create_task(arrive())
        try:
            while not arrival.done():  # On Redis, a message can overtake its subscription.
                await layer.send(channel, message)
                await asyncio.wait([arrival], timeout=0.5)
            await arrival
        finally:
            arrival.cancel()
        self.channel = channel


async def _succeeds(probe: Awaitable[None]) -> bool:
    try:
        await asyncio.wait_for(probe, TIMEOUT_SECONDS)
    except Exception:
        return False
    return True


def _read_a_row() -> None:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM django_migrations LIMIT 1")
    finally:
        connection.close()
