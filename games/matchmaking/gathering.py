"""The countdown, and asking those whom it has gathered. Any number of processes may do it.

The waiters' rows are the lock. They are taken in the order of their ids, and before any table.
"""

import secrets
from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from accounts.errors import Refusal
from games.live.announcer import hurry_topics
from games.matchmaking import queries, seating
from games.matchmaking.queries import CALLED, LOOKING, Status, is_present
from games.matchmaking.seating import TIME_TO_ANSWER, change, drop
from games.models import Waiter
from games.notifications.here import Here, who_is_here
from games.notifications.notices import Kind, notify
from games.runtime import database
from games.tables.hosting import require_capacity

COUNTDOWN = timedelta(seconds=6)
# It runs over for pages that are still loading, so a class that presses together is grouped as one.
MOST_OVERTIME = timedelta(seconds=4)
# A page without a socket reports more often than this: see static/js/personal/wait.js.
HEARD_FOR = timedelta(seconds=12)
TIME_TO_COME_BACK = timedelta(seconds=40)


async def look_after_waiters() -> None:
    if await database.read(queries.anyone_waits):
        # A transaction for each table, so that moves pass between them.
        for party in await database.write(gather):
            await database.write(seating.seat, party)


@transaction.atomic
def gather() -> list[str]:
    """Move every wait on. It returns the parties that have no answer left to wait for."""
    waiters = list(Waiter.objects.select_for_update().order_by("pk"))
    now, here = timezone.now(), who_is_here()
    _note_who_is_away(waiters, here, now)
    waiters = drop(waiters, [waiter for waiter in waiters if _is_over(waiter, now)])
    looking = [waiter for waiter in waiters if waiter.status in LOOKING]
    looking = drop(looking, queries.barred_among(looking))
    for rated in (False, True):
        _count_down([waiter for waiter in looking if waiter.rated == rated], here, now)
    called = defaultdict(list)
    for waiter in waiters:
        if waiter.status in CALLED:
            called[waiter.party].append(waiter)
    return [party for party, members in called.items() if seating.is_decided(members, now)]


def _note_who_is_away(waiters: Sequence[Waiter], here: Here, now: datetime) -> None:
    def is_here(waiter: Waiter) -> bool:
        return waiter.user_id in here.users or now - waiter.heard_at < HEARD_FOR

    change([each for each in waiters if is_here(each)], away_since=None)
    change([each for each in waiters if not (is_here(each) or each.away_since)], away_since=now)


def _is_over(waiter: Waiter, now: datetime) -> bool:
    if waiter.status in (Status.SEATED, Status.MISSED) and seating.is_due(waiter, now):
        return True
    is_gone = waiter.away_since is not None and now - waiter.away_since > TIME_TO_COME_BACK
    return is_gone or now - waiter.since > queries.LONGEST_WAIT


def _count_down(waiters: Sequence[Waiter], here: Here, now: datetime) -> None:
    """For those who want the same kind of game. They share one countdown."""
    present = [waiter for waiter in waiters if is_present(waiter, now)]
    gathered = [waiter for party in seating.parties_of(present) for waiter in party]
    change(list(set(waiters).difference(gathered)), status=Status.WAITING, due_at=None)
    if not gathered:
        return
    due_at = min((each.due_at for each in gathered if each.due_at), default=now + COUNTDOWN)
    try:
        require_capacity()
    except Refusal:
        change(gathered, status=Status.HELD, due_at=None)
        return
    within_reach = [waiter for waiter in gathered if _can_be_asked(waiter, here, now)]
    if now < due_at + MOST_OVERTIME * (len(within_reach) < len(gathered)):
        change(gathered, status=Status.WAITING, due_at=due_at)
    else:
        change(gathered, status=Status.WAITING, due_at=None)
        _ask(seating.parties_of(within_reach), here, now)


def _can_be_asked(waiter: Waiter, here: Here, now: datetime) -> bool:
    """The press alone does not show that a page is listening: on a busy site that takes time."""
    has_reported = waiter.heard_at > max(waiter.since, now - HEARD_FOR)
    return waiter.user_id in here.users or has_reported


def _ask(found: Sequence[Sequence[Waiter]], here: Here, now: datetime) -> None:
    everyone = [waiter for party in found for waiter in party]
    busy = queries.busy_among([waiter.user_id for waiter in everyone], here)
    change(everyone, status=Status.ASKED, due_at=now + TIME_TO_ANSWER, is_free=True)
    change([waiter for waiter in everyone if waiter.user_id in busy], is_free=False)
    for party in found:
        name = secrets.token_hex(8)
        change(party, party=name)
        away = [waiter.user_id for waiter in party if not here.is_looking(waiter.user_id)]
        key = seating.notice_key(name)
        notify(away, Kind.READY, key, path=reverse("home"), lasts=TIME_TO_ANSWER)
    hurry_topics()
