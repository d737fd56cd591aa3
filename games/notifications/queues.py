"""A queue of deliveries. Each has threads of its own, so a dead server holds up nothing else."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from functools import partial
from typing import Generic, TypeVar

from django.db.models import F
from django.utils import timezone

from games.models import Mail, Push
from games.runtime import database
from games.runtime.claims import claim
from games.runtime.tasks import Tasks

logger = logging.getLogger("nimmt.notices")

Row = TypeVar("Row", Push, Mail)

CLAIM = timedelta(minutes=2)
PAUSES = (timedelta(seconds=15), timedelta(minutes=2), timedelta(minutes=15), timedelta(hours=1))
SECONDS_BETWEEN_LOOKS = 2


class NotSent(Exception):
    """Its text is logged, so it holds no address."""

    def __init__(self, cause: str, *, is_final: bool = False) -> None:
        super().__init__(cause)
        self.is_final = is_final


# The part that waits for the network. It gets no connection to the database.
Send = Callable[[], object]


class Queue(Generic[Row]):
    """`prepare` gives the call that sends a row, or None if it should no longer be sent."""

    def __init__(
        self, model: type[Row], prepare: Callable[[Row], Send | None], threads: int
    ) -> None:
        self._model: type[Row] = model
        self._prepare: Callable[[Row], Send | None] = prepare
        self._room = threads
        self._threads = ThreadPoolExecutor(threads, f"nimmt-{model.__name__.lower()}")
        self.tasks = Tasks()

    async def look_for_work(self) -> None:
        free = self._room - len(self.tasks)
        rows = await database.write(self.claim, free) if free else []
        for row in rows:
            work = partial(database.with_connection, partial(self.deliver, row))
            self.tasks.spawn(f"sending {row}", partial(self._in_thread, work))
        await asyncio.sleep(0.1 if len(rows) == free else SECONDS_BETWEEN_LOOKS)

    async def _in_thread(self, work: Callable[[], None]) -> None:
        await asyncio.wrap_future(self._threads.submit(work))

    def claim(self, limit: int) -> list[Row]:
        return claim(self._model.objects.all(), "due_at", CLAIM, limit, tries=F("tries") + 1)

    def deliver(self, row: Row) -> None:
        stored = self._model.objects.filter(pk=row.pk)
        # Through this, a pooled connection goes back before the wait.
        send = database.with_connection(lambda: self._prepare(row))
        try:
            if send and row.tries <= len(PAUSES):
                send()
        except NotSent as error:
            logger.warning("%s could not be sent: %s", row, error)
            if not error.is_final and row.tries < len(PAUSES):
                stored.update(due_at=timezone.now() + PAUSES[row.tries])
                return
        stored.delete()
