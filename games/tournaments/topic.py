"""The live parts of a tournament's page, pushed."""

from collections.abc import Sequence
from typing import Any

from django.utils.crypto import constant_time_compare

from accounts.standing import may_browse
from games.live.topics import Drawing, Subscription, Topic, register
from games.models import Tournament
from games.tournaments import parts
from games.tournaments.access import topic_key
from games.tournaments.overview import overview_at

NOTHING = Drawing("")


class PartTopic(Topic):
    def __init__(self, name: str) -> None:
        super().__init__()
        self._name, self._part = name, parts.PARTS[name]

    def stamps(self, subscriptions: Sequence[Subscription]) -> Sequence[object]:
        keys = {each.argument for each in subscriptions if each.argument.isascii()}
        codes = {key.partition(".")[0]: key for key in keys if _is_genuine(key)}
        versions = Tournament.objects.filter(code__in=codes).values_list("code", "version")
        overviews = {codes[code]: overview_at(code, version) for code, version in versions}
        moves = {key: self._part.moves(overview) for key, overview in overviews.items()}
        is_open_site = may_browse(None)

        def stamp(subscription: Subscription) -> parts.Sight | None:
            key, viewer = subscription.argument, subscription.viewer
            if (overview := overviews.get(key)) is None:
                return None
            takes_part = (
                viewer.user_id in overview.by_user or viewer.user_id in overview.organiser_ids
            )
            if is_open_site or viewer.is_member or takes_part:
                return self._part.sight(overview, viewer.user_id, moves[key])
            return None

        return [stamp(each) for each in subscriptions]

    def draw(self, subscription: Subscription, stamp: Any) -> Drawing:
        return parts.draw(self._name, stamp) if stamp else NOTHING


def _is_genuine(key: str) -> bool:
    return constant_time_compare(key, topic_key(key.partition(".")[0]))


for _name in parts.PARTS:
    register(f"event-{_name}", PartTopic(_name))
