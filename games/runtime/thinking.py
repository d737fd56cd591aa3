"""The bounded pool in which bots and hints search."""

import asyncio
import secrets
from concurrent.futures import ThreadPoolExecutor
from random import Random

from django.conf import settings

from games import bots
from games.bots.warming import is_warm
from games.engine import SeatMove, SeatView
from games.runtime import metrics

LEAST_EFFORT = 0.02
SECONDS_BETWEEN_LOOKS = 0.1

pool = ThreadPoolExecutor(settings.BOT_THREADS, "nimmt-think")
_searches = 0
metrics.BOT_QUEUE.set_function(lambda: _searches)


def effort(waiting: int) -> float:
    """The share of its usual thought that a bot gets, so that the queue's wait stays level."""
    return max(LEAST_EFFORT, min(1.0, float(settings.BOT_THREADS) / max(waiting, 1)))


async def think(level: str, view: SeatView) -> SeatMove:
    return await _think(level, view, secrets.randbits(32), in_full=False)


async def think_repeatably(level: str, view: SeatView, secret: str) -> SeatMove:
    """The same move for the same `secret` and position, in any process and under any load."""
    while bots.searches(level) and not is_warm():
        await asyncio.sleep(SECONDS_BETWEEN_LOOKS)
    question = f"{secret} {view.seat} {view.deal_number} {view.turn_number} {view.phase}"
    return await _think(level, view, Random(question).getrandbits(32), in_full=True)


async def _think(level: str, view: SeatView, seed: int, *, in_full: bool) -> SeatMove:
    global _searches
    if not bots.searches(level):
        return bots.choose(level, view, seed=seed)
    _searches += 1
    try:
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(pool, _search, level, view, seed, in_full)
    finally:
        _searches -= 1


def _search(level: str, view: SeatView, seed: int, in_full: bool) -> SeatMove:
    share = 1.0 if in_full else effort(_searches)
    metrics.BOT_EFFORT.observe(share if is_warm() else 0)
    return bots.choose(level, view, seed=seed, effort=share)
