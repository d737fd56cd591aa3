"""Starting a match: from the lobby, again, in one click, or from a given position."""

from collections.abc import Sequence

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.blocks import kept_apart_from
from accounts.errors import Refusal
from accounts.models import Block, User
from accounts.standing import those_who_may_play
from games.engine import Rules, new_match
from games.engine.rules import MIN_SEATS
from games.models import Match, Player, Seat, Table
from games.tables import guards, log, takeovers
from games.tables.changes import locked, publish
from games.tables.hosting import create_table, require_capacity, require_may_sit
from games.tables.names import BUFFALO
from games.tables.presence import here_now
from games.tables.snapshots import Snapshot
from games.tables.values import TableInfo, TableOptions

QUICK_RULES = Rules(deals=1)
QUICK_OPPONENTS = ("easy", "medium", "hard")


def start_match(code: str, user_id: int | None) -> Snapshot:
    with locked(code) as snapshot:
        table = snapshot.table
        guards.require_host(table, user_id)
        if table.status == Table.Status.PLAYING:
            return snapshot
        guards.require_status(table, Table.Status.LOBBY)
        if len(table.seats) < _fewest_seats(table):
            raise Refusal(_("A match needs two players. Invite a friend or add a bot."), 409)
        if late := _awaited(table, user_id):
            message = _("A rated match starts when all are here and ready. Not yet: %(names)s.")
            raise Refusal(message % {"names": ", ".join(late)}, status=409)
        require_capacity()
        return _begin(snapshot, user_id)


def start_if_full(snapshot: Snapshot) -> Snapshot:
    """A locked slow lobby does not wait for its host, nor for a busy site: it is little load."""
    table = snapshot.table
    is_waiting = table.status == Table.Status.LOBBY and table.options.is_slow
    if is_waiting and table.is_full and not table.not_ready:
        return _begin(snapshot, None, fewest=table.options.size)
    return snapshot


def rematch(code: str, user_id: int | None) -> Snapshot:
    """The same options and whoever is still there; with too few, it is back to the lobby.

    At a rated table everyone has to ask for it.
    """
    with locked(code) as snapshot:
        table = snapshot.table
        seat = table.seat_of(user_id)
        if not (table.options.rated and seat and not seat.left):
            guards.require_host(table, user_id)
        if table.status == Table.Status.PLAYING:
            return snapshot
        guards.require_status(table, Table.Status.FINISHED)
        if _awaited(table, user_id):
            return agree(code, user_id)
        return _begin(snapshot, user_id)


def agree(code: str, user_id: int | None) -> Snapshot:
    """Say yes to the next match."""
    with locked(code) as snapshot:
        seat = guards.require_seat(snapshot.table, user_id)
        guards.require_status(snapshot.table, Table.Status.LOBBY, Table.Status.FINISHED)
        require_may_sit(User.objects.get(pk=seat.user_id or 0), snapshot.table.options)
        Seat.objects.filter(pk=seat.id).update(agreed_after=seat.matches, **here_now())
        return start_if_full(publish(snapshot))


def reopen_lobby(code: str, user_id: int | None) -> Snapshot:
    """After a match, let players come and go before the next."""
    with locked(code) as snapshot:
        guards.require_host(snapshot.table, user_id)
        guards.require_status(snapshot.table, Table.Status.FINISHED, Table.Status.LOBBY)
        if snapshot.table.status == Table.Status.LOBBY:
            return snapshot
        _reseat(snapshot.table, user_id)
        return publish(snapshot, status=Table.Status.LOBBY)


@transaction.atomic
def play_against_bots(
    user: User, rules: Rules = QUICK_RULES, opponents: Sequence[str] = QUICK_OPPONENTS
) -> Table:
    table = create_table(user, TableOptions(rules, size=1 + len(opponents)), (None, *opponents))
    with locked(table.code) as snapshot:
        _begin(snapshot, user.pk)
    return table


@transaction.atomic
def play_from(
    user: User, rules: Rules, bots: Sequence[str | None], made: Sequence[log.Made], seed: str = ""
) -> Table:
    """Go on from the position after the moves `made`. `bots` is as for `create_table`.

    With the `seed` of an embargoed match, this one is under the same embargo.
    """
    table = create_table(user, TableOptions(rules, size=len(bots), spectators=not seed), bots)
    with locked(table.code) as snapshot:
        _begin(snapshot, user.pk, made, seed)
    return table


def _fewest_seats(table: TableInfo) -> int:
    return MIN_SEATS - table.options.rules.extra_seats


