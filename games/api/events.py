"""What a program is told of its tables. It is all made from its own seat's view."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.utils import timezone

from accounts.prepared import Query, prepared
from games.engine import Rules, SeatView, view_for
from games.engine.record import positions, request_for, result_for
from games.engine.record.notation import Json
from games.history.records import timestamp
from games.models import Match, Seat, Table
from games.tables.snapshots import Snapshot, snapshot_at
from games.tables.values import TableInfo


@dataclass
class Sitting:
    code: str
    slug: str
    seat: int
    deals_told: int
    version: int = -1
    asked: str = ""
    covered: bool = False

    def event(self, kind: str, **fields: object) -> Json:
        return {"type": kind, "match": self.slug, **fields}


class Follower:
    """Remembers what one stream has said, by the id of each running match."""

    def __init__(self, user_id: int) -> None:
        self.user_id = user_id
        self.sittings: dict[int, Sitting] = {}

    def news(self) -> Iterator[Json]:
        running = {pk: (code, version) for pk, code, version in _running(self.user_id)}
        for match_id in self.sittings.keys() - running.keys():
            sitting = self.sittings.pop(match_id)
            yield from _results(sitting)
            yield sitting.event("end")
        for match_id, (code, version) in running.items():
            if match_id not in self.sittings or self.sittings[match_id].version < version:
                yield from self._news_at(snapshot_at(code, version))

    def _news_at(self, snapshot: Snapshot) -> Iterator[Json]:
        table, seat = snapshot.table, snapshot.table.seat_of(self.user_id)
        view = snapshot.view(seat.position) if seat else None
        if seat is None or view is None or table.match is None:
            return
        if (sitting := self.sittings.get(table.match.id)) is None:
            sitting = Sitting(table.code, table.match.slug, seat.position, len(view.scores))
            self.sittings[table.match.id] = sitting
            # The code of an unlisted table would let the program's owner in.
            code = table.code if table.options.listed else None
            yield sitting.event("start", seat=seat.position + 1, table=code)
        if len(view.scores) > sitting.deals_told:
            yield from _results(sitting)
        if seat.covered and not sitting.covered:
            yield sitting.event("covered")
        asked = "" if seat.covered else _question(snapshot, view)
        if asked and asked != sitting.asked:
            yield sitting.event("ask", decision=asked, **_time(table), request=request_for(view))
        sitting.version, sitting.asked, sitting.covered = table.version, asked, seat.covered


def _question(snapshot: Snapshot, view: SeatView) -> str:
    """Against the buffalo, the team's decisions are left to its people."""
    is_asked = snapshot.table.is_running and view.is_awaited and view.phase != "team"
    return f"{snapshot.decision}.{view.phase}" if is_asked else ""


def _time(table: TableInfo) -> Json:
    """Both ways, since a program's own clock may be wrong."""
    if not (table.options.clock and table.deadline):
        return {"deadline": None, "seconds_left": None}
    seconds = max(0, (table.deadline - timezone.now()).total_seconds())
    return {"deadline": timestamp(table.deadline), "seconds_left": round(seconds, 1)}


def _results(sitting: Sitting) -> Iterator[Json]:
    """From the log, because a stored state is already that of the next deal."""
    match = Match.objects.defer("state").get(slug=sitting.slug)
    moves = (entry.move for entry in match.log.order_by("sequence"))
    played = positions(Rules.of(match.rules), match.players.count(), moves)
    ends = [state for _move, state in played if state.phase in ("deal", "over")]
    for state in ends[sitting.deals_told :]:
        yield sitting.event("result", result=result_for(view_for(state, sitting.seat)))
    sitting.deals_told = len(ends)


@prepared
def _running(user_id: int) -> Query:
    seats = Seat.objects.filter(user=user_id, table__status=Table.Status.PLAYING, left=False)
    return seats.order_by("pk").values_list("table__match", "table__code", "table__version")
