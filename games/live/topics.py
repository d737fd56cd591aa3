"""What a page can follow over its socket, other than a table.

Once a second each topic looks at the database for all its subscribers together. So changes
coalesce, every process sees them, and there is no message that could be lost.
"""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby

from django.utils import translation
from django.utils.translation import gettext as _

from accounts.errors import Refusal
from games.board.regions import Viewer
from games.live.room import Socket
from games.runtime import database

MOST_FOR_A_PAGE = 8
# Between two batches, moves get their turn.
SENT_AT_ONCE = 25


@dataclass(frozen=True, eq=False)
class Drawing:
    """One element with an id. `parts` are elements inside it, by id, that seldom change."""

    html: str
    parts: dict[str, str] = field(default_factory=dict)

    def frame(self, shown: "Drawing | None") -> str:
        """What a page needs that has `shown`: nothing, or this with stand-ins for what it has."""
        if shown is None:
            return self.html
        if shown.html == self.html:
            return ""
        html = self.html
        for name, part in self.parts.items():
            if shown.parts.get(name) == part:
                html = html.replace(part, f'<template data-same="{name}"></template>')
        return html


@dataclass(eq=False, slots=True)
class Subscription:
    """`argument` is what follows the colon in `event:12`, unchecked."""

    socket: Socket
    viewer: Viewer
    argument: str
    stamp: object = field(default_factory=object)
    shown: Drawing | None = None
    is_looking: bool = False  # the page is in view, and was touched lately


class Topic(ABC):
    """Both methods run on a reader thread, and never at the same time."""

    def __init__(self) -> None:
        self.subscriptions: set[Subscription] = set()

    @abstractmethod
    def stamps(self, subscriptions: Sequence[Subscription]) -> Sequence[object]:
        """For each, a value that differs whenever its drawing may. Use few queries for them all."""

    @abstractmethod
    def draw(self, subscription: Subscription, stamp: object) -> Drawing:
        """Only what this viewer may see. Give those who see the same the same object."""

    async def push(self) -> None:
        changes = await database.read(self._changes, list(self.subscriptions))
        for count, (subscription, frame) in enumerate(changes, 1):
            await subscription.socket.send_frame(frame)
            if count % SENT_AT_ONCE == 0:
                await asyncio.sleep(0.001)

    def _changes(self, subscriptions: list[Subscription]) -> list[tuple[Subscription, str]]:
        """If drawing fails, no subscription counts as served."""
        stamped = zip(subscriptions, self.stamps(subscriptions), strict=True)
        behind = [(each, stamp) for each, stamp in stamped if each.stamp != stamp]
        behind.sort(key=lambda pair: pair[0].viewer.language)
        drawn = []
        for language, pairs in groupby(behind, key=lambda pair: pair[0].viewer.language):
            with translation.override(language):
                drawn += [(each, stamp, self.draw(each, stamp)) for each, stamp in pairs]
        frames: dict[tuple[Drawing | None, Drawing], str] = {}
        changes = []
        for each, stamp, drawing in drawn:
            step = each.shown, drawing
            if step not in frames:
                frames[step] = drawing.frame(each.shown)
            if frames[step]:
                changes.append((each, frames[step]))
            each.stamp, each.shown = stamp, drawing
        return changes


TOPICS: dict[str, Topic] = {}


def register(name: str, topic: Topic) -> None:
    """An element with `data-topic="NAME"` or `"NAME:ARGUMENT"` is then kept up to date."""
    TOPICS[name] = topic


class Subscriber:
    """The topics of one socket."""

    def __init__(self, socket: Socket) -> None:
        self._socket = socket
        self._subscriptions: dict[str, Subscription] = {}

    def follow(self, names: object, viewer: Viewer, *, is_looking: bool = False) -> None:
        """These topics and no others."""
        if not isinstance(names, list) or len(names) > MOST_FOR_A_PAGE:
            message = _("A page must name its topics in a list of at most %(most)d.")
            raise Refusal(message % {"most": MOST_FOR_A_PAGE})
        if not all(isinstance(name, str) and name.partition(":")[0] in TOPICS for name in names):
            raise Refusal(_("There is no such topic."))
        self._keep_only(names)
        for name in set(names) - set(self._subscriptions):
            topic, _colon, argument = name.partition(":")
            self._subscriptions[name] = Subscription(self._socket, viewer, argument)
            TOPICS[topic].subscriptions.add(self._subscriptions[name])
        for subscription in self._subscriptions.values():
            subscription.is_looking = is_looking

    def leave(self) -> None:
        self._keep_only([])

    def _keep_only(self, names: list[str]) -> None:
        for name in set(self._subscriptions) - set(names):
            TOPICS[name.partition(":")[0]].subscriptions.remove(self._subscriptions.pop(name))
