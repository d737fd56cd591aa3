"""The lists on the home page."""

from dataclasses import dataclass, replace
from functools import lru_cache
from hashlib import sha256
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import mark_safe
from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.standing import may_browse
from games.board.rules_summary import clock_in_words, rules_in_short
from games.home.watching import MOST_MATCHES, Matches, running_matches
from games.live.topics import Drawing
from games.models import Table
from games.tables.queries import Lobbies, lobby_versions, tables_of
from games.tables.snapshots import Snapshot
from games.tables.takeovers import seats_on_offer
from games.tables.values import TableInfo
from games.tournaments.listing import Event, Events, current_events


@dataclass(frozen=True)
class Listing:
    code: str
    title: str
    game: str
    rated: bool
    sitters: tuple[tuple[str, int, str], ...]  # name, seat, and a bot's level
    size: int
    progress: str = ""
    awaits_you: bool = False
    is_to_watch: bool = False
    has_seat_on_offer: bool = False


class Offer(NamedTuple):
    """What one visitor may join or watch."""

    lobbies: list[TableInfo]
    matches: list[TableInfo]
    events: tuple[Event, ...]


class Public(NamedTuple):
    """What is on offer to anyone."""

    lobbies: Lobbies
    matches: Matches
    events: Events
    is_open_to_all: bool

    def offer_to(self, user_id: int | None, *, is_member: bool) -> Offer:
        return Offer(
            self.lobbies.open_to(user_id, is_member=is_member),
            self.matches.open_to(user_id, is_member=is_member)[:MOST_MATCHES],
            self.events.shown_to(user_id, may_browse=is_member or self.is_open_to_all),
        )


def lists_for(user: User | None) -> str:
    user_id, is_member = (user.pk, not user.is_guest) if user else (None, False)
    events = current_events(user_id or 0)
    is_open_to_all = not events.public or may_browse(None)
    public = Public(Lobbies(lobby_versions()), running_matches(), events, is_open_to_all)
    offer = public.offer_to(user_id, is_member=is_member)
    return draw_lists(user_id, tables_of(user_id) if user_id else [], offer).html


def draw_lists(user_id: int | None, seats: list[Snapshot], offer: Offer) -> Drawing:
    """The visitor's own tables, and what is on offer at others."""
    finished_last = sorted(seats, key=lambda each: each.table.status == Table.Status.FINISHED)
    own = [_own_table(snapshot, user_id) for snapshot in finished_last]
    own.sort(key=lambda listing: not listing.awaits_you)
    seated_at = {listing.code for listing in own}
    joinable = [_open_table(table) for table in offer.lobbies if table.code not in seated_at]
    running = [_match(table) for table in offer.matches if table.code not in seated_at]
    lists = {"own_tables": own, "open_tables": joinable, "matches": running}
    language = get_language()
    parts = {f"listing-{each.code}": _draw(each, language) for each in own + joinable + running}
    context = {
        **{name: [_draw(each, language) for each in found] for name, found in lists.items()},
        "events": offer.events,
        "digest": sha256(repr((lists, offer.events)).encode()).hexdigest()[:16],
    }
    html = render_to_string("home/tables.html", context).strip()
    return Drawing(mark_safe(html), parts)


@lru_cache(maxsize=512)
def _draw(listing: Listing, _language: str) -> str:
    return mark_safe(render_to_string("home/listing.html", {"listing": listing}).strip())


def _open_table(table: TableInfo) -> Listing:
    host = table.seat_of(table.host_id)
    return _listing(table, _("%(name)s’s table") % {"name": host.name} if host else table.code)


def _match(table: TableInfo) -> Listing:
    people = ", ".join(seat.marked_name for seat in table.seats if seat.user_id)
    listing = _listing(table, people)
    return replace(listing, is_to_watch=True, has_seat_on_offer=bool(seats_on_offer(table)))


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
    people = [seat.marked_name for seat in table.seats if seat.user_id not in (None, user_id)]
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
        sitters=tuple((seat.name, seat.position, seat.mark) for seat in table.seats),
        size=options.size,
        progress=progress,
        awaits_you=awaits_you,
    )
