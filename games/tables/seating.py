"""Sitting down and getting up."""

from django.utils.translation import gettext as _

from accounts.errors import Refusal
from accounts.models import User
from games.bots import LEVELS
from games.bots.cast import CAST, look_of, names_for
from games.models import Seat, Table
from games.tables import guards
from games.tables.changes import locked, publish
from games.tables.hosting import require_may_sit
from games.tables.presence import here_now
from games.tables.snapshots import Snapshot
from games.tables.starting import start_if_full
from games.tables.takeovers import require_welcome, standings_so_far
from games.tables.values import SeatInfo, TableInfo

Status = Table.Status


def require_free_seat(table: TableInfo) -> None:
    """What can be checked before a newcomer is made a guest."""
    guards.require_status(table, Status.LOBBY)
    if table.locked:
        raise Refusal(_("The host has locked this table."), status=403)
    _require_room(table)


def join(code: str, user: User) -> Snapshot:
    with locked(code) as snapshot:
        table = snapshot.table
        if table.seat_of(user.pk):
            return snapshot
        require_free_seat(table)
        require_may_sit(user, table.options)
        require_welcome(table, user)
        _sit_down(table, user, **here_now())
        Table(pk=table.id).unseated.remove(user.pk)
        host = table.host_id if table.seat_of(table.host_id) else user.pk
        return start_if_full(publish(snapshot, host=host))


def leave(code: str, user_id: int | None) -> Snapshot:
    with locked(code) as snapshot:
        return vacate(snapshot, guards.require_seat(snapshot.table, user_id))


def vacate(snapshot: Snapshot, seat: SeatInfo) -> Snapshot:
    """Get a person up from a locked table. In a running match, a bot covers for them.

    A table that everyone has left stays until it is idle, so that they can come back.
    """
    table = snapshot.table
    if table.status == Status.CLOSED:
        return snapshot
    row = Seat.objects.filter(pk=seat.id)
    if table.status == Status.LOBBY:
        row.delete()
    else:
        row.update(left=True, covered=seat.covered or table.status == Status.PLAYING)
    staying = [other for other in table.seats if other.is_person and not other.left]
    staying = [other for other in staying if other.id != seat.id]
    if not staying:
        return publish(snapshot, locked=False)
    if seat.user_id != table.host_id:
        return publish(snapshot)
    return publish(snapshot, host=max(staying, key=lambda other: other.online).user_id)


def add_bots(code: str, user_id: int | None, level: str, *, fill: bool = False) -> Snapshot:
    """Seat one bot, or one in every free seat."""
    with locked(code) as snapshot:
        table = _hosted_lobby(snapshot, user_id)
        _check_level(level)
        _require_room(table)
        positions = _free_positions(table)[: None if fill else 1]
        names = names_for([level] * len(positions), (seat.name for seat in table.seats))
        Seat.objects.bulk_create(
            Seat(table_id=table.id, position=position, bot=level, name=name)
            for position, name in zip(positions, names, strict=True)
        )
        return start_if_full(publish(snapshot))


def add_program(snapshot: Snapshot, program: User) -> Snapshot:
    """To a locked table. `games.programs.lobby` decides who may seat which."""
    table = snapshot.table
    guards.require_status(table, Status.LOBBY)
    guards.require_open_to_programs(table.options)
    _require_room(table)
    _sit_down(table, program)
    return publish(snapshot)


def set_bot_level(code: str, user_id: int | None, seat_id: int, level: str) -> Snapshot:
    with locked(code) as snapshot:
        seat = guards.seat_with_id(_hosted_lobby(snapshot, user_id), seat_id)
        _check_level(level)
        if not seat.bot:
            raise Refusal(_("A person sits there, not a bot."), status=409)
        look = look_of(seat.name)
        name = "" if look is None else CAST[level][look]
        Seat.objects.filter(pk=seat.id).update(bot=level, name=name)
        return publish(snapshot)


def remove_seat(code: str, user_id: int | None, seat_id: int) -> Snapshot:
    """Send away a bot, or a person, who then stays out until readmitted."""
    with locked(code) as snapshot:
        table = _hosted_lobby(snapshot, user_id)
        seat = guards.seat_with_id(table, seat_id)
        if seat.user_id and seat.user_id in (table.host_id, user_id):
            raise Refusal(_("The host cannot be removed."), status=403)
        if seat.user_id and seat.is_person:
            guards.require_own_host(table, user_id)
            Table(pk=table.id).removed.add(seat.user_id)
        Seat.objects.filter(pk=seat.id).delete()
        return publish(snapshot)


def readmit(code: str, user_id: int | None, removed_id: int) -> Snapshot:
    """Let a person who was removed sit down again."""
    with locked(code) as snapshot:
        table = _hosted_lobby(snapshot, user_id)
        guards.require_own_host(table, user_id)
        if removed_id not in dict(table.removed):
            return snapshot
        Table(pk=table.id).removed.remove(removed_id)
        return publish(snapshot)


def _hosted_lobby(snapshot: Snapshot, user_id: int | None) -> TableInfo:
    guards.require_host(snapshot.table, user_id)
    guards.require_status(snapshot.table, Status.LOBBY)
    return snapshot.table


def _require_room(table: TableInfo) -> None:
    if table.is_full:
        raise Refusal(_("This table is full."), status=409)


def _sit_down(table: TableInfo, user: User, **columns: object) -> None:
    columns |= standings_so_far(table, user)
    Seat.objects.create(table_id=table.id, position=_free_positions(table)[0], user=user, **columns)


def _check_level(level: str) -> None:
    if level not in LEVELS:
        raise Refusal(_("There is no bot of that level."))


def _free_positions(table: TableInfo) -> list[int]:
    taken = {seat.position for seat in table.seats}
    free = [position for position in range(table.options.size) if position not in taken]
    # At a table that was made smaller, somebody may sit beyond its size until the start.
    return free[: table.options.size - len(taken)]
