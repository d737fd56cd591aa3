"""The frame around every change to a table: lock it, write, schedule, announce."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from typing import Any

from django.conf import settings
from django.db import connection, transaction
from django.dispatch import Signal
from django.utils import timezone
from django.utils.translation import gettext as _
from msgspec.structs import replace

from accounts.errors import Refusal
from games.engine import EngineError
from games.models import Table
from games.tables import schedule, statements
from games.tables.snapshots import Snapshot, read_snapshot, remember, snapshot_at

# code, version, bots_due_at: sent after the commit.
table_changed = Signal()

# A write to any of the database's tables from which a snapshot is read.
SHOWN_WRITE = re.compile(
    r'(INSERT|UPDATE|DELETE) [A-Z ]*"?games_(table|seat|match|player|chatmessage|loggedmove)'
)


@contextmanager
def locked(code: str) -> Iterator[Snapshot]:
    """A transaction that holds the table's lock. If it changes anything, it calls `publish`."""
    with transaction.atomic():
        version = statements.lock_table(code)
        if version is None:
            raise Refusal(_("There is no table with that code."), status=404)
        writes = _UnpublishedWrites()
        try:
            with connection.execute_wrapper(writes) if settings.CHECK_PUBLISHING else nullcontext():
                yield snapshot_at(code, version)
        except EngineError as error:
            raise Refusal(explain(error), code="illegal_move") from error
        if writes.latest:
            raise RuntimeError(f"Nobody would see this without `publish`: {writes.latest}")


class _UnpublishedWrites:
    latest = ""

    def __call__(self, execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        result = execute(sql, *rest)
        if sql == statements.STORE_VERSION:
            self.latest = ""
        # SQLite does not count the rows of an INSERT ... RETURNING until they are fetched.
        elif SHOWN_WRITE.match(sql) and (sql[0] == "I" or rest[-1]["cursor"].rowcount):
            self.latest = sql
        return result


def explain(error: EngineError) -> str:
    """The engine's reason, in the active language."""
    return error.translated(_)


def publish(before: Snapshot, **columns: Any) -> Snapshot:
    """Set these columns of the table, and tell everyone of all that the transaction wrote."""
    if columns:
        Table.objects.filter(pk=before.table.id).update(**columns)
    after = read_snapshot(before.table.code)
    return publish_known(before, replace(after, other_changes=before.other_changes + 1))


def publish_known(before: Snapshot, after: Snapshot) -> Snapshot:
    """`publish` for a caller that knows the outcome already, which saves reading it back."""
    now = timezone.now()
    version = before.table.version + 1
    deadline = schedule.deadline(before, after, now)
    bots_due_at = schedule.bots_due_at(after, now)
    move_count = version - after.other_changes
    statements.store_version(after.table.id, version, move_count, deadline, bots_due_at, now)
    table = replace(after.table, version=version, deadline=deadline)
    after = replace(after, table=table)

    def announce() -> None:
        remember(after)
        table_changed.send_robust(
            None, code=after.table.code, version=version, bots_due_at=bots_due_at
        )

    transaction.on_commit(announce)
    return after


def refresh(code: str) -> None:
    """Show viewers a change made outside the table's own rows, such as a new name."""
    with locked(code) as snapshot:
        publish(snapshot)
