"""The two lists on the home page."""

from dataclasses import dataclass
from hashlib import sha256

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import User
from games.board.rules_summary import clock_in_words, rules_in_short
from games.tables.queries import open_tables, tables_of
from games.tables.snapshots import Snapshot
from games.tables.values import TableInfo


@dataclass(frozen=True)
class Listing:
    code: str
    title: str
    game: str
    rated: bool
    sitters: tuple[tuple[str, int, bool], ...]  # name, seat, and whether it is a bot
    size: int
    progress: str = ""
    awaits_you: bool = False


def home_lists(user: User | None) -> dict[str, object]:
    """The visitor's own tables, the open ones, and a digest that changes when either does."""
    own = [_own_table(snapshot, user.pk) for snapshot in tables_of(user)] if user else []
    own.sort(key=lambda listing: not listing.awaits_you)
    seated_at = {listing.code for listing in own}
    joinable = [_open_table(table) for table in open_tables(user) if table.code not in seated_at]
    digest = sha256(repr((own, joinable)).encode()).hexdigest()[:16]
    return {"own_tables": own, "open_tables": joinable, "digest": digest}


def _open_table(table: TableInfo) -> Listing:
    host = table.seat_of(table.host_id)
    return _listing(table, _("%(name)s’s table") % {"name": host.name} if host else table.code)


def _own_table(snapshot: Snapshot, user_id: int) -> Listing:
    table = snapshot.table
    seat = table.seat_of(user_id)
    title = _company(table, user_id)
    view = snapshot.view(None)
    if view is None or seat is None:
        return _listing(table, title, _("Not started"))
    if view.phase == "over":
        return _listing(table, title, _("Finished"))
    if table.paused:
        return _listing(table, title, _("Paused"))
    return _listing(table, title, _("Playing"), awaits_you=seat.position in view.awaited)


def _company(table: TableInfo, user_id: int) -> str:
    people = [seat.name for seat in table.seats if seat.user_id not in (None, user_id)]
    bots = sum(bool(seat.bot) for seat in table.seats)
    if people:
        return _("With %(names)s") % {"names": ", ".join(people)}
    if bots:
        return ngettext("With %d bot", "With %d bots", bots) % bots
    return _("Your table")


def _listing(table: TableInfo, title: str, progress: str = "", awaits_you: bool = False) -> Listing:
    options = table.options
    return Listing(
        code=table.code,
        title=title,
        game=f"{rules_in_short(options.rules)} · {clock_in_words(options.clock)}",
        rated=options.rated,
        sitters=tuple((seat.name, seat.position, bool(seat.bot)) for seat in table.seats),
        size=options.size,
        progress=progress,
        awaits_you=awaits_you,
    )
