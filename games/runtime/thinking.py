"""The bounded pool in which bots and hints search."""

import asyncio
import secrets
from concurrent.futures import ThreadPoolExecutor

from django.conf import settings

from games import bots
from games.bots.warming import is_warm
from games.engine import SeatMove, SeatView
from games.runtime import metrics

LEAST_EFFORT = 0.02

pool = ThreadPoolExecutor(settings.BOT_THREADS, "nimmt-think")
_searches = 0
metrics.BOT_QUEUE.set_function(lambda: _searches)


def effort(waiting: int) -> float:
    """The share of its usual thought that a bot gets, so that the queue's wait stays level."""
    return max(LEAST_EFFORT, min(1.0, float(settings.BOT_THREADS) / max(waiting, 1)))


async def think(level: str, view: SeatView) -> SeatMove:
    global _searches
    seed = secrets.randbits(32)
    if not bots.searches(level):
        return bots.choose(level, view, seed=seed)
    _searches += 1
    try:
        return await asyncio.get_running_loop().run_in_executor(pool, _search, level, view, seed)
    finally:
        _searches -= 1


def _search(level: str, view: SeatView, seed: int) -> SeatMove:
    share = effort(_searches)
    metrics.BOT_EFFORT.observe(share if is_warm() else 0)
    return bots.choose(level, view, seed=seed, effort=share)
