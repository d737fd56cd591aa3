"""The channel layer of several processes."""

import asyncio
import logging
from typing import Any

from channels_redis.pubsub import RedisPubSubChannelLayer

from games.runtime.channel_layer import try_layer

logger = logging.getLogger("nimmt.live")

QUIET_SECONDS = 3
PROBE = {"type": "layer.probe"}


class RedisLayer(RedisPubSubChannelLayer):  # type: ignore[misc]
    """A connection that only listens cannot tell silence from calm, so this one tests it."""

    async def receive(self, channel: str) -> Any:
        while True:
            watching = asyncio.create_task(self._watch(channel))
            try:
                message = await self._get_layer().receive(channel)
            finally:
                watching.cancel()
            if message != PROBE:
                return message

    async def _watch(self, channel: str) -> None:
        """Any message that arrives cancels this."""
        await asyncio.sleep(QUIET_SECONDS)
        while True:
            sent = await try_layer(self.send(channel, PROBE))
            await asyncio.sleep(QUIET_SECONDS)
            if sent:
                logger.error("Redis has stopped passing messages on. Connecting again.")
                shard = self._get_layer()._get_shard(channel)
                shard._receive_task.cancel()
                shard._receive_task = asyncio.create_task(_listen_anew(shard))


async def _listen_anew(shard: Any) -> None:
    """The first read connects, and subscribes to all that the old connection had."""
    if listening := shard._pubsub.connection:
        await try_layer(listening.disconnect(nowait=True))
    await shard._do_receiving()
