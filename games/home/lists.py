"""The two lists on the home page."""

from dataclasses import dataclass
from functools import lru_cache
from hashlib import sha256

from django.template.loader import render_to_string
from django.utils.safestring import mark_safe
from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _

from accounts.models import User
from games.board.rules_summary import clock_in_words, rules_in_short
from games.live.topics import Drawing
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


def lists_for(user: User | None) -> str:
    own = tables_of(user.pk) if user else []
    return draw_lists(user.pk if user else None, own, open_tables(user)).html


def draw_lists(user_id: int | None, seats: list[Snapshot], lobbies: list[TableInfo]) -> Drawing:
    """The visitor's own tables, and the open ones."""
    own = [_own_table(snapshot, user_id) for snapshot in seats]
    own.sort(key=lambda listing: not listing.awaits_you)
    seated_at = {listing.code for listing in own}
    joinable = [_open_table(table) for table in lobbies if table.code not in seated_at]
    parts = {f"listing-{each.code}": _draw(each, get_language()) for each in own + joinable}
    drawn = list(parts.values())
    context = {
        "own_tables": drawn[: len(own)],
        "open_tables": drawn[len(own) :],
        "digest": sha256(repr((own, joinable)).encode()).hexdigest()[:16],
    }
    html = render_to_string("home/tables.html", context).strip()
    return Drawing(mark_safe(html), parts)


@lru_cache(maxsize=512)
def _draw(listing: Listing, _language: str) -> str:
    return mark_safe(render_to_string("home/listing.html", {"listing": listing}).strip())


def _open_table(table: TableInfo) -> Listing:
    host = table.seat_of(table.host_id)
    return _listing(table, _("%(name)s’s table") % {"name": host.name} if host else table.code)


def _own_table(snapshot: Snapshot, user_id: int | None) -> Listing:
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


def _company(table: TableInfo, user_id: int | None) -> str:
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
