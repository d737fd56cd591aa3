"""Clocks that run out, and bots that cover for people who are away."""

from datetime import datetime, timedelta

from django.db import connection, transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _
from msgspec.structs import replace

from accounts.errors import Refusal
from accounts.models import User
from accounts.prepared import Query, prepared
from accounts.standing import require_may_play
from games import bots
from games.engine import view_for
from games.models import LoggedMove, Pulse, Seat, Table
from games.tables import guards, log, presence
from games.tables.changes import locked, publish
from games.tables.snapshots import Snapshot

# Modest on purpose: letting the clock run must never be a way to get a better move.
COVER_LEVEL = "easy"
TIMEOUTS_BEFORE_COVER = 2
OUTAGE = timedelta(seconds=4)
TIME_TO_RECONNECT = timedelta(seconds=10)


@transaction.atomic
def keep_time(*, after_outage: bool = False) -> datetime:
    """Note that the site is up, giving clocks and leases back the time for which it was not."""
    now = timezone.now()
    if not (beats := _locked_pulse()):
        Pulse.objects.get_or_create(pk=1, defaults={"beat_at": now})
        beats = _locked_pulse()
    gap = max(now - beats[0][0], timedelta())
    if after_outage or gap > OUTAGE:
        Table.objects.filter(deadline__isnull=False).update(
            deadline=F("deadline") + gap + TIME_TO_RECONNECT, version=F("version") + 1
        )
        presence.expect_everyone_back()
    with connection.cursor() as cursor:  # Twice a second, so not by the ORM.
        moment = connection.ops.adapt_datetimefield_value(now)
        cursor.execute("UPDATE games_pulse SET beat_at = %s", [moment])
    return now


@prepared
def _locked_pulse() -> Query:
    return Pulse.objects.select_for_update().values_list("beat_at")


def overdue_tables(as_of: datetime) -> list[str]:
    return [code for (code,) in _overdue(as_of)]


@prepared
def _overdue(as_of: datetime) -> Query:
    return Table.objects.filter(deadline__lte=as_of).values_list("code")


def time_out(code: str, as_of: datetime) -> None:
    """Move for everyone still awaited, if the clock had run out at `as_of`."""
    with locked(code) as snapshot:
        table, state = snapshot.table, snapshot.state
        if state is None or table.deadline is None or table.deadline > as_of:
            return
        expected = (presence.expected_until(table.seats[position].id) for position in state.awaited)
        if back_by := max(filter(None, expected), default=None):
            # `publish` keeps a decision's deadline as it finds it.
            publish(replace(snapshot, table=replace(table, deadline=back_by + TIME_TO_RECONNECT)))
            return
        # The team's decision is nobody's in particular: one move ends it, and nobody is blamed.
        is_team = state.phase == "team"
        late = state.awaited[:1] if is_team else state.awaited
        moves: list[log.Made] = []
        for seat in (table.seats[position] for position in late):
            move = bots.choose(COVER_LEVEL, view_for(state, seat.position), seed=table.version)
            moves.append((move, LoggedMove.Source.TIMEOUT))
            if not is_team and not seat.is_automatic:
                timeouts = seat.timeouts + 1
                Seat.objects.filter(pk=seat.id).update(
                    timeouts=timeouts, covered=timeouts >= TIMEOUTS_BEFORE_COVER
                )
        log.play(snapshot, moves, seats_changed=True)


def hand_to_bot(code: str, user_id: int | None, seat_id: int) -> Snapshot:
    """With no clock to do it, the host has a bot cover for someone who holds up the game."""
    with locked(code) as snapshot:
        table = snapshot.table
        guards.require_host(table, user_id)
        state = guards.require_playing(snapshot)
        seat = guards.seat_with_id(table, seat_id)
        if table.options.clock is not None:
            raise Refusal(_("This table has a clock, which takes care of absent players."), 409)
        if seat.is_automatic:
            return snapshot
        if seat.online and seat.position not in state.awaited:
            raise Refusal(_("That player is here and has made their move."), status=409)
        Seat.objects.filter(pk=seat.id).update(covered=True)
        return publish(snapshot)


def take_seat_back(code: str, user: User) -> Snapshot:
    with locked(code) as snapshot:
        seat = guards.require_seat(snapshot.table, user.pk)
        guards.require_status(snapshot.table, Table.Status.PLAYING, Table.Status.FINISHED)
        require_may_play(user)
        Seat.objects.filter(pk=seat.id).update(
            covered=False, left=False, timeouts=0, **presence.here_now()
        )
        # The last to leave had nobody to pass the host's role to.
        host = snapshot.table.seat_of(snapshot.table.host_id)
        if snapshot.table.is_arranged or (host and not host.left):
            return publish(snapshot)
        return publish(snapshot, host=user)


def return_program(code: str, user_id: int) -> None:
    """For one that has connected anew."""
    with locked(code) as snapshot:
        seat = snapshot.table.seat_of(user_id)
        if seat and seat.covered and not seat.left:
            Seat.objects.filter(pk=seat.id).update(covered=False, timeouts=0)
            publish(snapshot)
