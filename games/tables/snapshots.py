"""A table and its match at one version. A process reads each version at most once."""

import threading
from collections import OrderedDict
from typing import NamedTuple

from django.db import transaction
from msgspec import Struct
from msgspec.structs import replace

from games.engine import SeatView, State, view_for
from games.models import Table, codec
from games.tables.reading import read_moves, read_table, read_version
from games.tables.values import TableInfo

REMEMBERED_TABLES = 1024


class Decision(NamedTuple):
    """What a move answers. It names the match too, because a rematch counts anew."""

    match_id: int
    number: int

    def __str__(self) -> str:
        return f"{self.match_id}.{self.number}"


class Snapshot(Struct, frozen=True):
    table: TableInfo
    state: State | None  # holds every hand: show only `view`
    # The changes so far that were more than a move.
    other_changes: int = 0
    seed: str = ""  # as secret as the state: the coming deals follow from it

    @property
    def decision(self) -> Decision | None:
        match = self.table.match
        return Decision(match.id, self.state.decision) if match and self.state else None

    def view(self, seat: int | None) -> SeatView | None:
        return None if self.state is None else view_for(self.state, seat)


_remembered: OrderedDict[str, Snapshot] = OrderedDict()
_lock = threading.Lock()


def find_snapshot(code: str) -> Snapshot | None:
    """The table as it is now, if there is one with this code."""
    version = read_version(code)
    return None if version is None else snapshot_at(code, version)


def snapshot_at(code: str, version: int) -> Snapshot:
    """The table at this version or a later one."""
    if snapshot := recall(code, version):
        return snapshot
    snapshot = _moved_on(recall(code)) or read_snapshot(code)
    # What a transaction reads of its own writes may yet be rolled back.
    transaction.on_commit(lambda: remember(snapshot))
    return snapshot


def recall(code: str, version: int = 0) -> Snapshot | None:
    """Without touching the database: the table, if it is known at this version or later."""
    snapshot = _remembered.get(code)
    return snapshot if snapshot and snapshot.table.version >= version else None


def remember(snapshot: Snapshot) -> None:
    """A table that everyone has left is seldom asked for again, and is dropped instead."""
    code = snapshot.table.code
    if not snapshot.table.is_running and not any(seat.online for seat in snapshot.table.seats):
        return forget(code)
    with _lock:
        if not recall(code, snapshot.table.version):
            _remembered[code] = snapshot
            _remembered.move_to_end(code)
        if len(_remembered) > REMEMBERED_TABLES:
            _remembered.popitem(last=False)


def forget(code: str) -> None:
    with _lock:
        _remembered.pop(code, None)


def versions_of(codes: list[str]) -> dict[str, int]:
    return dict(Table.objects.filter(code__in=codes).values_list("code", "version"))


def read_snapshot(code: str) -> Snapshot:
    table, state, move_count, seed = read_table(code)
    return Snapshot(table, state, table.version - move_count, seed)


def _moved_on(known: Snapshot | None) -> Snapshot | None:
    """In one query, a table at which another process has made moves and changed nothing else."""
    if known is None or known.table.match is None:
        return None
    version, moves, deadline, step, state = read_moves(known.table.code)[0]
    if version - moves != known.other_changes:
        return None
    match = replace(known.table.match, step=step)
    table = replace(known.table, version=version, deadline=deadline, match=match)
    return replace(known, table=table, state=codec.decode_state(state))
