"""The channel layer of a single process, and the guard around calls to any layer."""

import asyncio
import logging
from collections.abc import Awaitable

from channels.layers import InMemoryChannelLayer

logger = logging.getLogger("nimmt.live")

SECONDS_FOR_LAYER = 1

_failing = False


class LocalLayer(InMemoryChannelLayer):
    """The in-memory layer for one listener, the hub, which leaves its groups by itself."""

    def __init__(self, capacity: int = 100_000) -> None:
        super().__init__(capacity=capacity)

    def _clean_expired(self) -> None:
        """No sweep: it walks every group for every message, and evicts a listener that lags."""


async def try_layer(call: Awaitable[object]) -> bool:
    """Whether a call to the channel layer worked. Play goes on without it."""
    global _failing
    try:
        async with asyncio.timeout(SECONDS_FOR_LAYER):
            await call
    except Exception as error:
        if not _failing:  # once an outage, not once a move
            logger.warning("The channel layer failed: %s", type(error).__name__)
        _failing = True
    else:
        _failing = False
    return not _failing
