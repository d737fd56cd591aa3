"""Database calls from the event loop.

Channels would run them all on one thread, where one slow query holds up every table.
"""

import asyncio
import math
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Concatenate, ParamSpec, TypeVar

from django.core.signals import got_request_exception
from django.db import DatabaseError, InterfaceError, OperationalError, connection
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils import translation

from games.runtime import metrics
from games.runtime.shared_commits import SharedCommits

P = ParamSpec("P")
T = TypeVar("T")

IS_SQLITE = connection.vendor == "sqlite"

# SQLite has one writer at a time, and a queue is fairer and faster than its busy-waiting.
_writers = ThreadPoolExecutor(1 if IS_SQLITE else 6, "nimmt-write")
_readers = ThreadPoolExecutor(3, "nimmt-read")
_failed_at = -math.inf


async def read(query: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    work = _in_this_language(query, *args, **kwargs)
    return await asyncio.wrap_future(_readers.submit(with_connection, work))


async def write(action: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    work = _in_this_language(action, *args, **kwargs)
    return await asyncio.wrap_future(_writers.submit(_writing, work))


async def write_move(
    action: Callable[Concatenate[str, P], T], code: str, *args: P.args, **kwargs: P.kwargs
) -> T:
    """`write` for an action on one table, which may share its commit with other tables'."""
    if not IS_SQLITE:  # PostgreSQL groups concurrent commits by itself.
        return await write(action, code, *args, **kwargs)
    outcome = _shared_commits.add(code, _in_this_language(action, code, *args, **kwargs))
    _writers.submit(_shared_commits.commit_next)
    result: T = await asyncio.wrap_future(outcome)
    return result


def seconds_since_failure() -> float:
    """How long ago the database last turned a write down for being full or out of reach."""
    return time.monotonic() - _failed_at


def with_connection(work: Callable[[], T]) -> T:
    """Run outside a request. A pooled connection goes back; SQLite's is kept while it works."""
    try:
        return work()
    except DatabaseError:
        connection.close()
        raise
    finally:
        if not IS_SQLITE:
            connection.close()


def _writing(work: Callable[[], T]) -> T:
    try:
        return with_connection(work)
    except (OperationalError, InterfaceError):
        _note_failure()
        raise


@receiver(got_request_exception)
def _note_failed_move(request: HttpRequest, **_: object) -> None:
    """A move by POST does not pass through `write`."""
    is_move = request.method == "POST" and request.path.endswith("/move/")
    if is_move and isinstance(sys.exception(), OperationalError | InterfaceError):
        _note_failure()


def _note_failure() -> None:
    global _failed_at
    _failed_at = time.monotonic()
    metrics.DATABASE_FAILURES.inc()


def _in_this_language(call: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> Callable[[], T]:
    """A refusal is worded in the thread, for the socket that asked."""
    language = translation.get_language()

    def work() -> T:
        translation.activate(language)
        return call(*args, **kwargs)

    return work


_shared_commits = SharedCommits(_writing)
