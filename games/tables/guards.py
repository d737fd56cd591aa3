"""Who may do what at a table, and when. Each guard refuses with the reason."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.errors import Refusal
from games.engine import State
from games.models import Table
from games.tables.snapshots import Snapshot
from games.tables.values import SeatInfo, TableInfo, TableOptions

NOT_NOW = {
    "lobby": gettext_lazy("The match has not started yet."),
    "playing": gettext_lazy("The match has already started."),
    "finished": gettext_lazy("The match is over."),
    "closed": gettext_lazy("This table is closed."),
}


def require_status(table: TableInfo, *statuses: str) -> None:
    if table.status not in statuses:
        raise Refusal(NOT_NOW[table.status], status=409)


def require_open(table: TableInfo) -> None:
    require_status(table, Table.Status.LOBBY, Table.Status.PLAYING, Table.Status.FINISHED)


def require_playing(snapshot: Snapshot) -> State:
    if snapshot.table.status != Table.Status.PLAYING:
        raise Refusal(NOT_NOW[snapshot.table.status], 409, "not_playing")
    assert snapshot.state is not None
    return snapshot.state


def require_open_to_programs(options: TableOptions) -> None:
    if not options.allows_programs:
        raise Refusal(_("Programs do not play at rated or slow tables."), status=409)


def require_seat(table: TableInfo, user_id: int | None) -> SeatInfo:
    seat = table.seat_of(user_id)
    if seat is None:
        raise Refusal(_("You have no seat at this table."), 403, "no_seat")
    return seat


def require_host(table: TableInfo, user_id: int | None) -> None:
    if not table.is_host(user_id):
        raise Refusal(_("Only the host can do that."), status=403)


def require_own_host(table: TableInfo, user_id: int | None) -> None:
    require_host(table, user_id)
    if not table.is_own_host(user_id):
        raise Refusal(_("You only stand in for the host, so that has to wait for them."), 403)


def seat_with_id(table: TableInfo, seat_id: int) -> SeatInfo:
    """By id, not position: a click on a stale page must not hit whoever sits there now."""
    for seat in table.seats:
        if seat.id == seat_id:
            return seat
    raise Refusal(_("That player is no longer at the table."), status=409)
