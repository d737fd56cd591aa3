"""The four statements of a move, as SQL.

Every move runs them, and the ORM takes several times longer to build each than the database takes
to run it. They must keep in step with the models; all other writes use the ORM.
"""

from collections.abc import Sequence
from datetime import UTC, datetime

from django.db import connection
from django.utils import timezone

IS_SQLITE = connection.vendor == "sqlite"
# SQLite has no row locks: its transactions begin by locking the whole database.
ROW_LOCK = "" if IS_SQLITE else " FOR NO KEY UPDATE"
STORE_VERSION = (
    "UPDATE games_table SET version = %s, move_count = %s, deadline = %s,"
    " bots_due_at = %s, active_at = %s WHERE id = %s"
)

# sequence, decision, source, kind, data
LogEntry = tuple[int, int, str, str, str]


def lock_table(code: str) -> int | None:
    """The table's version, which nobody else can change until the transaction ends."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT version FROM games_table WHERE code = %s" + ROW_LOCK, [code])
        row = cursor.fetchone()
    return row[0] if row else None


def store_moves(match_id: int, entries: Sequence[LogEntry], step: int, state: str) -> None:
    now = _moment(timezone.now())
    with connection.cursor() as cursor:
        for entry in entries:
            cursor.execute(
                "INSERT INTO games_loggedmove (match_id, sequence, decision, source, kind, data,"
                " made_at) VALUES (%s, %s, %s, %s, %s, %s, %s)",
                [match_id, *entry, now],
            )
        cursor.execute(
            "UPDATE games_match SET step = %s, state = %s WHERE id = %s", [step, state, match_id]
        )


def store_version(
    table_id: int,
    version: int,
    move_count: int,
    deadline: datetime | None,
    bots_due_at: datetime | None,
    now: datetime,
) -> None:
    moments = map(_moment, (deadline, bots_due_at, now))
    with connection.cursor() as cursor:
        cursor.execute(STORE_VERSION, [version, move_count, *moments, table_id])


def _moment(value: datetime | None) -> datetime | str | None:
    """As Django stores it, with fewer detours."""
    return str(value.astimezone(UTC).replace(tzinfo=None)) if value and IS_SQLITE else value
