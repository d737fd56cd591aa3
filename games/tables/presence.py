"""Who is connected. Presence is a lease, so it also ends when the process that held it dies."""

from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.prepared import Query, prepared
from games.models import Seat, Table
from games.tables.changes import locked, publish
from games.tables.snapshots import Snapshot

LEASE = timedelta(seconds=30)
# Long enough for a reload, so that a seat does not flicker.
GRACE = timedelta(seconds=4)
# After an outage. A page may wait twenty seconds between two tries.
TIME_TO_RETURN = timedelta(seconds=30)


def here_now() -> dict[str, Any]:
    return {"online": True, "present_until": timezone.now() + LEASE}


def is_noted(snapshot: Snapshot, user_id: int | None) -> bool:
    """Whether `show_up` has nothing to write: no seat, or a lease that is not half over."""
    seat = snapshot.table.seat_of(user_id)
    if seat is None or snapshot.table.status == Table.Status.CLOSED:
        return True
    return seat.online and bool(_lease_beyond(seat.id, timezone.now() + LEASE / 2))


def show_up(snapshot: Snapshot, user_id: int | None) -> Snapshot:
    """Start or renew the lease of a viewer, if they have a seat."""
    seat = snapshot.table.seat_of(user_id)
    if seat is None or is_noted(snapshot, user_id):
        return snapshot
    if seat.online and _extend(Seat.objects.filter(pk=seat.id), LEASE):
        return snapshot
    with locked(snapshot.table.code) as current:
        Seat.objects.filter(pk=seat.id).update(**here_now())
        return publish(current)


def renew(seat_ids: list[int]) -> None:
    """Extend the leases that are half over."""
    if ageing := {pk for (pk,) in _ending_before(timezone.now() + LEASE / 2)} & set(seat_ids):
        _extend_unless_in_use(Seat.objects.filter(pk__in=ageing), LEASE)


def step_out(*seat_ids: int) -> None:
    _extend_unless_in_use(Seat.objects.filter(pk__in=seat_ids), GRACE)


def expect_everyone_back() -> None:
    """After an outage. Only this makes a lease longer than `LEASE`, so it marks who is expected."""
    _extend_unless_in_use(Seat.objects.filter(online=True), LEASE + TIME_TO_RETURN)


def expected_until(seat_id: int) -> datetime | None:
    """The end of this person's time to return from an outage, while it lasts."""
    leases = _lease_beyond(seat_id, timezone.now() + LEASE)
    return leases[0][0] - LEASE if leases else None


@transaction.atomic
def _extend_unless_in_use(seats: QuerySet[Seat], lease: timedelta) -> None:
    """To wait for a seat, while holding others, could deadlock with the action that uses it."""
    _extend(Seat.objects.filter(pk__in=seats.select_for_update(skip_locked=True)), lease)


def _extend(seats: QuerySet[Seat], lease: timedelta) -> int:
    """Only leases that still run. Nothing visible changes, so no table is locked."""
    return seats.filter(online=True).update(present_until=timezone.now() + lease)


def lapsed_tables() -> list[str]:
    return [code for (code,) in _tables_lapsed(timezone.now())]


def end_lapsed_leases(code: str) -> None:
    with locked(code) as snapshot:
        seats = Seat.objects.filter(table=snapshot.table.id, online=True)
        if seats.filter(present_until__lt=timezone.now()).update(online=False):
            publish(snapshot)


@prepared
def _lease_beyond(seat_id: int, moment: datetime) -> Query:
    seats = Seat.objects.filter(pk=seat_id, online=True, present_until__gt=moment)
    return seats.values_list("present_until")


@prepared
def _ending_before(moment: datetime) -> Query:
    return Seat.objects.filter(online=True, present_until__lt=moment).order_by().values_list("pk")


@prepared
def _tables_lapsed(now: datetime) -> Query:
    lapsed = Seat.objects.filter(online=True, present_until__lt=now)
    return lapsed.order_by().values_list("table__code").distinct()
