"""Suspending those who keep leaving rated matches."""

from datetime import timedelta

from django.utils import timezone

from accounts import sanctions
from accounts.models import Sanction, User
from games.models import Match, Player
from games.models.tables import SLOW_CLOCKS

REMEMBERED_FOR = timedelta(days=30)
# By the number of matches abandoned in that time. The first is free: connections do fail.
SUSPENSIONS = {
    2: timedelta(minutes=10),
    3: timedelta(minutes=30),
    4: timedelta(hours=2),
    5: timedelta(hours=8),
    6: timedelta(hours=24),
}


def suspend_leavers(match: Match) -> None:
    """Part of ending a match, once its players' results are stored.

    Slow matches do not count: nobody sat waiting, and one holiday would abandon many at once.
    """
    if not match.rated or (match.table and (match.table.clock or 0) >= SLOW_CLOCKS.start):
        return
    since = timezone.now() - REMEMBERED_FOR
    abandoned = Player.objects.filter(
        abandoned=True, match__rated=True, match__voided=False, ended_at__gt=since
    ).exclude(match__table__clock__gte=SLOW_CLOCKS.start)
    for user in User.objects.filter(played__match=match, played__abandoned=True, owner=None):
        count = abandoned.filter(user=user).count()
        if length := SUSPENSIONS.get(min(count, max(SUSPENSIONS))):
            reason = f"Abandoned {count} rated matches in {REMEMBERED_FOR.days} days."
            sanctions.impose(None, user, Sanction.Kind.SUSPENSION, reason, length)
