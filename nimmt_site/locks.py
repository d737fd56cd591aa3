"""Locks between the processes that share a database. One that dies lets go of its locks."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

from django.db import connection
from filelock import ReadWriteLock

from nimmt_site.environment import CannotRun


@contextmanager
def lock(name: str, *, shared: bool = False, timeout: float, refusal: str) -> Iterator[None]:
    take = _take_file if connection.vendor == "sqlite" else _take_advisory
    try:
        holder = take(name, shared, timeout)
    except TimeoutError:
        raise CannotRun(refusal) from None
    with closing(holder):
        yield


def _take_file(name: str, shared: bool, timeout: float) -> ReadWriteLock:
    """It is an empty SQLite database, locked as release 1.0 locks it."""
    path = f"{connection.settings_dict['NAME']}.{name}-lock"
    try:
        holder = ReadWriteLock(path, timeout, is_singleton=False)
        (holder.acquire_read if shared else holder.acquire_write)()
    except TimeoutError:
        raise
    except (OSError, ValueError, sqlite3.Error):
        raise CannotRun(f"Cannot write {path}. Check NIMMT_DATA and DATABASE_URL.") from None
    return holder


def _take_advisory(name: str, shared: bool, timeout: float) -> Any:
    from nimmt_site.advisory_locks import AdvisoryLock  # It needs the cluster extra.

    return AdvisoryLock(name, shared, timeout)
