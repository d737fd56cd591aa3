"""Finding tables."""

import re
import unicodedata
from datetime import timedelta

from django.db.models import Exists, OuterRef
from django.utils import timezone

from accounts.blocks import blocked_ids
from accounts.models import User
from games.models import Seat, Table
from games.models.tables import CODE_ALPHABET, CODE_LENGTH
from games.queries.snapshots import Snapshot, snapshot_at
from games.queries.table_info import TableInfo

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
    """The lobbies and running matches in which `user` has a seat, latest first."""
    tables = Table.objects.filter(
        seats__user=user, status__in=(Table.Status.LOBBY, Table.Status.PLAYING)
    )
    latest = tables.order_by("-active_at").values_list("code", "version")[:LISTED_TABLES]
    return [snapshot_at(code, version) for code, version in latest]


def busy_table_count() -> int:
    """Running matches that load the server; those played over days mostly do not."""
    since = timezone.now() - BUSY_FOR
    return Table.objects.filter(status=Table.Status.PLAYING, active_at__gte=since).count()


def may_look(table: TableInfo, user_id: int | None) -> bool:
    """Anyone with the code sees the lobby; a match, only its players and allowed spectators."""
    in_play = table.status in (Table.Status.PLAYING, Table.Status.FINISHED)
    return not in_play or table.options.spectators or table.seat_of(user_id) is not None
