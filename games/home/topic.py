"""The home page's lists, pushed."""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import get_language

from games.home.lists import draw_lists
from games.live.topics import Drawing, Subscription, Topic, register
from games.tables.queries import Lobbies, lobby_versions, seat_versions, tables_of


class Home(Topic):
    def __init__(self) -> None:
        super().__init__()
        self._lobbies = Lobbies([])
        self._shared: dict[object, Drawing] = {}

    def stamps(self, subscriptions: Sequence[Subscription]) -> Sequence[object]:
        """A block, a removal and the site's policy all raise the versions of their tables."""
        if (versions := lobby_versions()) != self._lobbies.versions:
            self._lobbies, self._shared = Lobbies(versions), {}
        user_ids = [each.viewer.user_id for each in subscriptions]
        own = seat_versions({user_id for user_id in user_ids if user_id})
        return [(self._lobbies, own.get(user_id or 0)) for user_id in user_ids]

    def draw(self, subscription: Subscription, stamp: Any) -> Drawing:
        (lobbies, has_seats), viewer = stamp, subscription.viewer
        joinable = lobbies.open_to(viewer.user_id, is_member=viewer.is_member)
        if has_seats and viewer.user_id:
            return draw_lists(viewer.user_id, tables_of(viewer.user_id), joinable)
        key = get_language(), *(table.code for table in joinable)
        if key not in self._shared:
            self._shared[key] = draw_lists(None, [], joinable)
        return self._shared[key]


register("home", Home())
