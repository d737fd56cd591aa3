"""Database calls from the event loop.

Channels would run them all on one thread, where one slow query holds up every table.
"""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from asgiref.sync import sync_to_async
from django.db import DatabaseError, connection

P = ParamSpec("P")
T = TypeVar("T")

IS_SQLITE = connection.vendor == "sqlite"

# SQLite has one writer at a time, and a queue is fairer and faster than its busy-waiting.
_writers = ThreadPoolExecutor(1 if IS_SQLITE else 6, "nimmt-write")
_readers = ThreadPoolExecutor(3, "nimmt-read")


async def write(action: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    call = sync_to_async(with_connection, thread_sensitive=False, executor=_writers)
    return await call(lambda: action(*args, **kwargs))


async def read(query: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    call = sync_to_async(with_connection, thread_sensitive=False, executor=_readers)
    return await call(lambda: query(*args, **kwargs))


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
