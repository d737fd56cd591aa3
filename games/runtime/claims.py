"""Sharing work out among processes. A row falls due at a time, and a claim moves that ahead."""

from collections.abc import Callable
from datetime import timedelta
from typing import TypeVar

from django.db import transaction
from django.db.models import Model, Q, QuerySet
from django.utils import timezone

from accounts.prepared import Rows, prepared

Row = TypeVar("Row", bound=Model)

# A model's column serves one queue, which an idle site looks at several times a second.
_first_due: dict[object, Callable[..., Rows]] = {}


def claim(
    queue: QuerySet[Row],
    column: str,
    length: timedelta,
    limit: int,
    give_up: Q | None = None,
    **changes: object,
) -> list[Row]:
    """The rows longest due by `column`, as before `changes`. They fall due again after `length`."""
    now = timezone.now()
    if (key := (queue.model, column)) not in _first_due:
        _first_due[key] = prepared(
            lambda now: queue.filter(**{f"{column}__lte": now}).values_list("pk")[:1]
        )
    if not _first_due[key](now):  # spares an idle site the write lock
        return []
    due = queue.filter(**{f"{column}__lte": now})
    with transaction.atomic():
        if give_up:
            due.filter(give_up).update(**{column: None})
        rows = list(due.select_for_update(skip_locked=True).order_by(column)[:limit])
        queue.filter(pk__in=[row.pk for row in rows]).update(**{column: now + length}, **changes)
    return rows