def _begin(
    snapshot: Snapshot,
    asked_by: int | None,
    opening: Sequence[log.Made] = (),
    seed: str = "",
    fewest: int = 0,
) -> Snapshot:
    table, options = snapshot.table, snapshot.table.options
    seats = _reseat(table, asked_by)
    has_people = any(seat.user and not seat.user.is_program for seat in seats)
    if len(seats) < (fewest or _fewest_seats(table)) or not has_people:
        return publish(snapshot, status=Table.Status.LOBBY)
    origin = Match.Origin.RETRY if opening else Match.Origin.TABLE
    match = create_match(table.id, options, seats, origin, opening=opening, seed=seed)
    return publish(snapshot, status=Table.Status.PLAYING, match=match, paused=False)


def create_match(
    table_id: int,
    options: TableOptions,
    seats: Sequence[Seat],
    origin: Match.Origin,
    *,
    opening: Sequence[log.Made] = (),
    seed: str = "",
) -> Match:
    """A match with its players and its first deal, for the caller to publish."""
    match = Match.objects.create(
        table_id=table_id,
        origin=origin,
        rules=options.rules.options(),
        listed=options.listed,
        rated=options.rated,
        seed=seed,
        embargoed=bool(seed),
    )
    players = [
        Player(match=match, seat=seat.position, user_id=seat.user_id, bot=seat.bot, name=seat.name)
        for seat in seats
    ]
    players += [Player(match=match, seat=len(seats), bot=BUFFALO)] * options.rules.extra_seats
    Player.objects.bulk_create(players)
    log.append(match.pk, 0, new_match(options.rules, len(players)), opening, seed)
    return match


def _awaited(table: TableInfo, asked_by: int | None) -> list[str]:
    """The names of those whom a rated match must wait for. Whoever asks for it is ready."""
    late = [seat.user_id for seat in table.not_ready if seat.user_id != asked_by]
    if not late:
        return []
    users = list(User.objects.filter(pk__in=late).order_by("name"))
    return [user.name for user in _may_sit(users, table.options)]


def _reseat(table: TableInfo, asked_by: int | None) -> list[Seat]:
    """Clear the seats of those who have left or may no longer play here, and close the gaps.

    If the one who asks may no longer play here, they are told why, and nothing changes.
    """
    takeovers.seat_claimants(table)
    seats = list(Seat.objects.filter(table=table.id).select_related("user"))
    by_arrival = sorted(seats, key=lambda seat: seat.pk)
    staying = [seat.user for seat in by_arrival if seat.user and not seat.left]
    allowed = [user.pk for user in _may_sit(staying, table.options) if not user.is_program]
    for user in staying:
        if user.pk == asked_by and asked_by not in allowed:
            require_may_sit(user, table.options)
    welcome = _without_blocks(allowed, table.host_id)
    host = next(iter(welcome), None)
    if programs := [user for user in staying if user.is_program]:
        # A program gives way to people, and its owner's blocks are its own.
        apart = kept_apart_from(welcome)
        welcome += [user.pk for user in programs if not {user.pk, user.owner_id} & apart]
    unseated = [user.pk for user in staying if user.pk not in welcome]
    if unseated or table.unseated:
        Table(pk=table.id).unseated.set(unseated)
    for seat in [seat for seat in seats if not seat.bot and seat.user_id not in welcome]:
        seats.remove(seat)
        seat.delete()
    for position, seat in enumerate(seats):
        # Nobody waits for a program that is offline. It gets its seat back when it connects.
        covered = bool(seat.user and seat.user.is_program and not seat.user.program.is_online)
        if (seat.position, seat.covered, seat.timeouts) != (position, covered, 0):
            seat.position, seat.covered, seat.timeouts = position, covered, 0
            seat.save(update_fields=["position", "covered", "timeouts"])
    if table.host_id not in welcome:
        Table.objects.filter(pk=table.id).update(host=host)
    return seats


def _may_sit(users: Sequence[User], options: TableOptions) -> list[User]:
    eligible = [user for user in users if not (options.rated and user.is_guest)]
    return those_who_may_play(eligible, rated=options.rated)


def _without_blocks(people: Sequence[int], host: int | None) -> list[int]:
    """Who can play together. Of two that a block keeps apart, the one who sat first stays.

    But nobody except the host clears the table that way: whoever has blocked the host, or
    several who did not block them, is the one to go.
    """
    here = Block.objects.filter(blocker__in=people, blocked__in=people)
    blocks = set(here.values_list("blocker", "blocked"))
    welcome: list[int] = []
    for pk in people:
        shut_out = {other for one, other in blocks if one == pk and (other, pk) not in blocks}
        asks_too_much = pk != host and (host in shut_out or len(shut_out) > 1)
        if not asks_too_much and not any({(pk, one), (one, pk)} & blocks for one in welcome):
            welcome.append(pk)
    return welcome
