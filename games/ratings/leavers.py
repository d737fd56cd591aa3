"""Suspending those who keep leaving rated matches."""

from datetime import timedelta

from django.utils import timezone

from accounts import sanctions
from accounts.models import Sanction, User
from games.models import Match, Player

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
    """Part of ending a match, once its players' results are stored."""
    if not match.rated:
        return
    since = timezone.now() - REMEMBERED_FOR
    abandoned = Player.objects.filter(
        abandoned=True, match__rated=True, match__voided=False, ended_at__gt=since
    )
    for user in User.objects.filter(played__match=match, played__abandoned=True):
        count = abandoned.filter(user=user).count()
        if length := SUSPENSIONS.get(min(count, max(SUSPENSIONS))):
            reason = f"Abandoned {count} rated matches in {REMEMBERED_FOR.days} days."
            sanctions.impose(None, user, Sanction.Kind.SUSPENSION, reason, length)
