"""Closing tables that everyone has abandoned."""

from datetime import timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from games.models import Match, Seat, Table
from games.models.tables import SLOW_CLOCKS
from games.tables.changes import locked
from games.tables.hosting import close

Status = Table.Status


def idle_tables() -> list[str]:
    return list(_idle().values_list("code", flat=True))


def close_if_idle(code: str) -> None:
    with locked(code) as snapshot:
        if _idle().filter(code=code).exists():
            close(snapshot)


def _idle() -> QuerySet[Table]:
    def quiet_for(**span: float) -> Q:
        return Q(active_at__lt=timezone.now() - timedelta(**span))

    seats = Seat.objects.filter(table=OuterRef("pk"))
    nobody_here = ~Exists(seats.filter(online=True))
    nobody_playing = ~Exists(seats.filter(user__isnull=False, user__owner=None, covered=False))
    # An attempt at the daily deal waits for its player until long after it could count.
    given_up = nobody_playing & ~Q(match__origin=Match.Origin.DAILY)
    live = (
        Q(nobody_here, quiet_for(hours=24), status=Status.LOBBY)
        | Q(nobody_here, quiet_for(hours=6), status=Status.FINISHED)
        | Q(given_up, quiet_for(hours=1), status=Status.PLAYING)
        | Q(quiet_for(hours=24), status=Status.PLAYING, clock__isnull=False)
        | Q(quiet_for(days=14), status=Status.PLAYING)
    )
    # While a slow clock runs it moves the match on, however long the site was down.
    slow = Q(deadline=None) & (
        Q(nobody_here, quiet_for(days=7), status__in=(Status.LOBBY, Status.FINISHED))
        | Q(given_up, quiet_for(days=3), status=Status.PLAYING)
        | Q(quiet_for(days=14), status=Status.PLAYING)
    )
    is_slow = Q(clock__gte=SLOW_CLOCKS.start)
    return Table.objects.filter((is_slow & slow) | (~is_slow & live))
