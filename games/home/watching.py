"""The public matches that a visitor can watch."""

from datetime import datetime

from django.db.models import Exists, OuterRef
from django.utils import timezone

from accounts.prepared import Query, Rows, prepared
from games.models import Seat, Table
from games.tables.queries import BUSY_FOR, PublicTables
from games.tables.snapshots import snapshot_at

MOST_MATCHES = 5


class Matches(PublicTables):
    """The newest that somebody is playing now."""

    def __init__(self, rows: Rows) -> None:
        self.changes = _changes(rows)
        super().__init__([snapshot_at(code, version).table for code, version, _moves in rows])


def running_matches(known: Matches | None = None) -> Matches:
    """`known` itself, if nothing but moves has happened since."""
    rows = _running(timezone.now() - BUSY_FOR)
    return known if known and known.changes == _changes(rows) else Matches(rows)


def _changes(rows: Rows) -> list[tuple[str, int]]:
    return [(code, version - moves) for code, version, moves in rows]


@prepared
def _running(since: datetime) -> Query:
    """More than are listed, since some will be closed to the visitor."""
    somebody_plays = Exists(Seat.objects.filter(table=OuterRef("pk"), online=True, covered=False))
    public = Table.objects.filter(status=Table.Status.PLAYING, listed=True, spectators=True)
    running = public.filter(somebody_plays, paused=False, active_at__gte=since).order_by("-pk")
    return running.values_list("code", "version", "move_count")[: 2 * MOST_MATCHES]
