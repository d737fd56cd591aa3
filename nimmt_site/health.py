"""GET /healthz, ahead of Django's host check and HTTPS redirect so that any monitor can ask."""

import asyncio
import json
from collections.abc import Awaitable

from channels.layers import get_channel_layer
from django.db import connection

from games import lifecycle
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
        return {"database": database, "channel_layer": layer, "runner": lifecycle.runner_alive()}

    async def echo(self) -> None:
        layer = get_channel_layer()
        assert layer is not None
        # A receive that timed out has dropped its channel, so only a good one is used again.
        channel, self.channel = self.channel or await layer.new_channel(), ""
        arrival = asyncio.ensure_future(layer.receive(channel))
        try:
            await layer.send(channel, {"type": "health"})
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
