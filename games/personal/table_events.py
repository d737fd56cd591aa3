"""What a table's people should be told, and whether a notice is still true of it."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import NamedTuple

from games.models import Notice, Table
from games.personal.awaiting import awaited_users
from games.tables.snapshots import Snapshot

Kind = Notice.Kind
Status = Table.Status

LONG_CLOCK_SECONDS = 60 * 60
# The last sixth of a long clock is "nearly up".
WARNING_SHARE = 6
FIRST_DECISION = 1
LONGEST_WAIT = timedelta(days=14)


class Event(NamedTuple):
    user_id: int
    kind: Kind
    key: str


def is_nearly_up(clock: int | None, deadline: datetime | None, now: datetime) -> bool:
    if clock is None or deadline is None or clock < LONG_CLOCK_SECONDS:
        return False
    return (deadline - now).total_seconds() <= clock / WARNING_SHARE


def events_at(
    snapshot: Snapshot, now: datetime, *, just_started: bool, is_busy: bool = False
) -> Iterator[Event]:
    table, decision = snapshot.table, snapshot.decision
    people = [
        seat.user_id for seat in table.seats if seat.user_id and seat.is_person and not seat.left
    ]
    if table.status == Status.LOBBY and table.is_full and table.host_id and len(people) > 1:
        newest = max(seat.id for seat in table.seats)
        yield Event(table.host_id, Kind.FULL, f"full:{newest}")
    if table.status != Status.PLAYING or decision is None:
        return
    # The start tells of the first move too. At an arranged table, whoever arranged it does.
    is_first = decision.number == FIRST_DECISION
    if (is_first or just_started) and len(people) > 1 and not table.is_arranged:
        yield from (Event(each, Kind.READY, f"start:{decision.match_id}") for each in people)
    clock = table.options.clock
    if is_nearly_up(clock, table.deadline, now):
        kind = Kind.CLOCK
    elif not (is_first or is_busy) and (clock is None or clock >= LONG_CLOCK_SECONDS):
        kind = Kind.MOVE
    else:
        return
    yield from (Event(each, kind, f"{kind}:{decision}") for each in awaited_users(snapshot))


def still_holds(event: Event, snapshot: Snapshot, now: datetime) -> bool:
    table = snapshot.table
    seat = table.seat_of(event.user_id)
    match event.kind:
        case Kind.INVITATION:
            is_open = table.status == Status.LOBBY and not (table.is_full or table.locked)
            return is_open and not seat and any(each.user_id for each in table.seats)
        case Kind.READY | Kind.ROUND if not event.key.startswith("start:"):
            return bool(seat and not seat.left) and table.status in (Status.LOBBY, Status.PLAYING)
    return event in events_at(snapshot, now, just_started=True)
