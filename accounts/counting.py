"""The counters behind rate limits. Each function is one statement, however many it touches."""

from collections.abc import Mapping
from datetime import timedelta
from typing import Any

from django.db import connection
from django.utils import timezone

from accounts.models import Counter

# The ORM's upsert cannot add to a column. Rows are locked in the order given.
_ADD = """\
INSERT INTO accounts_counter AS old ("key", "count", resets_at) VALUES {rows}
ON CONFLICT ("key") DO UPDATE SET
    "count" = CASE WHEN old.resets_at <= %s OR old."count" + %s < 0
        THEN excluded."count" ELSE old."count" + %s END,
    resets_at = CASE WHEN old.resets_at <= %s THEN excluded.resets_at ELSE old.resets_at END
RETURNING "key", "count"
"""
_READ = 'SELECT "key", "count" FROM accounts_counter WHERE resets_at > %s AND "key" IN ({keys})'


def add(seconds_by_key: Mapping[str, int], step: int) -> dict[str, int]:
    """The counts afterwards. A counter that is new or has lapsed starts a window of its length."""
    now, adapt = timezone.now(), connection.ops.adapt_datetimefield_value
    values: list[Any] = []
    for key, seconds in seconds_by_key.items():
        values += key, max(step, 0), adapt(now + timedelta(seconds=seconds))
    rows = ", ".join(["(%s, %s, %s)"] * len(seconds_by_key))
    return _counts(_ADD.format(rows=rows), [*values, adapt(now), step, step, adapt(now)])


def read(keys: list[str]) -> dict[str, int]:
    """The counts of those whose window is still open."""
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    return _counts(_READ.format(keys=", ".join(["%s"] * len(keys))), [now, *keys])


def seconds_left(key: str) -> float:
    now = timezone.now()
    resets_at = Counter.objects.filter(key=key).values_list("resets_at", flat=True).first()
    return ((resets_at or now) - now).total_seconds()


def _counts(sql: str, parameters: list[Any]) -> dict[str, int]:
    with connection.cursor() as cursor:
        cursor.execute(sql, parameters)
        return dict(cursor.fetchall())
