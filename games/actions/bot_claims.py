"""Sharing out the bots' work among processes."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from games.models import Table

# If the process that claimed a table dies, another takes over after this long.
CLAIM = timedelta(seconds=5)


def claim_due_tables(limit: int) -> list[tuple[str, int]]:
    """Codes and versions of tables whose bots should move, the longest waiting first."""
    now = timezone.now()
    due = Table.objects.filter(bots_due_at__lte=now)
    if not due.exists():  # spares an idle site the write lock
        return []
    with transaction.atomic():
        waiting = due.select_for_update(skip_locked=True).order_by("bots_due_at")
        claimed = list(waiting.values_list("code", "version")[:limit])
        codes = [code for code, _version in claimed]
        Table.objects.filter(code__in=codes).update(bots_due_at=now + CLAIM)
    return claimed
