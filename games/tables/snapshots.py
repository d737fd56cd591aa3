"""A table and its match at one version. A process reads each version at most once."""

import threading
from collections import OrderedDict
from dataclasses import dataclass, fields, replace
from typing import NamedTuple

from django.db import transaction

from accounts.models import site_policy
from accounts.standing import may_browse
from games.engine import Rules, SeatView, State, view_for
from games.models import ChatMessage, LoggedMove, Match, Seat, Table, codec
from games.models.ratings import shown_change
from games.tables.values import ChatLine, MatchInfo, PlayerResult, SeatInfo, TableInfo, TableOptions

CHAT_LINES = 30
MOVES_IN_A_TURN = 250  # ten seats, each taking back as often as it may
REMEMBERED_TABLES = 1024
PLAIN_OPTIONS = [option.name for option in fields(TableOptions) if option.name != "rules"]


class Decision(NamedTuple):
    """What a move answers. It names the match too, because a rematch counts anew."""

    match_id: int
    number: int

    def __str__(self) -> str:
        return f"{self.match_id}.{self.number}"


@dataclass(frozen=True, slots=True)
class Snapshot:
    table: TableInfo
    state: State | None  # holds every hand: show only `view`
    # The changes so far that were more than a move.
    other_changes: int = 0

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
    version = Table.objects.filter(code=code).values_list("version", flat=True).first()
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
    while True:
        table = Table.objects.select_related("match").get(code=code)
        snapshot = _assemble(table)
        # A commit between the queries would have mixed two versions.
        if Table.objects.filter(pk=table.pk, version=table.version).exists():
            return snapshot


def _moved_on(known: Snapshot | None) -> Snapshot | None:
    """In one query, a table at which another process has made moves and changed nothing else."""
    if known is None or known.table.match is None:
        return None
    columns = ("version", "move_count", "deadline", "match__step", "match__state")
    version, moves, deadline, step, state = Table.objects.values_list(*columns).get(
        code=known.table.code
    )
    if version - moves != known.other_changes:
        return None
    match = replace(known.table.match, step=step)
    table = replace(known.table, version=version, deadline=deadline, match=match)
    return replace(known, table=table, state=codec.decode_state(state))


def _assemble(table: Table) -> Snapshot:
    match = None if table.status == Table.Status.LOBBY else table.match
    options = {name: getattr(table, name) for name in PLAIN_OPTIONS}
    state = codec.decode_state(match.state) if match else None
    bot_picks = _bot_picks(match, state) if match and state and state.picks else set()
    policy = site_policy()
    info = TableInfo(
        id=table.pk,
        code=table.code,
        version=table.version,
        status=table.status,
        options=TableOptions(Rules.of(table.rules), **options),
        host_id=table.host_id,
        locked=table.locked,
        paused=table.paused,
        deadline=table.deadline,
        seats=tuple(_seat_info(seat, bot_picks) for seat in table.seats.select_related("user")),
        match=_match_info(match) if match else None,
        chat=_chat(table) if policy.chat else (),
        removed=() if match else tuple(table.removed.order_by("name").values_list("pk", "name")),
        unseated=tuple(table.unseated.order_by("name").values_list("pk", "name")),
        chat_on_site=policy.chat,
        members_only=not may_browse(None),
    )
    return Snapshot(info, state, table.version - table.move_count)


def _bot_picks(match: Match, state: State) -> set[int]:
    """The seats whose locked card a covering bot chose."""
    entries = LoggedMove.objects.filter(
        match=match, sequence__gt=match.step - MOVES_IN_A_TURN, decision=state.decision
    ).order_by("sequence")
    sources = {getattr(entry.move, "seat", -1): entry.source for entry in entries}
    return {seat for seat, source in sources.items() if source == LoggedMove.Source.COVER}


def _seat_info(seat: Seat, bot_picks: set[int]) -> SeatInfo:
    return SeatInfo(
        id=seat.pk,
        position=seat.position,
        user_id=seat.user_id,
        name=seat.user.name if seat.user else "",
        is_guest=bool(seat.user and seat.user.is_guest),
        bot=seat.bot,
        online=seat.online,
        timeouts=seat.timeouts,
        covered=seat.covered,
        left=seat.left,
        has_agreed=seat.agreed_after == seat.matches,
        matches=seat.matches,
        wins=seat.wins,
        heads=seat.heads,
        bot_picked=seat.position in bot_picks and seat.user_id is not None and not seat.covered,
    )


def _match_info(match: Match) -> MatchInfo:
    results: tuple[PlayerResult, ...] = ()
    if match.status != Match.Status.RUNNING:
        rows = match.players.values_list("abandoned", "rating_before", "rating_change")
        results = tuple(
            PlayerResult(left, shown_change(before, change)) for left, before, change in rows
        )
    return MatchInfo(match.pk, match.slug, match.origin, match.step, results)


def _chat(table: Table) -> tuple[ChatLine, ...]:
    newest = ChatMessage.objects.filter(table=table, hidden=False).order_by("-pk")[:CHAT_LINES]
    rows = newest.values_list("pk", "author_id", "author__name", "text", "phrase")
    return tuple(ChatLine(*row) for row in rows)[::-1]
