"""Buttons to follow, for the pages of other features."""

from typing import Any

from django import template

from accounts.models import User
from games.friends.lists import Row
from games.friends.queries import people_of, reachable
from games.models import Match

register = template.Library()


def rows_to_follow(user: User, ids: list[int]) -> list[Row]:
    followed = set(user.follows.filter(followed__in=ids).values_list("followed", flat=True))
    return [Row(each, is_followed=each.pk in followed) for each in reachable(user, ids)]


@register.inclusion_tag("friends/follow.html")
def follow_button(user: User, player: User) -> dict[str, Any]:
    return {"row": next(iter(rows_to_follow(user, [player.pk])), None)}


@register.inclusion_tag("friends/players.html")
def follow_players(user: User, match: Match) -> dict[str, Any]:
    """An onlooker is offered only those who have a profile."""
    ids = people_of(match) if user.is_authenticated else []
    rows = rows_to_follow(user, ids) if set(ids) - {user.pk} else []
    return {"rows": [row for row in rows if user.pk in ids or not row.person.is_guest]}
