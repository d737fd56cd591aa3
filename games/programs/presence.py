"""Which programs are online. Each has one event stream, which renews a lease."""

import secrets
from datetime import timedelta

from django.db.models import Count, Q, QuerySet
from django.utils import timezone

from accounts.models import User
from accounts.prepared import Query, prepared
from games.models import Program, Table
from games.programs.accounts import allowed, require_allowed, require_switched_on
from games.tables.cover import return_program
from games.tables.queries import BUSY_FOR

LEASE = timedelta(seconds=25)
MOST_TABLES = 8


def connect(user: User) -> str:
    """Name a new connection, which ends any other, and take back the seats that a bot covers."""
    connection = secrets.token_hex(16)
    # Unless its token has been revoked since the request began.
    own = Program.objects.filter(pk=user.pk, token_digest=user.program.token_digest)
    own.update(connection=connection)
    renew(user, connection)
    seats = user.seats.filter(table__status=Table.Status.PLAYING, covered=True)
    for code in list(seats.values_list("table__code", flat=True)):
        return_program(code, user.pk)
    return connection


def renew(user: User, connection: str) -> None:
    require_switched_on()
    require_allowed(user)
    own = Program.objects.filter(pk=user.pk, connection=connection)
    own.update(online_until=timezone.now() + LEASE)


def disconnect(user: User, connection: str) -> None:
    Program.objects.filter(pk=user.pk, connection=connection).update(online_until=timezone.now())


def connection_of(user: User) -> str:
    """Empty once its token is revoked, or it is deleted."""
    return next((name for (name,) in _connection(user.pk)), "")


@prepared
def _connection(user_id: int) -> Query:
    return Program.objects.filter(pk=user_id).values_list("connection")


def available(*, most_tables: int = MOST_TABLES) -> QuerySet[Program]:
    """Those that are online, and have room for another table."""
    in_play = Q(
        user__seats__table__status=Table.Status.PLAYING,
        user__seats__table__active_at__gte=timezone.now() - BUSY_FOR,
    )
    loads = Program.objects.online().filter(in_play).annotate(tables=Count("user__seats"))
    busy = loads.filter(tables__gte=most_tables).values("pk")
    return allowed().filter(pk__in=Program.objects.online()).exclude(pk__in=busy)
