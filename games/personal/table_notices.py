"""The notices that follow from tables. A worker finds them, so a move pays nothing for them."""

from collections import defaultdict
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db import transaction
from django.db.models import Count, Exists, OuterRef, Q, Subquery
from django.utils import timezone

from accounts.prepared import Query, prepared
from games.models import Notice, Seat, Table
from games.notifications.here import who_is_here
from games.notifications.notices import close, notify, open_notices
from games.personal.table_events import (
    LONG_CLOCK_SECONDS,
    LONGEST_WAIT,
    Event,
    events_at,
    is_nearly_up,
    still_holds,
)
from games.runtime import database
from games.tables.snapshots import snapshot_at
from games.tables.values import TableInfo

# With no clock, people who are playing just now are left alone.
QUIET = timedelta(seconds=10)
JUST_STARTED = timedelta(seconds=30)
# A move may have to wait for one such transaction.
TABLES_AT_ONCE = 10


class Examined(NamedTuple):
    stamp: object = None
    told: frozenset[Event] = frozenset()


class Findings(NamedTuple):
    examined: dict[str, Examined]
    news: list[tuple[TableInfo, frozenset[Event]]]
    stale: list[int]


class TableNotices:
    """Any number of processes may look: a notice's key makes it happen once."""

    def __init__(self) -> None:
        self._examined: dict[str, Examined] = {}

    async def look_at_tables(self) -> None:
        examined, news, stale = await database.read(find, self._examined)
        if stale:
            await database.write(close, Notice.objects.filter(pk__in=stale))
        for start in range(0, len(news), TABLES_AT_ONCE):
            await database.write(tell, news[start : start + TABLES_AT_ONCE])
        self._examined = examined


def find(before: dict[str, Examined]) -> Findings:
    """In two queries, and a snapshot of each table that has changed since `before`."""
    now, found = timezone.now(), Findings({}, [], [])
    tables = {row[0]: row for row in _waiting(now - QUIET, now - JUST_STARTED)}
    notices = defaultdict(list)
    for pk, user_id, kind, key, *row in _open_at_tables(now):
        notices[row[0]].append((pk, Event(user_id, kind, key)))
        tables[row[0]] = tuple(row)
    here = None
    for code, version, clock, deadline, active_at, started_at in tables.values():
        is_busy = clock is None and active_at >= now - QUIET
        stamp = version, is_busy, is_nearly_up(clock, deadline, now), notices[code]
        found.examined[code] = known = before.get(code, Examined())
        if known.stamp == stamp:
            continue
        snapshot = snapshot_at(code, version)
        found.stale.extend(pk for pk, each in notices[code] if not still_holds(each, snapshot, now))
        just_started = started_at is not None and started_at > now - JUST_STARTED
        events = set(events_at(snapshot, now, just_started=just_started, is_busy=is_busy))
        if events - known.told:
            # At the table, but with no socket: only a page that polls, or a program, is that.
            here = here or who_is_here()
            polling = {s.user_id for s in snapshot.table.seats if s.online} - set(here.users)
            events = {each for each in events if each.user_id not in polling}
        if new := frozenset(events - known.told):
            found.news.append((snapshot.table, new))
        found.examined[code] = Examined(stamp, frozenset(events))
    return found


@transaction.atomic
def tell(news: list[tuple[TableInfo, frozenset[Event]]]) -> None:
    """In one order, since an insert waits for another process's of the same key."""
    for table, events in sorted(news, key=lambda each: each[0].id):
        row = Table(pk=table.id, code=table.code)
        for kind, key in sorted({(each.kind, each.key) for each in events}):
            user_ids = [each.user_id for each in events if each.key == key]
            lasts = table.deadline - timezone.now() if table.deadline else LONGEST_WAIT
            notify(user_ids, kind, key, table=row, lasts=max(lasts, timedelta(minutes=10)))


COLUMNS = ("code", "version", "clock", "deadline", "active_at", "match__started_at")


@prepared
def _waiting(quiet_since: datetime, started_since: datetime) -> Query:
    seats = Seat.objects.filter(table=OuterRef("pk")).order_by().values("table")
    taken = Subquery(seats.annotate(count=Count("pk")).values("count"))
    company = Exists(seats.filter(bot="").annotate(count=Count("pk")).filter(count__gt=1))
    lobby, playing = Q(status=Table.Status.LOBBY), Q(status=Table.Status.PLAYING)
    lately = Q(match__started_at__gt=started_since) | Q(clock=None, active_at__lt=quiet_since)
    tables = Table.objects.filter(lobby | playing).filter(
        Q(lobby, company, size__lte=taken)
        | Q(playing, clock__gte=LONG_CLOCK_SECONDS)
        | Q(playing, lately, company)
    )
    return tables.values_list(*COLUMNS)


@prepared
def _open_at_tables(now: datetime) -> Query:
    notices = open_notices(now).filter(table__isnull=False)
    return notices.values_list("pk", "user", "kind", "key", *(f"table__{c}" for c in COLUMNS))
