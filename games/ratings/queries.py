"""What a result does to ratings, and who leads."""

import math
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import NamedTuple

from django.db.models import Q, QuerySet
from openskill.models import BradleyTerryFull

from accounts.models import Sanction, User
from games.models import Player, Program, Rating
from games.models.ratings import PROVISIONAL_MATCHES

# As in chess, a lead of 400 means odds of ten to one.
BETA = 400 / math.log(10) / math.sqrt(2)
# Added to the deviation before each match, so that a rating can follow a player who improves.
DRIFT = 8.0
CHART_MATCHES = 100


class Strength(NamedTuple):
    value: float
    deviation: float


def strengths_after(before: Sequence[Strength], ranks: Sequence[int]) -> list[Strength]:
    """A lower rank is better.

    The model takes a match for a duel with every opponent. But one bad hand loses all of those
    duels at once: a place among n seats tells as much as 3 / (n + 1) of them would.
    """
    weight = 3 / (len(before) + 1)
    model = BradleyTerryFull(beta=BETA, tau=DRIFT, gamma=lambda *_: weight)
    teams = [[model.rating(float(value), float(deviation))] for value, deviation in before]
    after = model.rate(teams, ranks=[float(rank) for rank in ranks])
    return [
        Strength(old.value + weight * (new.mu - old.value), new.sigma)
        for old, (new,) in zip(before, after, strict=True)
    ]


def rating_of(user_id: int | None) -> Rating | None:
    ratings = Rating.objects.filter(matches__gt=0).select_related("user")
    return ratings.filter(user=user_id).first() if user_id else None


def still_provisional(players: Iterable[Player]) -> set[int]:
    """The ids of their users."""
    users = [player.user_id for player in players if player.user_id]
    ratings = Rating.objects.filter(user__in=users, matches__lt=PROVISIONAL_MATCHES)
    return set(ratings.values_list("user", flat=True))


def leaders(*, provisional: bool = False, programs: bool = False) -> QuerySet[Rating]:
    """People or programs, best first, without banned and inactive accounts."""
    banned = Sanction.objects.bans().values("user")
    inactive = User.objects.filter(is_active=False)
    ratings = Rating.objects.exclude(user__in=banned).exclude(user__in=inactive)
    is_program = Q(user__in=Program.objects.values("user"))
    ratings = ratings.filter(is_program & ~Q(user__owner__in=banned) if programs else ~is_program)
    if provisional:
        ratings = ratings.filter(matches__gt=0, matches__lt=PROVISIONAL_MATCHES)
    else:
        ratings = ratings.filter(matches__gte=PROVISIONAL_MATCHES)
    return ratings.select_related("user").order_by("-value", "pk")


def rank_of(rating: Rating) -> int | None:
    if rating.is_provisional:
        return None
    return 1 + leaders(programs=rating.user.is_program).filter(value__gt=rating.value).count()


def rating_history(rating: Rating, *, public: bool) -> list[tuple[datetime | None, float]]:
    """The value before the latest rated matches, then after each, oldest first.

    It is counted back from today's, so that a voided match leaves no step in it.
    With `public`, a match at an unlisted table has no point, and so no day or change of its own.
    """
    rated = Player.objects.filter(
        user=rating.user_id, rating_change__isnull=False, match__voided=False
    )
    latest = rated.order_by("-ended_at").values_list("ended_at", "rating_change", "match__listed")
    points, value, start = [], rating.value, 0.0
    for ended_at, change, listed in latest[:CHART_MATCHES]:
        before = value - (change or 0)
        if listed or not public:
            points.append((ended_at, value))
            start = before
        value = before
    return [(None, start), *reversed(points)] if points else []
