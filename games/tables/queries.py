"""Finding tables."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection
from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from accounts.models import Block
from accounts.prepared import Query, Rows, prepared
from games.models import Match, Seat, Table
from games.models.tables import CODE_ALPHABET, CODE_LENGTH, SLOW_CLOCKS
from games.tables.snapshots import Snapshot, snapshot_at
from games.tables.values import TableInfo

LISTED_TABLES = 30
LISTED_WHILE_AWAY = timedelta(minutes=15)
BUSY_FOR = timedelta(minutes=2)


def tidy_code(typed: str) -> str:
    """The code in what someone typed or pasted, a whole link included; "" if there is none."""
    text = unicodedata.normalize("NFKC", typed).upper()
    if link := re.search(r"/T/([^/?#]+)", text):
        text = link[1]
    code = "".join(character for character in text if character.isalnum())
    return code if len(code) == CODE_LENGTH and set(code) <= set(CODE_ALPHABET) else ""


class PublicTables:
    """Tables for a list, and whom a block or a removal keeps from each."""

    def __init__(self, tables: list[TableInfo]) -> None:
        self._tables = tables
        self._closed_to: dict[int | None, set[str]] = defaultdict(set)
        codes_of = defaultdict(set)
        for table in self._tables:
            for user_id, _name in table.removed:
                self._closed_to[user_id].add(table.code)
            for seat in table.seats:
                if seat.user_id:
                    codes_of[seat.user_id].add(table.code)
        blocks = Block.objects.filter(Q(blocker__in=codes_of) | Q(blocked__in=codes_of))
        for pair in blocks.values_list("blocker", "blocked") if codes_of else ():
            for one, other in (pair, pair[::-1]):
                self._closed_to[one] |= codes_of[other]

    def open_to(self, user_id: int | None, *, is_member: bool) -> list[TableInfo]:
        closed = self._closed_to.get(user_id, ())
        visible = (table for table in self._tables if is_member or not table.members_only)
        return [table for table in visible if table.code not in closed][:LISTED_TABLES]


class Lobbies(PublicTables):
    """The public lobbies with a free seat and company: live before slow, and newest first."""

    def __init__(self, versions: Rows) -> None:
        self.versions = versions
        tables = (snapshot_at(code, version).table for code, version in versions)
        super().__init__([table for table in tables if not table.is_full])


def lobby_versions() -> Rows:
    """More than are listed, since some will be full or closed to the visitor."""
    return _lobby_versions(timezone.now() - LISTED_WHILE_AWAY)


@prepared
def _lobby_versions(seen_since: datetime) -> Query:
    people = Seat.objects.filter(table=OuterRef("pk"), user__isnull=False)
    lately_here = Exists(people.filter(Q(online=True) | Q(present_until__gt=seen_since)))
    is_slow = Q(clock__isnull=False, clock__gte=SLOW_CLOCKS.start)
    lobbies = Table.objects.filter(status=Table.Status.LOBBY, listed=True, locked=False)
    lobbies = lobbies.filter(lately_here | Q(is_slow, Exists(people)))
    # Slow tables gather over days, and must not push out those that start in a minute.
    ordered = lobbies.alias(is_slow=is_slow).order_by("is_slow", "-pk")
    return ordered.values_list("code", "version")[: 2 * LISTED_TABLES]


def tables_of(user_id: int) -> list[Snapshot]:
    """The tables at which this user has a seat, latest first.

    Of the finished ones only the latest, and those at which other people may want a rematch.
    """
    return [
        snapshot_at(code, version)
        for place, (code, version, status, has_company) in enumerate(_seats_of(user_id))
        if status != Table.Status.FINISHED or has_company or place == 0
    ]


@prepared
def _seats_of(user_id: int) -> Query:
    seats = Seat.objects.filter(user=user_id).exclude(table__status=Table.Status.CLOSED)
    seats = seats.exclude(table__status=Table.Status.FINISHED, left=True)
    seats = seats.filter(Q(table__home="") | Q(table__status=Table.Status.PLAYING))
    others = Seat.objects.filter(table=OuterRef("table"), bot="", user__owner=None, left=False)
    latest = seats.order_by("-table__active_at").values_list(
        "table__code", "table__version", "table__status", Exists(others.exclude(pk=OuterRef("pk")))
    )
    return latest[:LISTED_TABLES]


def seat_versions(user_ids: Collection[int]) -> dict[int, set[tuple[int, int]]]:
    """For each of these users who has a seat: the id and version of every such table."""
    versions = defaultdict(set)
    for user_id, table_id, version in _versions_for(set(user_ids)) if user_ids else ():
        versions[user_id].add((table_id, version))
    return versions


@prepared
def _versions_for(user_ids: set[int]) -> Query:
    seats = Seat.objects.filter(user__in=user_ids).exclude(table__status=Table.Status.CLOSED)
    return seats.order_by().values_list("user", "table", "table__version")


def busy_table_count() -> int:
    """Running matches that load the server; those played over days mostly do not."""
    since = timezone.now() - BUSY_FOR
    return Table.objects.filter(status=Table.Status.PLAYING, active_at__gte=since).count()


def may_look(table: TableInfo, user_id: int | None, *, is_member: bool) -> bool:
    """Anyone with the code sees the lobby; a match, only its players and allowed spectators."""
    if table.seat_of(user_id):
        return True
    in_play = table.status in (Table.Status.PLAYING, Table.Status.FINISHED)
    return (is_member or not table.members_only) and (table.options.spectators or not in_play)


def table_to_return_to(match: Match, user_id: int | None) -> Table | None:
    """The match's table, if it can have a rematch and this visitor has a seat there."""
    tables = Table.objects.filter(pk=match.table_id or 0, seats__user=user_id or 0, home="")
    return tables.exclude(status=Table.Status.CLOSED).first()
