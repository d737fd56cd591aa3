"""What is known of those who wait."""

from collections.abc import Collection, Sequence
from datetime import datetime, timedelta
from functools import cache

from django.db.models import Count, Q
from django.urls import reverse

from accounts.models import User
from accounts.prepared import Query, prepared
from accounts.standing import those_who_may_play
from games.models import Match, Rating, Seat, Table, Waiter
from games.models.ratings import FIRST_VALUE
from games.notifications.here import Here

Status = Waiter.Status

LOOKING = (Status.WAITING, Status.HELD)
CALLED = (Status.ASKED, Status.AGREED)
# Only an outage leaves a wait this old.
LONGEST_WAIT = timedelta(hours=3)
# Between two pages there is no socket.
CHANGING_PAGES = timedelta(seconds=4)
LONGEST_LIVE_CLOCK = 5 * 60


@cache
def calm_pages() -> tuple[str, ...]:
    """Those on which nobody is in the middle of anything."""
    return tuple(map(reverse, ("home", "rules", "leaderboard", "matches")))


def is_present(waiter: Waiter, now: datetime) -> bool:
    return waiter.away_since is None or now - waiter.away_since < CHANGING_PAGES


def busy_among(user_ids: Collection[int], here: Here) -> set[int]:
    """Those who are at a table, or are using any page but a calm one."""
    on_the_clock = Q(table__status=Table.Status.PLAYING, table__clock__lte=LONGEST_LIVE_CLOCK)
    at_the_table = Q(table__status__in=(Table.Status.LOBBY, Table.Status.PLAYING), online=True)
    seats = Seat.objects.filter(on_the_clock | at_the_table, user__in=user_ids, covered=False)
    occupied = {pk for pk in user_ids if set(here.users.get(pk, ())).difference(calm_pages())}
    return occupied.union(seats.values_list("user", flat=True))


def barred_among(waiters: Sequence[Waiter]) -> list[Waiter]:
    """A sanction, or a change of the site's policy, may come during the wait."""
    barred = []
    for rated in {waiter.rated for waiter in waiters}:
        alike = {waiter.user_id: waiter for waiter in waiters if waiter.rated == rated}
        users = list(User.objects.filter(pk__in=alike, is_active=True).only("is_guest"))
        allowed = {user.pk for user in those_who_may_play(users, rated)}
        barred += [waiter for pk, waiter in alike.items() if pk not in allowed]
    return barred


def ratings_of(user_ids: Collection[int]) -> dict[int, float]:
    known = dict(Rating.objects.filter(user__in=user_ids).values_list("user", "value"))
    return {pk: known.get(pk, FIRST_VALUE) for pk in user_ids}


def table_in_play(user_id: int) -> str | None:
    """The code of the table that this user's last wait led to, while they still play there."""
    return next((code for (code,) in _tables_in_play(user_id)), None)


@prepared
def _tables_in_play(user_id: int) -> Query:
    seats = Seat.objects.filter(user=user_id, covered=False, table__status=Table.Status.PLAYING)
    return seats.filter(table__match__origin=Match.Origin.QUEUE).values_list("table__code")


@prepared
def anyone_waits() -> Query:
    return Waiter.objects.values_list("pk")[:1]


@prepared
def waiting_counts() -> Query:
    """For rated games and for others."""
    waiting = Waiter.objects.filter(status__in=(*LOOKING, *CALLED), away_since=None)
    return waiting.values_list("rated").annotate(Count("pk"))
