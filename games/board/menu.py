"""What a viewer can do besides playing: the host's tools, reporting, leaving."""

from dataclasses import dataclass

from games.board.regions import Context, VisibleTable
from games.models import Table


@dataclass(frozen=True, slots=True)
class Companion:
    """Another person at the table."""

    seat_id: int
    user_id: int
    name: str
    may_be_covered: bool


def companions_context(visible: VisibleTable) -> Context:
    table, user_id = visible.table, visible.viewer.user_id
    may_cover = table.options.clock is None and visible.is_host
    companions = tuple(
        Companion(seat.id, seat.user_id, name, may_cover and not seat.covered)
        for seat, name in zip(table.seats, visible.names, strict=False)
        if user_id and seat.user_id and seat.user_id != user_id
    )
    return {"companions": companions, "code": table.code, "slug": table.match and table.match.slug}


def tools_context(visible: VisibleTable) -> Context:
    table, seat = visible.table, visible.seat
    playing = table.status == Table.Status.PLAYING
    return {
        "code": table.code,
        "playing": playing,
        "may_pause": playing and visible.is_host and not (table.paused or table.options.rated),
        "may_leave": seat is not None and not seat.left and (playing or not table.is_arranged),
        "waits_at": table.home if playing and table.is_daily else "",
        "has_screen": table.options.spectators or seat is not None,
    }
