"""Opening, changing, locking, pausing and closing a table."""

from collections.abc import Sequence
from typing import Any

from django.conf import settings
from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.errors import Refusal
from accounts.models import User
from accounts.standing import require_may_play
from accounts.throttle import MINUTE, Limit
from games.bots.cast import names_for
from games.engine import InvalidRules
from games.models import ChatMessage, Seat, Table
from games.models.tables import LIVE_CLOCKS, SLOW_CLOCKS
from games.tables import guards, slow
from games.tables.changes import explain, locked, publish
from games.tables.ending import end_match
from games.tables.presence import here_now
from games.tables.queries import busy_table_count
from games.tables.reading import PLAIN_OPTIONS
from games.tables.snapshots import Snapshot
from games.tables.values import TableInfo, TableOptions

TABLE_LIMIT = Limit(
    "table",
    gettext_lazy("Too many new tables."),
    10 * MINUTE,
    30,
    per_address=300,
    daily_reserve=5000,
)


def check_options(options: TableOptions) -> None:
    """Refuse a table that could not be played as asked."""
    rules = options.rules
    try:
        rules.check_seats(options.size + rules.extra_seats)
    except InvalidRules as error:
        raise Refusal(explain(error)) from error
    clock = options.clock
    if clock is not None and clock not in LIVE_CLOCKS and clock not in SLOW_CLOCKS:
        raise Refusal(
            _("The clock must be between 15 seconds and 5 minutes, or from 12 to 72 whole hours.")
        )
    if options.rated and options.clock is None:
        raise Refusal(_("A rated table needs a clock."))
    if options.rated and options.hints:
        raise Refusal(_("A rated table cannot have hints."))
    if options.rated and rules.coop:
        raise Refusal(_("Beat the Buffalo is a team game, so it cannot be rated."))


def require_may_sit(user: User, options: TableOptions) -> None:
    if options.rated and user.is_guest:
        raise Refusal(_("Rated tables are for accounts. Sign up to play here."), status=403)
    require_may_play(user, rated=options.rated)


def require_capacity() -> None:
    if busy_table_count() >= settings.MAX_TABLES:
        message = _("The site is full right now. Please try again in a few minutes.")
        raise Refusal(message, status=503)


@transaction.atomic
def create_table(host: User, options: TableOptions, bots: Sequence[str | None] = (None,)) -> Table:
    """A lobby. `bots` has a level for each seat that is taken, and None for the host's."""
    check_options(options)
    require_may_sit(host, options)
    require_capacity()
    if options.is_slow:
        slow.require_room(host.pk, to_list=options.listed)
    table = with_free_code(options, host=host)
    names = names_for(level or "" for level in bots)
    Seat.objects.bulk_create(
        Seat(table=table, position=position, bot=level, name=names[position])
        if level
        else Seat(table=table, position=position, user=host, **here_now())
        for position, level in enumerate(bots)
    )
    return table


def require_may_change(table: TableInfo, user_id: int | None) -> None:
    guards.require_own_host(table, user_id)
    guards.require_status(table, Table.Status.LOBBY)
    # Nobody's rating should ride on terms that changed a moment before the start.
    if table.options.rated:
        raise Refusal(_("A rated table keeps its options. Create a new table instead."), 409)


def change_options(code: str, user_id: int | None, options: TableOptions) -> Snapshot:
    with locked(code) as snapshot:
        table = snapshot.table
        require_may_change(table, user_id)
        if options.rated:
            raise Refusal(_("Only a new table can be rated."), status=409)
        check_options(options)
        if any(seat.is_program for seat in table.seats):
            guards.require_open_to_programs(options)
        if options.is_slow:
            slow.require_room(user_id, to_list=options.listed, besides=table.id)
        if options.size < len(table.seats):
            message = _("%(taken)d seats are taken. Choose more seats, or remove somebody first.")
            raise Refusal(message % {"taken": len(table.seats)}, status=409)
        if options.listed and not table.options.listed:
            # What was said among friends is not for the strangers who can now look in.
            ChatMessage.objects.filter(table=table.id).update(hidden=True)
        return publish(snapshot, **_columns(options))


def set_locked(code: str, user_id: int | None, is_locked: bool) -> Snapshot:
    with locked(code) as snapshot:
        guards.require_own_host(snapshot.table, user_id)
        guards.require_open(snapshot.table)
        return publish(snapshot, locked=is_locked)


def set_paused(code: str, user_id: int | None, paused: bool) -> Snapshot:
    with locked(code) as snapshot:
        table = snapshot.table
        guards.require_host(table, user_id)
        guards.require_playing(snapshot)
        # A host who is losing could stall the match, or wind the clock back.
        if paused and table.options.rated:
            raise Refusal(_("A rated match cannot be paused."), status=409)
        return publish(snapshot, paused=paused)


def close(snapshot: Snapshot, *, called_off: bool = False) -> Snapshot:
    """Close a locked table. A running match ends as abandoned; `called_off`, it is not rated."""
    table = snapshot.table
    if table.status == Table.Status.PLAYING and table.match and snapshot.state:
        end_match(table.match.id, snapshot.state, called_off=called_off)
    Seat.objects.filter(table=table.id).update(online=False, claimant=None)
    return publish(snapshot, status=Table.Status.CLOSED, paused=False)


def _columns(options: TableOptions) -> dict[str, Any]:
    plain = {name: getattr(options, name) for name in PLAIN_OPTIONS}
    return plain | {"rules": options.rules.options()}


def with_free_code(options: TableOptions, **columns: Any) -> Table:
    while True:
        table = Table(**columns, **_columns(options))
        try:
            with transaction.atomic():
                table.save()
        except IntegrityError:
            if not Table.objects.filter(code=table.code).exists():
                raise
        else:
            return table
