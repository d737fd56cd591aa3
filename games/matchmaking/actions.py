"""What someone who waits can do."""

from typing import Any

from django.db import transaction
from django.dispatch import receiver
from django.utils import timezone

from accounts.models import User
from games.matchmaking.queries import CALLED, LOOKING, Status, table_in_play
from games.matchmaking.seating import options_for
from games.models import Waiter
from games.tables.account_changes import handing_over, leaving_tables
from games.tables.hosting import require_may_sit


@transaction.atomic
def wait(user: User, *, rated: bool) -> str | None:
    """Begin to wait, or keep one's place. It returns a code if their table is already in play."""
    require_may_sit(user, options_for(rated))
    waiter = Waiter.objects.select_for_update().filter(user=user).first()
    if code := table_in_play(user.pk):
        return code
    if waiter and (waiter.status in CALLED or (waiter.status in LOOKING and waiter.rated == rated)):
        note_presence(user.pk)
        return None
    if waiter:
        waiter.delete()
    now = timezone.now()
    waiter = Waiter(user=user, rated=rated, since=now, heard_at=now)
    Waiter.objects.bulk_create([waiter], ignore_conflicts=True)
    return None


def agree(user_id: int, *, by_itself: bool = False) -> None:
    """Say yes to the table on offer. A page may do so `by_itself` for someone who is free.

    A yes that comes too late, as a busy site or a slow network makes it, renews the wait.
    """
    own = Waiter.objects.filter(user=user_id)
    if by_itself:
        own = own.filter(is_free=True).exclude(status=Status.AGREED)
    heard = {"heard_at": timezone.now(), "away_since": None}
    if not own.filter(status__in=CALLED).update(status=Status.AGREED, is_free=by_itself, **heard):
        own.filter(status=Status.MISSED).update(status=Status.WAITING, due_at=None, **heard)


def note_presence(user_id: int) -> None:
    Waiter.objects.filter(user=user_id).update(heard_at=timezone.now(), away_since=None)


@receiver(leaving_tables)
def stop_waiting(user_id: int, **_: Any) -> None:
    Waiter.objects.filter(user=user_id).delete()


@receiver(handing_over)
def hand_over_wait(guest: User, user: User, **_: Any) -> None:
    """An account that waits too keeps its own place."""
    both = Waiter.objects.select_for_update().filter(user__in=(guest, user)).order_by("pk")
    if not any(waiter.user_id == user.pk for waiter in both):
        Waiter.objects.filter(user=guest).update(user=user)
