"""The floor: a bare Channels consumer that stores a row a pick and broadcasts a fixed frame.

It has the site's Daphne, database settings, channel layer and garbage collection, and it keeps
its database connection. It has no sessions, no rules and no templates.
"""

import asyncio
import json
import sys

import django
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.db import connection, models

READY = "The floor is running."


def serve(port, frame_bytes):
    settings.DATABASES["default"]["CONN_MAX_AGE"] = None
    django.setup()
    from nimmt_site.server import Server
    from nimmt_site.tuning import tune_for_many_sockets

    class StoredPick(models.Model):  # noqa: DJ008
        table = models.CharField(max_length=16)
        card = models.PositiveSmallIntegerField()

        class Meta:
            app_label = "floor"

    frame = "x" * frame_bytes

    class Consumer(AsyncWebsocketConsumer):
        async def connect(self):
            self.table = self.scope["path"].strip("/")
            await self.channel_layer.group_add(self.table, self.channel_name)
            await self.accept()

        async def receive(self, text_data):
            store = database_sync_to_async(StoredPick.objects.create)
            await store(table=self.table, card=json.loads(text_data)["card"])
            await self.channel_layer.group_send(self.table, {"type": "picked"})

        async def picked(self, _message):
            await self.send(frame)

    async def started():
        print(READY, flush=True)

    with connection.schema_editor() as editor:
        editor.create_model(StoredPick)
    tune_for_many_sockets()
    Server(Consumer.as_asgi(), "127.0.0.1", port, started, lambda: asyncio.sleep(0)).run()


if __name__ == "__main__":
    serve(*map(int, sys.argv[1:]))
