"""Locks between the processes that share a database. One that dies lets go of its locks."""

import sqlite3
import time
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

from django.db import connection

from nimmt_site.environment import CannotRun


@contextmanager
def lock(name: str, *, shared: bool = False, timeout: float, refusal: str) -> Iterator[None]:
    on_sqlite = connection.vendor == "sqlite"
    take = _take_file if on_sqlite else _take_advisory
    with closing(_open_file(name) if on_sqlite else _connect()) as holder:
        give_up = time.monotonic() + timeout
        while not take(holder, name, shared):
            if time.monotonic() > give_up:
                raise CannotRun(refusal)
            time.sleep(0.1)
        yield


def _open_file(name: str) -> sqlite3.Connection:
    """An empty database beside the real one: SQLite locks files on every operating system."""
    path = f"{connection.settings_dict['NAME']}.{name}-lock"
    try:
        return sqlite3.connect(path, timeout=0, isolation_level=None)
    except sqlite3.Error:
        raise CannotRun(f"Cannot write {path}. Check NIMMT_DATA and DATABASE_URL.") from None


def _take_file(holder: sqlite3.Connection, name: str, shared: bool) -> bool:
    try:
        holder.execute("BEGIN" if shared else "BEGIN EXCLUSIVE")
        holder.execute("SELECT * FROM sqlite_master").fetchall()
    except sqlite3.OperationalError as error:
        holder.rollback()
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise CannotRun(f"Cannot lock the database in NIMMT_DATA: {error}.") from None
        return False
    return True


def _connect() -> Any:
    """A connection outside the pool, since the lock lasts as long as its session."""
    import psycopg

    try:
        return psycopg.connect(**connection.get_connection_params(), autocommit=True)
    except psycopg.Error as error:
        reason = str(error).partition("\n")[0].rstrip(".")
        raise CannotRun(f"The database in DATABASE_URL cannot be reached: {reason}.") from None


def _take_advisory(holder: Any, name: str, shared: bool) -> bool:
    function = "pg_try_advisory_lock_shared" if shared else "pg_try_advisory_lock"
    key = zlib.crc32(f"nimmt.{name}".encode())
    return bool(holder.execute(f"SELECT {function}(%s)", [key]).fetchone()[0])
