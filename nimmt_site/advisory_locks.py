"""A lock on PostgreSQL. It lasts as long as its session, so that has a connection of its own."""

import logging
import threading
import time
import zlib

import psycopg
from django.conf import settings
from django.db import connection

from nimmt_site.environment import CannotRun
from nimmt_site.postgres import TimedConnection

logger = logging.getLogger(__name__)


class AdvisoryLock:
    """Held until `close`, and taken again if its session is lost."""

    def __init__(self, name: str, shared: bool, timeout: float) -> None:
        self._name, self._shared = name, shared
        self._parameters = connection.get_connection_params()
        self._closed = threading.Event()
        try:
            self._session = self._take(timeout)
        except psycopg.Error as error:
            reason = str(error).partition("\n")[0].rstrip(".")
            raise CannotRun(f"The database in DATABASE_URL cannot be reached: {reason}.") from None
        self._keeper = threading.Thread(target=self._keep, name="nimmt-lock", daemon=True)
        self._keeper.start()

    def close(self) -> None:
        self._closed.set()
        self._keeper.join(1)  # It may be waiting for a silent server.

    def _take(self, timeout: float) -> TimedConnection:
        query = f"SELECT 1 WHERE pg_try_advisory_lock{'_shared' * self._shared}(%s)"
        give_up = time.monotonic() + timeout
        session = TimedConnection.connect(**self._parameters, autocommit=True)
        try:
            # Else the lock of a machine that has vanished would stay for hours.
            session.set_limit("idle_session_timeout", 3 * settings.DATABASE_TIMEOUT)
            key = zlib.crc32(f"nimmt.{self._name}".encode())
            while not session.execute(query, [key]).fetchone():
                if time.monotonic() > give_up:
                    raise TimeoutError
                time.sleep(0.1)
        except BaseException:
            session.close()
            raise
        return session

    def _keep(self) -> None:
        held = True
        while not self._closed.wait(settings.DATABASE_TIMEOUT / 2):
            try:
                if held:
                    self._session.execute("")
                else:
                    self._session, held = self._take(0), True
                    logger.warning("This process has its %s lock again.", self._name)
            except (psycopg.Error, TimeoutError):
                if held:
                    logger.error("This process has lost its %s lock on PostgreSQL.", self._name)
                held = False
                self._session.close()
        self._session.close()
