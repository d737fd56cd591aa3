"""A bounded queue of requests, and the few threads that work it off."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from contextvars import Context
from typing import Any, TypeVar

from nimmt_site import metrics

T = TypeVar("T")

# A request that takes this long is waiting for something, such as a lock, so another may begin.
SECONDS_UNTIL_STALLED = 2
LONGEST_WAIT = 30
# A page gives up on a poll after ten seconds, and its next one serves as well.
LONGEST_POLL_WAIT = 5
# Polls come last, but a page without a socket has nothing else to play by.
POLL_EVERY = 5
# Whoever has waited this long may be about to give up, so every other turn goes to the newest.
SECONDS_UNTIL_STALE = 5

# When each came, oldest first.
Waiting = dict[asyncio.Future[bool], float]


class NoTurn(Exception):
    """The queue is full or closed, the wait was too long, or the visitor has gone."""


class RequestQueue:
    """Works on `at_once` requests, and on `spare` more while some are stalled."""

    def __init__(self, name: str, *, at_once: int, room: int, spare: int = 0) -> None:
        self.name, self._at_once, self._room, self._threads = name, at_once, room, at_once + spare
        self._pool = ThreadPoolExecutor(self._threads, f"nimmt-{name}")
        self._polls: Waiting = {}
        self._others: Waiting = {}
        self._running: set[object] = set()
        self._stalled: set[object] = set()
        self._turns = 0
        self.closed = False
        metrics.WAITING.labels(name).set_function(lambda: len(self._polls) + len(self._others))

    @asynccontextmanager
    async def turn(self, gone: asyncio.Future[Any], *, poll: bool = False) -> AsyncIterator[None]:
        waiting = self._polls if poll else self._others
        if self.closed or gone.done() or len(waiting) >= self._room:
            raise NoTurn
        loop = asyncio.get_running_loop()
        ticket: asyncio.Future[bool] = loop.create_future()
        waiting[ticket] = time.monotonic()
        try:
            self._call_next()
            if not ticket.done():
                seconds = LONGEST_POLL_WAIT if poll else LONGEST_WAIT
                await asyncio.wait(
                    [ticket, gone], timeout=seconds, return_when=asyncio.FIRST_COMPLETED
                )
            if gone.done() or not (ticket.done() and ticket.result()):
                raise NoTurn
            timer = loop.call_later(SECONDS_UNTIL_STALLED, self._stall, ticket)
            try:
                yield
            finally:
                timer.cancel()
        finally:
            waiting.pop(ticket, None)
            self._running.discard(ticket)
            self._stalled.discard(ticket)
            self._call_next()

    async def run(self, work: Callable[..., T], *args: Any) -> T:
        """During a turn. The context is new, so nothing stays of the thread's last visitor."""
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._pool, Context().run, work, *args)

    def close(self) -> None:
        self.closed = True
        for waiting in (self._polls, self._others):
            for ticket in waiting:
                ticket.set_result(False)
            waiting.clear()

    def _stall(self, ticket: object) -> None:
        self._stalled.add(ticket)
        self._call_next()

    def _call_next(self) -> None:
        most = min(self._threads, self._at_once + len(self._stalled))
        while len(self._running) < most and (self._polls or self._others):
            self._turns += 1
            polls_are_due = self._polls and self._turns % POLL_EVERY == 0
            waiting = self._polls if polls_are_due or not self._others else self._others
            ticket = next(iter(waiting))
            if self._turns % 2 and time.monotonic() - waiting[ticket] >= SECONDS_UNTIL_STALE:
                ticket = next(reversed(waiting))
            del waiting[ticket]
            self._running.add(ticket)
            ticket.set_result(True)
