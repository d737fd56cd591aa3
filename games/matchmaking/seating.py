"""Dealing in those of a party who have said yes."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from accounts.blocks import blocks_among
from accounts.errors import Refusal
from games.engine import Rules
from games.live.announcer import hurry_topics
from games.matchmaking import queries
from games.matchmaking.grouping import FEWEST_PEOPLE, bots_for, parties
from games.matchmaking.queries import CALLED, Status
from games.models import Match, Waiter
from games.notifications.here import who_is_here
from games.notifications.notices import withdraw
from games.tables import arranged
from games.tables.values import TableOptions

DEALS = 2
CLOCK_SECONDS = 30
TIME_TO_ANSWER = timedelta(seconds=15)
# After this the count of games that await them leads there.
WAY_SHOWN_FOR = timedelta(seconds=30)
MISS_SHOWN_FOR = timedelta(minutes=5)


def options_for(rated: bool) -> TableOptions:
    rules = Rules(deals=DEALS)
    return TableOptions(
        rules, listed=True, clock=CLOCK_SECONDS, hints=False, rated=rated, takeovers=not rated
    )


def notice_key(party: str) -> str:
    return f"party:{party}"


def parties_of(waiters: Sequence[Waiter]) -> list[list[Waiter]]:
    if len(waiters) < FEWEST_PEOPLE:
        return []
    by_user = {waiter.user_id: waiter for waiter in waiters}
    found = parties(queries.ratings_of(by_user), blocks_among(by_user))
    return [[by_user[user_id] for user_id in party] for party in found]


def is_due(waiter: Waiter, now: datetime) -> bool:
    return waiter.due_at is not None and waiter.due_at <= now


def is_decided(members: Sequence[Waiter], now: datetime) -> bool:
    answered = (waiter.status == Status.AGREED or is_due(waiter, now) for waiter in members)
    return len(members) < FEWEST_PEOPLE or all(answered)


@transaction.atomic
def seat(party: str) -> None:
    """Whoever did not answer stops waiting. Whoever is left without company keeps their place."""
    called = Waiter.objects.select_for_update().filter(party=party, status__in=CALLED)
    members, now = list(called.order_by("pk")), timezone.now()
    if not members or not is_decided(members, now) or _ask_again(members, now):
        return
    withdraw(notice_key(party))
    hurry_topics()
    members = drop(members, queries.barred_among(members))
    silent = [each for each in members if each.status == Status.ASKED and is_due(each, now)]
    change(silent, status=Status.MISSED, due_at=now + MISS_SHOWN_FOR)
    agreed = [each for each in members if each.status == Status.AGREED]
    _start([waiter for waiter in agreed if queries.is_present(waiter, now)], now)
    unseated = [waiter for waiter in members if waiter.status in CALLED]
    change(unseated, status=Status.WAITING, due_at=None)


def _ask_again(members: Sequence[Waiter], now: datetime) -> bool:
    """A page's own yes no longer holds for someone who has begun something since."""
    unasked = {
        each.user_id: each for each in members if each.status == Status.AGREED and each.is_free
    }
    if len(members) < FEWEST_PEOPLE or not unasked:
        return False
    busy = [unasked[user_id] for user_id in queries.busy_among(unasked, who_is_here())]
    change(busy, status=Status.ASKED, is_free=False, due_at=now + TIME_TO_ANSWER)
    return bool(busy)


def _start(ready: Sequence[Waiter], now: datetime) -> None:
    """Grouped anew, since a block may have come while they were asked."""
    for party in parties_of(ready):
        people = [waiter.user_id for waiter in ready if waiter in party]
        bots = bots_for(list(queries.ratings_of(people).values()))
        sitters = [*map(arranged.Sitter, people), *(arranged.Sitter(None, bot) for bot in bots)]
        options = options_for(ready[0].rated)
        try:
            with transaction.atomic():
                origin, home = Match.Origin.QUEUE, reverse("home")
                table = arranged.start(sitters, options, origin=origin, home=home)
        except Refusal:  # The site is full.
            return
        change(party, status=Status.SEATED, table_id=table.pk, due_at=now + WAY_SHOWN_FOR)


def change(waiters: Sequence[Waiter], **values: object) -> None:
    """These locked rows and their objects, in one statement if any differs."""
    stale = [w for w in waiters if any(getattr(w, name) != new for name, new in values.items())]
    if stale:
        Waiter.objects.filter(pk__in=[waiter.pk for waiter in stale]).update(**values)
    for waiter in stale:
        vars(waiter).update(values)


def drop(waiters: Sequence[Waiter], ended: Sequence[Waiter]) -> list[Waiter]:
    """Delete those that have `ended`, and return the rest."""
    ids = {waiter.pk for waiter in ended}
    if ids:
        Waiter.objects.filter(pk__in=ids).delete()
    return [waiter for waiter in waiters if waiter.pk not in ids]


@transaction.atomic
def end_waits(user_ids: QuerySet[Any, Any]) -> None:
    """Of those who have been dealt in elsewhere, and would only keep a party waiting."""
    waiters = Waiter.objects.filter(user__in=user_ids).exclude(status=Status.SEATED)
    ended = list(waiters.select_for_update().order_by("pk"))
    drop(ended, ended)
