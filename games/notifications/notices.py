"""Making notices, and closing them."""

from collections.abc import Collection, Iterable
from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.utils import timezone

from accounts.blocks import blocked_ids
from accounts.models import User
from games.models import Attendance, Notice, Table

Kind = Notice.Kind

LASTS = timedelta(days=1)
# Time for a page to take its visitor there, and for the other processes to hear of that.
BEFORE_SENDING = timedelta(seconds=4)
# Longer than any table waits for one move.
KEEP = timedelta(days=30)


def notify(
    user: int | Iterable[int],
    kind: Kind,
    key: str,
    *,
    table: Table | None = None,
    path: str = "",
    sender: User | None = None,
    lasts: timedelta = LASTS,
    **details: int | str,
) -> None:
    """Tell one user or several, by id. Call it in the event's transaction: it sends nothing.

    `key` names the event, and nobody is told of it twice. The notice leads to `path`, or to
    `table`, and goes away once it is no longer true of that table. A block keeps it from `sender`.
    `details` fill its words, and must hold nothing secret.
    """
    now = timezone.now()
    user_ids = {user} if isinstance(user, int) else set(user)
    if table:
        path, details = path or table.get_absolute_url(), {"code": table.code} | details
    notices = [
        Notice(
            user_id=user_id,
            kind=kind,
            key=key,
            path=path,
            table=table,
            sender=sender,
            details=details,
            expires_at=now + lasts,
            due_at=now + BEFORE_SENDING,
        )
        for user_id in sorted(user_ids - (blocked_ids(sender) if sender else set()))
    ]
    Notice.objects.bulk_create(notices, ignore_conflicts=True)


def withdraw(key: str) -> None:
    """The event is over."""
    close(Notice.objects.filter(key=key))


def open_notices(now: datetime | None = None) -> QuerySet[Notice]:
    return Notice.objects.filter(is_open=True, expires_at__gt=now or timezone.now())


def close(notices: QuerySet[Notice]) -> None:
    notices.filter(is_open=True).update(is_open=False, due_at=None)


def close_seen(pages: Collection[tuple[int, str]]) -> None:
    """Those that lead to a page at which their user is looking."""
    unseen = open_notices().filter(user__in={user_id for user_id, _path in pages})
    rows = unseen.values_list("pk", "user", "path")
    if seen := [pk for pk, user_id, path in rows if (user_id, path) in pages]:
        close(Notice.objects.filter(pk__in=seen))


def forget_old_notices() -> None:
    now = timezone.now()
    close(Notice.objects.filter(expires_at__lte=now))
    old = Notice.objects.filter(created_at__lt=now - KEEP)
    while ids := list(old.values_list("pk", flat=True)[:500]):
        Notice.objects.filter(pk__in=ids).delete()
    Attendance.objects.filter(until__lt=now).delete()
