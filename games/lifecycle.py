"""Starts and stops all that runs beside the requests."""

import asyncio
import contextvars
import gc
import threading
from datetime import datetime
from typing import Any

from django.conf import settings

from games import bots as bot_levels
from games.daily.worker import look_after_deals
from games.live import announcer
from games.live.hub import hub
from games.matchmaking.gathering import look_after_waiters
from games.notifications import sending
from games.personal.attendance import Attendant
from games.personal.table_notices import TableNotices
from games.privacy.purge import purge
from games.programs.ladder import look_after_ladder
from games.review.worker import Reviews
from games.runtime.database import with_connection
from games.runtime.tasks import Tasks
from games.tables.bot_moves import BotMoves
from games.tables.changes import table_changed
from games.tables.clocks import Clocks
from games.tournaments.worker import look_after_tournaments

SECONDS_BETWEEN_TICKS = 0.5
SECONDS_BETWEEN_WAITER_CHECKS = 1
SECONDS_BETWEEN_TOURNAMENT_CHECKS = 2
SECONDS_BETWEEN_DEAL_CHECKS = 3
SECONDS_BETWEEN_NOTICE_CHECKS = 2
SECONDS_BETWEEN_LADDER_CHECKS = 5
SECONDS_BETWEEN_IDLE_CHECKS = 60
SECONDS_BETWEEN_PURGES = 60 * 60

_tasks = Tasks()
_clocks = Clocks()
_bot_moves = BotMoves()
_reviews = Reviews()


async def start(*, bots: bool = True) -> None:
    """For a web process. A second call does nothing."""
    if _tasks:
        return
    announcer.announce_on(asyncio.get_running_loop())
    hub.start()
    _tasks.repeat(SECONDS_BETWEEN_TICKS, _clocks.tick)
    _tasks.repeat(SECONDS_BETWEEN_IDLE_CHECKS, _clocks.close_idle_tables)
    _tasks.repeat(SECONDS_BETWEEN_TOURNAMENT_CHECKS, look_after_tournaments)
    _tasks.repeat(SECONDS_BETWEEN_WAITER_CHECKS, look_after_waiters)
    _tasks.repeat(SECONDS_BETWEEN_LADDER_CHECKS, look_after_ladder)
    _start_notices()
    _tasks.repeat(SECONDS_BETWEEN_PURGES, _purge)
    if bots:
        _start_bots()
    _warm_up()  # hints search too


async def work() -> None:
    """For a worker process, which keeps no time: if no page can be reached, no clock may run."""
    announcer.announce_on(asyncio.get_running_loop())
    _start_bots()
    _warm_up()
    try:
        await asyncio.Event().wait()
    finally:
        await stop()


async def stop() -> None:
    announcer.announce_on(None)
    table_changed.disconnect(dispatch_uid=__name__)
    for tasks in (_tasks, _clocks.tables, _bot_moves.tables, hub.tasks):
        await tasks.cancel()
    await sending.pushes.tasks.cancel()
    await sending.mails.tasks.cancel()
    _reviews.stop_child()


def runner_alive() -> bool:
    return _clocks.alive


async def _purge() -> None:
    """On a thread of its own: it can take minutes, and no move may queue behind it."""
    await asyncio.to_thread(with_connection, purge)


def _start_notices() -> None:
    _tasks.repeat(SECONDS_BETWEEN_NOTICE_CHECKS, Attendant().note_who_is_here)
    _tasks.repeat(SECONDS_BETWEEN_NOTICE_CHECKS, TableNotices().look_at_tables)
    _tasks.repeat(SECONDS_BETWEEN_NOTICE_CHECKS, sending.queue_new_notices)
    _tasks.repeat(0, sending.pushes.look_for_work)
    _tasks.repeat(0, sending.mails.look_for_work)


def _start_bots() -> None:
    loop = asyncio.get_running_loop()

    def wake(bots_due_at: datetime | None, **_: Any) -> None:
        if bots_due_at:
            loop.call_soon_threadsafe(
                _bot_moves.wake_at, bots_due_at, context=contextvars.Context()
            )

    table_changed.connect(wake, weak=False, dispatch_uid=__name__)
    _tasks.repeat(0, _bot_moves.look_for_work)
    _tasks.repeat(0, _reviews.look_for_work)
    _tasks.repeat(SECONDS_BETWEEN_DEAL_CHECKS, look_after_deals)


def _warm_up() -> None:
    def load() -> None:
        bot_levels.warm_up(settings.CACHE_DIR / "kernel")
        # Numba's 100,000 objects stay for good. Left in, they make full collections slow and rare.
        gc.collect()
        gc.freeze()

    threading.Thread(target=load, daemon=True).start()
