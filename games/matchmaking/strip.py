"""The wait, as every page shows it."""

from collections.abc import Collection
from datetime import datetime
from math import ceil
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q
from django.urls import reverse
from django.utils import timezone

from accounts.prepared import Query, prepared
from games.matchmaking.queries import LONGEST_WAIT, Status, calm_pages
from games.models import Seat, Table, Waiter
from games.personal.strips import Strip, strip_source


class Wait(NamedTuple):
    status: str
    rated: bool
    due_at: datetime | None
    is_free: bool
    code: str | None

    def seconds_left(self) -> int:
        return max(0, ceil((self.due_at - timezone.now()).total_seconds())) if self.due_at else 0

    def taken_from(self) -> tuple[str, ...]:
        """The pages that need not ask."""
        return calm_pages() if self.is_free else ()


@strip_source
def strips(user_ids: Collection[int]) -> dict[int, Strip]:
    rows = _waits(timezone.now() - LONGEST_WAIT, set(user_ids))
    return {user_id: _strip(Wait(*wait)) for user_id, *wait in rows}


def _strip(wait: Wait) -> Strip:
    is_urgent = wait.status in (Status.ASKED, Status.SEATED)
    leads_to = reverse("table", args=[wait.code]) if wait.code else ""
    return Strip("matchmaking/strip.html", wait, is_urgent, leads_to)


@prepared
def _waits(oldest: datetime, user_ids: set[int]) -> Query:
    """Nobody is led to a table that they have left."""
    seats = Seat.objects.filter(table=OuterRef("table"), user=OuterRef("user"), left=False)
    is_in_play = Exists(seats.filter(table__status=Table.Status.PLAYING))
    waiters = Waiter.objects.filter(Q(table=None) | is_in_play, since__gt=oldest, user__in=user_ids)
    return waiters.values_list("user", "status", "rated", "due_at", "is_free", "table__code")
