"""The games that wait for someone's move."""

from collections import defaultdict
from collections.abc import Collection
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from django.urls import reverse

from accounts.prepared import Query, prepared
from games.models import Seat, Table
from games.tables.snapshots import Snapshot, snapshot_at

# A table's code and version.
TableAt = tuple[str, int]


class Game(NamedTuple):
    path: str
    others: tuple[str, ...]
    deadline: datetime | None


def awaited_users(snapshot: Snapshot) -> list[int]:
    """Not someone who plays only bots with no clock: nothing is lost if they never return."""
    table, state = snapshot.table, snapshot.state
    if state is None or not table.is_running:
        return []
    if table.options.clock is None and sum(not seat.mark for seat in table.seats) < 2:
        return []
    seats = (table.seats[position] for position in state.awaited)
    return [seat.user_id for seat in seats if seat.user_id and seat.is_person and not seat.covered]


def running_tables(user_ids: Collection[int]) -> dict[int, list[TableAt]]:
    tables = defaultdict(list)
    for user_id, code, version in _seats(set(user_ids)):
        tables[user_id].append((code, version))
    return tables


@prepared
def _seats(user_ids: set[int]) -> Query:
    seats = Seat.objects.filter(table__status=Table.Status.PLAYING, user__in=user_ids).order_by()
    return seats.values_list("user", "table__code", "table__version")


def games_awaiting(user_id: int, tables: list[TableAt], page: str) -> tuple[Game, ...]:
    """The most pressing first. The table of `page` is left out, so its turns cost nothing here."""
    found = (_games_at(*table).get(user_id) for table in tables if f"/{table[0]}/" not in page)
    games = filter(None, found)
    return tuple(sorted(games, key=lambda game: (not game.deadline, game.deadline, game.path)))


@lru_cache(maxsize=4096)
def _games_at(code: str, version: int) -> dict[int, Game]:
    snapshot = snapshot_at(code, version)
    people = [seat for seat in snapshot.table.seats if seat.is_person]
    return {
        user_id: Game(
            reverse("table", args=[code]),
            tuple(seat.name for seat in people if seat.user_id != user_id),
            snapshot.table.deadline,
        )
        for user_id in awaited_users(snapshot)
    }
