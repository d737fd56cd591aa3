"""Whom a player knows: by following, or from a table."""

from collections import defaultdict
from collections.abc import Collection
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import Exists, Max, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts.blocks import blocked_ids
from accounts.models import User
from accounts.standing import those_who_may_play
from games.models import Follow, FriendSettings, Match, Player
from games.notifications.here import who_is_here

# Notices are kept as long, and they are the record of who has asked whom.
LATELY = timedelta(days=30)


class Circle(NamedTuple):
    """Ids. `here` has only friends who let it be seen."""

    followed: frozenset[int] = frozenset()
    followers: frozenset[int] = frozenset()
    here: frozenset[int] = frozenset()

    @property
    def friends(self) -> frozenset[int]:
        return self.followed & self.followers


def circles(user_ids: Collection[int]) -> dict[int, Circle]:
    """In two queries for all."""
    followed, followers, hidden = defaultdict(set), defaultdict(set), set()
    follows = Follow.objects.filter(Q(follower__in=user_ids) | Q(followed__in=user_ids))
    rows = follows.values_list("follower", "followed", "followed__friend_settings__appears_offline")
    for one, other, is_hidden in rows:
        followed[one].add(other)
        followers[other].add(one)
        if is_hidden:
            hidden.add(other)
    here = who_is_here().users.keys() - hidden if rows else set()
    return {
        pk: Circle(
            *map(frozenset, (followed[pk], followers[pk], followed[pk] & followers[pk] & here))
        )
        for pk in user_ids
    }


def circle_of(user: User) -> Circle:
    return circles([user.pk])[user.pk]


def reachable(user: User, ids: Collection[int]) -> list[User]:
    """Those of `ids` who could share a table with `user`, by name."""
    ids = set(ids) - blocked_ids(user) - {user.pk}
    people = User.objects.filter(pk__in=ids, is_active=True, owner=None)
    found = those_who_may_play(list(people.select_related("friend_settings")))
    return sorted(found, key=lambda each: (each.name.casefold(), each.pk))


def settings_of(user: User) -> FriendSettings:
    return getattr(user, "friend_settings", None) or FriendSettings(user=user)


def _played_lately(user: User) -> QuerySet[Player]:
    return Player.objects.filter(user=user, ended_at__gt=timezone.now() - LATELY)


def met_lately(user: User) -> dict[int, datetime]:
    """When the last match with each other person ended, the latest first."""
    others = Player.objects.filter(match__in=_played_lately(user).values("match"))
    people = others.filter(user__isnull=False).exclude(user=user).values("user")
    latest = people.annotate(last=Max("ended_at")).order_by("-last", "user")
    return {each["user"]: each["last"] for each in latest}


def have_met(user: User, other: User) -> bool:
    return Player.objects.filter(user=user, match__players__user=other).exists()


def last_match_in_company(user: User) -> Match | None:
    others = Player.objects.filter(match=OuterRef("match"), user__isnull=False, user__owner=None)
    others = others.exclude(user=user)
    latest = _played_lately(user).filter(Exists(others)).order_by("-ended_at")
    player = latest.select_related("match__table").defer("match__state").first()
    return player.match if player else None


def people_of(match: Match) -> list[int]:
    return list(match.players.filter(user__isnull=False).values_list("user", flat=True))
