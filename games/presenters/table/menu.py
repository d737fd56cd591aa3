"""What a viewer can do besides playing: the host's tools, reporting, leaving."""

from dataclasses import dataclass

from games.models import Table
from games.presenters.regions import Context, Scene


@dataclass(frozen=True, slots=True)
class Companion:
    """Another person at the table."""

    seat_id: int
    user_id: int
    name: str
    is_covered: bool


def tools_context(scene: Scene) -> Context:
    table, seat, user_id = scene.table, scene.seat, scene.viewer.user_id
    playing = table.status == Table.Status.PLAYING
    hosting = playing and scene.is_host
    companions = tuple(
        Companion(other.id, other.user_id, name, other.covered)
        for other, name in zip(table.seats, scene.names, strict=False)
        if user_id and other.user_id and other.user_id != user_id
    )
    return {
        "code": table.code,
        "slug": table.match and table.match.slug,
        "playing": playing,
        "may_pause": hosting and not table.paused,
        "may_cover": hosting and table.options.clock is None,
        "may_leave": seat is not None and not seat.left,
        "has_screen": table.options.spectators or seat is not None,
        "companions": companions,
    }
