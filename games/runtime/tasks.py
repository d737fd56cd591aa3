"""Background tasks that outlive whatever started them, and fail alone."""

import asyncio
import contextvars
import logging
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

from django.db import DatabaseError, InterfaceError

logger = logging.getLogger("nimmt.runner")

DATABASE_TROUBLE = (DatabaseError, InterfaceError)
SECONDS_AFTER_FAILURE = 2
SECONDS_BETWEEN_CANCELS = 0.25


class Tasks:
    def __init__(self) -> None:
        self._running: dict[object, asyncio.Task[None]] = {}

    def __len__(self) -> int:
        return len(self._running)

    def spawn(self, key: object, work: Callable[[], Coroutine[Any, Any, object]]) -> None:
        """Start `work`, unless a task with this key is still running."""
        if key not in self._running:
            # A request's context would tie the task's queries to that request's thread.
            task = asyncio.create_task(run_logged(key, work), context=contextvars.Context())
            self._running[key] = task
            task.add_done_callback(lambda _task: self._running.pop(key))

    def repeat(self, seconds: float, step: Callable[[], Awaitable[object]]) -> None:
        async def forever() -> None:
            while True:
                await run_logged(step.__name__, step)
                await asyncio.sleep(seconds)

        self.spawn(step, forever)

    async def cancel(self) -> None:
        """Until none is left: `wait_for` swallows a cancellation that meets its result."""
        while tasks := list(self._running.values()):
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks, timeout=SECONDS_BETWEEN_CANCELS)


def log_database_trouble(name: object, error: Exception) -> None:
    # Its text may quote the row that failed, and a row may hold a hand.
    logger.error("The database failed during %s: %s", name, type(error).__name__)


async def run_logged(name: object, work: Callable[[], Awaitable[object]]) -> None:
    """Log a failure, and wait, so that what keeps failing cannot crowd out the rest."""
    try:
        await work()
    except DATABASE_TROUBLE as error:
        log_database_trouble(name, error)
        await asyncio.sleep(SECONDS_AFTER_FAILURE)
    except Exception:
        logger.exception("%s failed", name)
        await asyncio.sleep(SECONDS_AFTER_FAILURE)
