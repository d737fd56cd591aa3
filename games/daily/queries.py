"""A person's days, and a day's results."""

from collections import Counter
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from django.contrib.auth.models import AnonymousUser
from django.db.models import Count, Q, QuerySet
from django.urls import reverse

from accounts.blocks import blocked_ids
from accounts.models import Sanction, User
from games.daily import days
from games.models import DailyAttempt, Match

BOARD_ROWS = 10


def day_url(day: date) -> str:
    return reverse("daily_day", args=[day])


@dataclass(frozen=True)
class Record:
    """One person's attempts that count, or still can."""

    today: date
    heads: dict[date, int]
    unfinished: set[date]

    @property
    def heads_today(self) -> int | None:
        return self.heads.get(self.today)

    @property
    def has_begun_today(self) -> bool:
        return self.today in self.unfinished

    @property
    def left_over(self) -> date | None:
        return min(self.unfinished - {self.today}, default=None)

    @property
    def streak(self) -> int:
        """A day breaks it only once that day can no longer count."""
        last = self.today
        while last not in self.heads and (last == self.today or last in self.unfinished):
            last -= days.DAY
        return days.streak(self.heads, last)

    @property
    def longest_streak(self) -> int:
        return days.longest_streak(self.heads)


def record_of(user_id: int | None) -> Record:
    record = Record(days.today(), {}, set())
    attempts = DailyAttempt.objects.filter(user=user_id, counts=True, match__voided=False)
    for day, heads, status in (
        attempts.values_list("deal__day", "heads", "match__status") if user_id else ()
    ):
        if heads is not None:
            record.heads[day] = heads
        elif status == Match.Status.RUNNING and day >= days.oldest_open_day():
            record.unfinished.add(day)
    return record


def attempts_of(user_id: int | None, day: date) -> list[DailyAttempt]:
    """The one that counts, if there is one, and then the latest practice."""
    attempts = DailyAttempt.objects.filter(user=user_id or 0, deal__day=day)
    return list(attempts.select_related("match").order_by("-counts", "-pk")[:2])


def scores_of(day: date) -> QuerySet[DailyAttempt]:
    banned = Sanction.objects.bans().values("user")
    scores = DailyAttempt.objects.filter(deal__day=day, counts=True, heads__isnull=False)
    return scores.filter(match__voided=False).exclude(user__in=banned)


def tally_of(day: date) -> Counter[int]:
    """How many people, guests too, took each number of heads."""
    rows = scores_of(day).values_list("heads").annotate(people=Count("pk"))
    return Counter({heads or 0: people for heads, people in rows})


class Standing(NamedTuple):
    place: int
    user: User
    heads: int


def board_of(day: date, viewer: User | AnonymousUser) -> list[Standing]:
    """The best accounts, and the viewer's. Places leave no gap that would tell of a block."""
    scores = scores_of(day).filter(user__is_guest=False, user__is_active=True)
    if isinstance(viewer, User):
        scores = scores.exclude(user__in=blocked_ids(viewer))
    best = list(scores.order_by("heads", "finished_at").values_list("pk", flat=True)[:BOARD_ROWS])
    shown = scores.filter(Q(pk__in=best) | Q(user=viewer.pk or 0)).select_related("user")
    tally = list(scores.values_list("heads").annotate(people=Count("pk")))

    def standing(user: User, heads: int) -> Standing:
        return Standing(1 + sum(n for fewer, n in tally if (fewer or 0) < heads), user, heads)

    return [standing(each.user, each.heads or 0) for each in shown.order_by("heads", "finished_at")]
