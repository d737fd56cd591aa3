"""The people on the friends page and in a lobby, and the topic that keeps them current."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from django.template.loader import render_to_string

from accounts.models import User
from accounts.standing import may_browse
from games.friends.invitations import all_invitations, in_force, key_of, willing
from games.friends.queries import (
    circle_of,
    circles,
    last_match_in_company,
    met_lately,
    people_of,
    reachable,
)
from games.live.topics import Drawing, Subscription, Topic, register
from games.models import Seat, Table
from games.tables.queries import tidy_code
from games.tables.snapshots import snapshot_at

MOST_MET = 12
MOST_FOLLOWERS = 50


class Row(NamedTuple):
    person: User
    is_here: bool = False
    may_invite: bool = False
    is_followed: bool = False
    is_invited: bool = False
    has_declined: bool = False


def page_lists(user: User) -> str:
    circle, match = circle_of(user), last_match_in_company(user)
    known = circle.followed | circle.followers
    met = [pk for pk in met_lately(user) if pk not in known][:MOST_MET]
    newest = user.followers.exclude(follower__in=circle.followed).order_by("-pk")
    followers = list(newest.values_list("follower", flat=True)[:MOST_FOLLOWERS])
    last_table = people_of(match) if match else []
    people = reachable(user, {*circle.followed, *followers, *met, *last_table})
    may_invite = willing(user, people)
    rows = [
        Row(each, each.pk in circle.here, each in may_invite, each.pk in circle.followed)
        for each in sorted(people, key=lambda each: each.pk not in circle.here)
    ]

    def rows_of(ids: Sequence[int] | frozenset[int]) -> list[Row]:
        return [row for row in rows if row.person.pk in ids]

    context = {
        "friends": rows_of(circle.friends),
        "followers": rows_of(followers),
        "followed": rows_of(circle.followed - circle.followers),
        "met": rows_of(met),
        "match": match,
        "last_table": [row.person.name for row in rows_of(last_table) if row.may_invite],
    }
    return render_to_string("friends/lists.html", context).strip()


def lobby_list(user: User | None, code: str) -> str:
    """Empty for all but those who sit in that lobby, so it tells nobody which codes are real."""
    tables = Table.objects.filter(code=code, status=Table.Status.LOBBY, locked=False)
    table = tables.filter(seats__user=user).first() if user else None
    context = _at_table(user, table) if user and table and may_browse(user) else {}
    return render_to_string("friends/lobby.html", context | {"code": code}).strip()


def _at_table(user: User, table: Table) -> dict[str, Any]:
    info = snapshot_at(table.code, table.version).table
    circle, match = circle_of(user), last_match_in_company(user)
    last_table = people_of(match) if match else []
    asked = all_invitations().filter(in_force(), key=key_of(table))
    answers = dict(asked.values_list("user", "details"))
    absent = {*circle.friends, *last_table} - {seat.user_id for seat in info.seats}
    people = [] if info.is_full else reachable(user, [pk for pk in absent if pk])
    may_invite = (
        willing(user, [each for each in people if each.pk not in answers]) if people else []
    )
    rows = [
        Row(
            each,
            is_here=each.pk in circle.here,
            may_invite=each in may_invite,
            is_invited=each.pk in answers,
            has_declined="declined" in answers.get(each.pk, ()),
        )
        for each in sorted(people, key=lambda each: each.pk not in circle.here)
        if each.pk in answers or each in may_invite
    ]
    again = [each for each in may_invite if each.pk in last_table]
    return {"rows": rows, "match": match if len(again) > 1 else None}


class Friends(Topic):
    """`friends` is the page's lists, and `friends:CODE` a lobby's."""

    def stamps(self, subscriptions: Sequence[Subscription]) -> Sequence[object]:
        user_ids = {each.viewer.user_id for each in subscriptions if each.viewer.user_id}
        seats = Seat.objects.filter(user__in=user_ids, table__status=Table.Status.LOBBY)
        versions = {
            (user_id, code): version
            for user_id, code, version in seats.values_list("user", "table__code", "table__version")
        }
        lobbies = all_invitations().filter(in_force(), table__in=seats.values("table"))
        asked = defaultdict(set)
        for code, pk, is_open in lobbies.values_list("table__code", "pk", "is_open"):
            asked[code].add((pk, is_open))
        known = circles(user_ids)

        def stamp(user_id: int | None, code: str) -> object:
            if user_id is None or (code and (user_id, code) not in versions):
                return None
            return known[user_id], versions.get((user_id, code)), asked[code]

        return [stamp(each.viewer.user_id, each.argument) for each in subscriptions]

    def draw(self, subscription: Subscription, stamp: object) -> Drawing:
        user = User.objects.filter(pk=subscription.viewer.user_id or 0).first() if stamp else None
        if code := subscription.argument:
            return Drawing(lobby_list(user, code) if code == tidy_code(code) else "")
        return Drawing(page_lists(user) if user and may_browse(user) else "")


register("friends", Friends())
