"""PostgreSQL connections that give up on a server that has gone silent.

TCP cannot see to that: a proxy, or the machine of a server that hangs, still acknowledges packets.
"""

import logging
from typing import Any, Self, TypeVar

import psycopg
from django.conf import settings
from django.db import connection
from psycopg.abc import PQGen
from psycopg.errors import _WaitTimeout

logger = logging.getLogger(__name__)

T = TypeVar("T")


class TimedConnection(psycopg.Connection[Any]):
    @classmethod
    def connect(cls, *args: Any, **kwargs: Any) -> Self:
        """The server must give up too, or a session that was left keeps its rows locked."""
        new = super().connect(*args, **kwargs)
        # Earlier than this end, so that a slow query fails as such, and is not taken for silence.
        new.set_limit("statement_timeout", settings.DATABASE_TIMEOUT * 0.9)
        new.set_limit("idle_in_transaction_session_timeout", settings.DATABASE_TIMEOUT)
        return new

    def set_limit(self, name: str, seconds: float) -> None:
        self.execute("SELECT set_config(%s, %s, false)", [name, f"{seconds * 1000:.0f}"])

    def wait(self, gen: PQGen[T], *args: Any, **kwargs: Any) -> T:
        """Every exchange with the server passes through here."""
        try:
            return super().wait(gen, *args, **{"timeout": settings.DATABASE_TIMEOUT} | kwargs)
        except _WaitTimeout:
            silence = f"PostgreSQL has not answered for {settings.DATABASE_TIMEOUT:g} seconds"
            logger.error("%s. Connecting again.", silence)
            self.pgconn.finish()  # Unlike `close`, this leaves it "broken", as a lost one is.
            # The pool's others took the same way, and each would cost the same wait.
            if pool := getattr(self, "_pool", None):
                pool.drain()
            raise psycopg.OperationalError(silence) from None


def limit_waits() -> None:
    """From here on. A migration, a backup and a restore may take as long as they need."""
    connection.close()
    connection.close_pool()  # type: ignore[attr-defined]
    connection.settings_dict["OPTIONS"]["pool"]["connection_class"] = TimedConnection
