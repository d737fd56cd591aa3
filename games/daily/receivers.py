"""What the end of a match, and a guest's log-in, mean for attempts."""

from collections.abc import Sequence
from typing import Any

from django.db.models import Q
from django.dispatch import receiver

from accounts.models import User
from accounts.signals import guest_merged
from games.daily.actions import lock_attempts
from games.daily.days import oldest_open_day
from games.models import DailyAttempt, Match, Player, Table
from games.review.jobs import request_review
from games.tables import arranged
from games.tables.ending import match_ended

SHOWS_ITS_MATCH = (Table.Status.PLAYING, Table.Status.FINISHED)


@receiver(match_ended)
def store_result(match: Match, players: Sequence[Player], **_: Any) -> None:
    if match.origin != Match.Origin.DAILY or match.status != Match.Status.FINISHED:
        return
    attempt = DailyAttempt.objects.filter(match=match)
    attempt.update(heads=players[0].heads, finished_at=match.ended_at)
    attempt.filter(deal__day__lt=oldest_open_day()).update(counts=False)
    request_review(match, 0)


@receiver(guest_merged)
def hand_over_attempts(guest: User, user: User, **_: Any) -> None:
    """The account's own attempt always stands, or a guest's would be a second try at it.

    This runs after the guest's seats and matches have become the account's.
    """
    lock_attempts(user)
    guest.daily_attempts.filter(deal__in=user.daily_attempts.values("deal")).update(counts=False)
    guest.daily_attempts.update(user=user)
    unfinished = user.daily_attempts.filter(
        counts=True, match__status=Match.Status.RUNNING, deal__day__gte=oldest_open_day()
    )
    for attempt in unfinished.select_related("deal"):
        _give_up_matches_that_show(attempt)


def _give_up_matches_that_show(attempt: DailyAttempt) -> None:
    """They would show the cards that the attempt has yet to meet."""
    same_cards = Q(user=attempt.user_id, match__seed=attempt.deal.seed) & ~Q(match=attempt.match_id)
    for player in Player.objects.filter(same_cards).select_related("match__table"):
        table = player.match.table
        if table and table.match_id == player.match_id and table.status in SHOWS_ITS_MATCH:
            arranged.end_now(table.code)
            arranged.reseat(table.code, player.seat, None, "")
        Player.objects.filter(pk=player.pk).update(user=None)
        DailyAttempt.objects.filter(match=player.match_id).delete()
