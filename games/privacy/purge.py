"""Forgetting on schedule. docs/security.md states these spans."""

from datetime import datetime, timedelta

from django.contrib.sessions.backends.db import SessionStore
from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from accounts import throttle
from accounts.models import Note, User
from accounts.repeats.receipts import forget_old_receipts
from games.models import ChatMessage, Entrant, Match, Pad, Report, Seat, Table, Tournament
from games.notifications.notices import forget_old_notices
from games.privacy.deletion import delete_messages, delete_user, in_trouble
from games.tables.changes import refresh
from games.tables.slow import slow_tables
from games.tournaments.account_changes import replace_name
from games.tournaments.rounds import end_tournament

KEEP_GUESTS = timedelta(days=90)
KEEP_CHAT = timedelta(days=30)
KEEP_LADDER_MATCHES = timedelta(days=14)
KEEP_IDLE_PADS = timedelta(days=730)
KEEP_IDLE_TOURNAMENTS = timedelta(days=180)
KEEP_CLOSED_REPORTS = timedelta(days=180)
KEEP_DELETED_IN_TROUBLE = timedelta(days=180)


def purge() -> None:
    """Many short transactions, so that no move waits long. Safe to run in two processes."""
    now = timezone.now()
    old_chat = ChatMessage.objects.filter(sent_at__lt=now - KEEP_CHAT)
    for code in set(old_chat.values_list("table__code", flat=True)):
        with transaction.atomic():
            delete_messages(old_chat.filter(table__code=code))
            refresh(code)
    _purge_tournaments(now - KEEP_IDLE_TOURNAMENTS)
    Pad.objects.filter(active_at__lt=now - KEEP_IDLE_PADS).delete()
    Pad.objects.filter(active_at__lt=now - KEEP_IDLE_TOURNAMENTS).exclude(home="").delete()
    _purge_ladder(now - KEEP_LADDER_MATCHES)
    last_day = (now - KEEP_GUESTS).date()
    old_guests = User.objects.filter(is_guest=True, last_seen__lt=last_day, deleted_at=None)
    in_play = Seat.objects.filter(table__in=slow_tables(), user__isnull=False, covered=False)
    old_guests = old_guests.exclude(pk__in=in_play.values("user"))
    for guest in old_guests.filter(is_staff=False, is_superuser=False):
        delete_user(guest)
    done_with = ~in_trouble() | Q(deleted_at__lt=now - KEEP_DELETED_IN_TROUBLE)
    for remains in User.objects.filter(done_with, deleted_at__isnull=False):
        delete_user(remains)
    Report.objects.filter(closed_at__lt=now - KEEP_CLOSED_REPORTS).delete()
    Note.objects.filter(created_at__lt=now - KEEP_CLOSED_REPORTS).delete()
    forget_old_notices()
    throttle.forget_old_counts()
    forget_old_receipts()
    SessionStore.clear_expired()


def _purge_ladder(before: datetime) -> None:
    """Programs play day and night. Their ratings stay."""
    tables = Table.objects.filter(status=Table.Status.CLOSED, match__origin=Match.Origin.LADDER)
    for pk, match in list(tables.filter(match__ended_at__lt=before).values_list("pk", "match")):
        with transaction.atomic():
            Table.objects.filter(pk=pk).delete()
            Match.objects.filter(pk=match).delete()


def _purge_tournaments(before: datetime) -> None:
    """One that was played keeps its results, but not the names that no user could have deleted."""
    idle = Tournament.objects.filter(active_at__lt=before).exclude(starts_at__gte=before)
    idle.filter(status=Tournament.Status.OPEN).delete()
    unclaimed = Entrant.objects.filter(user=None).exclude(name="")
    due = Q(status=Tournament.Status.RUNNING) | Q(pk__in=unclaimed.values("tournament"))
    for code in list(idle.filter(due).values_list("code", flat=True)):
        end_tournament(code)
        for entrant in unclaimed.filter(tournament__code=code):
            replace_name(entrant, "")
