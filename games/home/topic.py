"""The home page's lists and its count of people, pushed."""

import math
import time
from collections.abc import Sequence
from typing import Any

from django.utils.translation import get_language

from accounts.standing import may_browse
from games.home.crowd import Crowd, count_crowd, draw_crowd
from games.home.lists import Public, draw_lists
from games.home.watching import Matches, running_matches
from games.live.topics import Drawing, Subscription, Topic, register
from games.tables.queries import Lobbies, lobby_versions, seat_versions, tables_of
from games.tournaments.listing import Events, current_events

SECONDS_BETWEEN_EVENT_CHECKS = 3
# What changes all the time on a busy site goes to this many pages a second, on average.
PAGES_A_SECOND = 100


class Every:
    """Says when it is time to look again."""

    def __init__(self) -> None:
        self._looked_at = -math.inf

    def has_passed(self, seconds: float) -> bool:
        now = time.monotonic()
        if is_due := now - self._looked_at >= seconds:
            self._looked_at = now
        return is_due


class Home(Topic):
    def __init__(self) -> None:
        super().__init__()
        self._public = Public(Lobbies([]), Matches([]), Events(), is_open_to_all=True)
        self._shared: dict[tuple[object, ...], Drawing] = {}
        self._for_matches, self._for_events = Every(), Every()
        self._known: set[Subscription] = set()

    def stamps(self, subscriptions: Sequence[Subscription]) -> Sequence[object]:
        self._look(subscriptions)
        user_ids = [each.viewer.user_id for each in subscriptions]
        own = seat_versions({user_id for user_id in user_ids if user_id})
        return [(self._public, own.get(user_id or 0)) for user_id in user_ids]

    def _look(self, subscriptions: Sequence[Subscription]) -> None:
        """A block, a removal and the site's policy all raise the versions of their tables."""
        lobbies, matches, events, is_open_to_all = known = self._public
        # A new page may already show a tournament that its visitor has just joined.
        has_newcomers = not self._known.issuperset(subscriptions)
        self._known = set(subscriptions)
        if (versions := lobby_versions()) != lobbies.versions:
            lobbies = Lobbies(versions)
        if self._for_matches.has_passed(len(subscriptions) // PAGES_A_SECOND):
            matches = running_matches(matches)
        if self._for_events.has_passed(SECONDS_BETWEEN_EVENT_CHECKS) or has_newcomers:
            events, is_open_to_all = current_events(), may_browse(None)
        if (public := Public(lobbies, matches, events, is_open_to_all)) != known:
            self._public, self._shared = public, {}

    def draw(self, subscription: Subscription, stamp: Any) -> Drawing:
        (public, has_seats), viewer = stamp, subscription.viewer
        offer = public.offer_to(viewer.user_id, is_member=viewer.is_member)
        if has_seats and viewer.user_id:
            return draw_lists(viewer.user_id, tables_of(viewer.user_id), offer)
        key = get_language(), offer.events, *(table.code for table in offer.lobbies + offer.matches)
        if key not in self._shared:
            self._shared[key] = draw_lists(None, [], offer)
        return self._shared[key]


class CrowdTopic(Topic):
    def __init__(self) -> None:
        super().__init__()
        self._for_members: Crowd | None = None
        self._for_others: Crowd | None = None
        self._for_counts = Every()

    def stamps(self, subscriptions: Sequence[Subscription]) -> Sequence[object]:
        if self._for_counts.has_passed(len(subscriptions) // PAGES_A_SECOND):
            self._for_members = count_crowd()
            self._for_others = self._for_members if may_browse(None) else None
        if self._for_members is self._for_others:
            return [self._for_members] * len(subscriptions)
        return [self._for_members if each.viewer.is_member else None for each in subscriptions]

    def draw(self, subscription: Subscription, stamp: Any) -> Drawing:
        return draw_crowd(stamp)


register("home", Home())
register("crowd", CrowdTopic())
