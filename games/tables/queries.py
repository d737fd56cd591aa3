"""Finding tables."""

import re
import unicodedata
from datetime import timedelta

from django.db.models import Exists, OuterRef
from django.utils import timezone

from accounts.blocks import blocked_ids
from accounts.models import User
from accounts.standing import may_browse
from games.models import Match, Seat, Table
from games.models.tables import CODE_ALPHABET, CODE_LENGTH
from games.tables.snapshots import Snapshot, snapshot_at
from games.tables.values import TableInfo

LISTED_TABLES = 30
BUSY_FOR = timedelta(minutes=2)


def tidy_code(typed: str) -> str:
    """The code in what someone typed or pasted, a whole link included; "" if there is none."""
    text = unicodedata.normalize("NFKC", typed).upper()
    if link := re.search(r"/T/([^/?#]+)", text):
        text = link[1]
    code = "".join(character for character in text if character.isalnum())
    return code if len(code) == CODE_LENGTH and set(code) <= set(CODE_ALPHABET) else ""


def open_tables(user: User | None) -> list[TableInfo]:
    """Public lobbies with somebody in them, newest first, less those that `user` must avoid."""
    if not may_browse(user):
        return []
    somebody_here = Exists(Seat.objects.filter(table=OuterRef("pk"), online=True))
    lobbies = Table.objects.filter(
        somebody_here, status=Table.Status.LOBBY, listed=True, locked=False
    )
    if user:
        lobbies = lobbies.exclude(seats__user__in=blocked_ids(user)).exclude(removed=user)
    newest = lobbies.order_by("-pk").values_list("code", "version")[:LISTED_TABLES]
    tables = (snapshot_at(code, version).table for code, version in newest)
    return [table for table in tables if not table.is_full]


def tables_of(user: User) -> list[Snapshot]:
    """The tables at which `user` has a seat, latest first.

    Of the finished ones only the latest, and those at which other people may want a rematch.
    """
    seats = Seat.objects.filter(user=user).exclude(table__status=Table.Status.CLOSED)
    seats = seats.exclude(table__status=Table.Status.FINISHED, left=True)
    others = Seat.objects.filter(table=OuterRef("table"), bot="", left=False).exclude(user=user)
    latest = seats.order_by("-table__active_at").values_list(
        "table__code", "table__version", "table__status", Exists(others)
    )
    return [
        snapshot_at(code, version)
        for place, (code, version, status, has_company) in enumerate(latest[:LISTED_TABLES])
        if status != Table.Status.FINISHED or has_company or place == 0
    ]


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
    """The match's table, if it is still open and this visitor has a seat there."""
    tables = Table.objects.filter(pk=match.table_id or 0, seats__user=user_id or 0)
    return tables.exclude(status=Table.Status.CLOSED).first()
