"""Who is connected. Presence is a lease, so it also ends when the process that held it dies."""

from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.models import Seat, Table
from games.tables.changes import locked, publish
from games.tables.snapshots import Snapshot

LEASE = timedelta(seconds=30)
# Long enough for a reload, so that a seat does not flicker.
GRACE = timedelta(seconds=4)


def here_now() -> dict[str, Any]:
    return {"online": True, "present_until": timezone.now() + LEASE}


def show_up(snapshot: Snapshot, user_id: int | None) -> Snapshot:
    """Start or renew the lease of a viewer, if they have a seat."""
    seat = snapshot.table.seat_of(user_id)
    if seat is None or snapshot.table.status == Table.Status.CLOSED:
        return snapshot
    if seat.online and _extend(Seat.objects.filter(pk=seat.id), LEASE):
        return snapshot
    with locked(snapshot.table.code) as current:
        Seat.objects.filter(pk=seat.id).update(**here_now())
        return publish(current)


@transaction.atomic
def renew(seat_ids: list[int]) -> None:
    """Extend the leases that are half over. A seat in use is left for the next time.

    To wait for it, while holding other seats, could deadlock with the action that uses it.
    """
    ageing = Seat.objects.filter(pk__in=seat_ids, present_until__lt=timezone.now() + LEASE / 2)
    _extend(Seat.objects.filter(pk__in=ageing.select_for_update(skip_locked=True)), LEASE)


def step_out(seat_id: int) -> None:
    _extend(Seat.objects.filter(pk=seat_id), GRACE)


def _extend(seats: QuerySet[Seat], lease: timedelta) -> int:
    """Only leases that still run. Nothing visible changes, so no table is locked."""
    return seats.filter(online=True).update(present_until=timezone.now() + lease)


def lapsed_tables() -> list[str]:
    lapsed = Seat.objects.filter(online=True, present_until__lt=timezone.now())
    return list(set(lapsed.values_list("table__code", flat=True)))


def end_lapsed_leases(code: str) -> None:
    with locked(code) as snapshot:
        seats = Seat.objects.filter(table=snapshot.table.id, online=True)
        if seats.filter(present_until__lt=timezone.now()).update(online=False):
            publish(snapshot)
