"""Sharing work out among processes. A row falls due at a time, and a claim moves that ahead."""

from datetime import timedelta
from typing import TypeVar

from django.db import transaction
from django.db.models import Model, Q, QuerySet
from django.utils import timezone

Row = TypeVar("Row", bound=Model)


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
    due = queue.filter(**{f"{column}__lte": now})
    if not due.exists():  # spares an idle site the write lock
        return []
    with transaction.atomic():
        if give_up:
            due.filter(give_up).update(**{column: None})
        rows = list(due.select_for_update(skip_locked=True).order_by(column)[:limit])
        queue.filter(pk__in=[row.pk for row in rows]).update(**{column: now + length}, **changes)
    return rows
