"""A process's one listener on the channel layer.

A message says only that a table is at some version. The hub also compares versions with the
database every second, so a lost message costs that second and nothing else.
"""

from collections.abc import Iterable
from functools import partial
from typing import Any, Protocol

from channels.layers import get_channel_layer

from accounts.blocks import blocked_ids
from accounts.models import User
from games.live.logins import Login, ended_logins
from games.live.room import Room, Socket, Watcher
from games.live.topics import TOPICS
from games.runtime import database, metrics
from games.runtime.channel_layer import try_layer
from games.runtime.tasks import Tasks, run_logged
from games.tables import presence
from games.tables.snapshots import Snapshot, forget, recall, snapshot_at, versions_of

EVERYONE = "site"
SECONDS_BETWEEN_COMPARISONS = 1
SECONDS_BETWEEN_PUSHES = 1
SECONDS_BETWEEN_RENEWALS = 3
SECONDS_BETWEEN_LOGIN_CHECKS = 30


def group_of(code: str) -> str:
    return f"table.{code}"


class Page(Socket, Protocol):
    login: Login | None


class Hub:
    def __init__(self) -> None:
        self.rooms: dict[str, Room] = {}
        self.pages: set[Page] = set()  # every open socket, with a table or without
        self.tasks = Tasks()
        self._gone: set[int] = set()
        self._channel = ""
        self._subscribed = False

    @property
    def layer(self) -> Any:
        return get_channel_layer()

    def start(self) -> None:
        self.tasks.repeat(0, self.listen)
        self.tasks.repeat(SECONDS_BETWEEN_COMPARISONS, self.compare_versions)
        self.tasks.repeat(SECONDS_BETWEEN_PUSHES, self.push_topics)
        self.tasks.repeat(SECONDS_BETWEEN_RENEWALS, self.renew_presence)
        self.tasks.repeat(SECONDS_BETWEEN_LOGIN_CHECKS, self.check_logins)

    def watchers(self) -> list[Watcher]:
        return [watcher for room in list(self.rooms.values()) for watcher in room.watchers]

    async def enter(self, snapshot: Snapshot, watcher: Watcher) -> None:
        code = snapshot.table.code
        room = self.rooms.get(code) or self.rooms.setdefault(code, Room(snapshot))
        room.add(watcher)
        if (seat := snapshot.table.seat_of(watcher.viewer.user_id)) and not watcher.viewer.screen:
            self._gone.discard(seat.id)
        await self._subscribe(code, room)
        await room.show(recall(code, snapshot.table.version) or snapshot)

    async def leave(self, code: str, watcher: Watcher) -> None:
        room = self.rooms[code]
        room.remove(watcher)
        if not room.watchers:
            del self.rooms[code]
            forget(code)
            if room.subscribed:
                await try_layer(self.layer.group_discard(group_of(code), self._channel))
        seat = room.snapshot.table.seat_of(watcher.viewer.user_id)
        if seat and not watcher.viewer.screen and seat.user_id not in room.user_ids():
            self._gone.add(seat.id)
            self.tasks.spawn("stepping out", self._step_out)

    async def _step_out(self) -> None:
        """Together, since a whole network's pages may go at once."""
        while self._gone:
            gone, self._gone = self._gone, set()
            await database.write(presence.step_out, *gone)

    async def listen(self) -> None:
        self._channel = self._channel or await self.layer.new_channel()
        while True:
            message = await self.layer.receive(self._channel)
            if message["type"] == "table.changed":
                self.catch_up(message["code"], message["version"])
            elif message["type"] == "topics.changed":
                await self.push_topics()
            elif message["type"] == "access.changed":
                user_id = message["user_id"]
                await self._dismiss(
                    page for page in self.pages if page.login and page.login.user_id == user_id
                )
            elif message["type"] == "blocks.changed":
                self.tasks.spawn(object(), partial(self._apply_blocks, message["user_id"]))

    def catch_up(self, code: str, version: int) -> None:
        room = self.rooms.get(code)
        if room and version > room.snapshot.table.version:
            # In a task of its own, so that a broken table holds up no other.
            self.tasks.spawn(f"showing {code}, {version}", partial(_show, room, code, version))

    async def show(self, snapshot: Snapshot) -> None:
        """For whoever made a change in this process, and need not wait to hear of it."""
        if room := self.rooms.get(snapshot.table.code):
            await room.show(snapshot)

    async def compare_versions(self) -> None:
        if self.rooms:
            for code, version in (await database.read(versions_of, list(self.rooms))).items():
                self.catch_up(code, version)
        self.tasks.spawn("subscribing", self._subscribe_where_missing)

    async def push_topics(self) -> None:
        for name, topic in TOPICS.items():
            if topic.subscriptions:
                self.tasks.spawn(f"pushing {name}", topic.push)

    async def renew_presence(self) -> None:
        seat_ids: list[int] = []
        for code, room in self.rooms.items():
            here = room.user_ids()
            for seat in (seat for seat in room.snapshot.table.seats if seat.user_id in here):
                if seat.online:
                    seat_ids.append(seat.id)
                else:
                    show_up = partial(database.write, presence.show_up, room.snapshot, seat.user_id)
                    self.tasks.spawn(f"seat {seat.id} at {code}", show_up)
        if self._gone:
            self.tasks.spawn("stepping out", self._step_out)
        if seat_ids:
            await database.write(presence.renew, seat_ids)

    async def check_logins(self) -> None:
        """Word of a log-out can be lost, as any message can."""
        if logins := {page.login for page in self.pages if page.login}:
            ended = await database.read(ended_logins, logins)
            await self._dismiss(page for page in self.pages if page.login in ended)

    async def _subscribe(self, code: str, room: Room) -> None:
        if self._channel and not room.subscribed:
            room.subscribed = await try_layer(self.layer.group_add(group_of(code), self._channel))

    async def _subscribe_where_missing(self) -> None:
        if self._channel and not self._subscribed:
            self._subscribed = await try_layer(self.layer.group_add(EVERYONE, self._channel))
        for code, room in list(self.rooms.items()):
            if self.rooms.get(code) is room:
                await self._subscribe(code, room)

    async def _apply_blocks(self, user_id: int) -> None:
        if any(watcher.viewer.user_id == user_id for watcher in self.watchers()):
            blocked = frozenset(await database.read(blocked_ids, User(pk=user_id)))
            for room in list(self.rooms.values()):
                await room.apply_blocks(user_id, blocked)

    async def _dismiss(self, pages: Iterable[Page]) -> None:
        for page in list(pages):
            await run_logged("dismissing a socket", page.dismiss)


async def _show(room: Room, code: str, version: int) -> None:
    await room.show(recall(code, version) or await database.read(snapshot_at, code, version))


hub = Hub()
metrics.TABLES.set_function(lambda: len(hub.rooms))
metrics.SOCKETS.set_function(lambda: len(hub.watchers()))
