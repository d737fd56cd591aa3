"""The sockets of one process that show one table."""

from dataclasses import dataclass, field
from itertools import groupby
from typing import Protocol

from django.utils import translation
from django.utils.safestring import SafeString

from games.board.frames import RenderedTable, Renderer
from games.board.layouts import PLAY
from games.board.regions import Viewer
from games.tables.queries import may_look
from games.tables.snapshots import Snapshot


class Socket(Protocol):
    async def send_frame(self, frame: str) -> None: ...

    async def dismiss(self) -> None:
        """Have the page load itself again, which checks its access anew."""


@dataclass(eq=False, slots=True)
class Watcher:
    """A socket, and what its page shows."""

    socket: Socket
    viewer: Viewer
    stage_key: str
    # Release 1.0's script needs the whole chat each time.
    new_lines_only: bool = False
    version: int = -1
    regions: dict[str, SafeString] = field(default_factory=dict)

    def catch_up(self, rendered: RenderedTable | None) -> str | None:
        """The frame that brings the page up to date."""
        if rendered is None:
            return None
        frame = rendered.frame(self.stage_key, self.regions, new_lines_only=self.new_lines_only)
        self.version, self.stage_key = rendered.version, rendered.stage_key
        self.regions = rendered.regions
        return frame


class Room:
    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.watchers: list[Watcher] = []
        self.subscribed = False
        self._renderer = Renderer()

    def add(self, watcher: Watcher) -> None:
        self.watchers.append(watcher)
        self.watchers.sort(key=lambda each: each.viewer.language)

    def remove(self, watcher: Watcher) -> None:
        self.watchers.remove(watcher)

    async def apply_blocks(self, user_id: int, blocked: frozenset[int]) -> None:
        for watcher in self.watchers:
            if watcher.viewer.user_id == user_id:
                watcher.viewer, watcher.version = watcher.viewer._replace(blocked=blocked), -1
        await self.show(self.snapshot)

    def user_ids(self) -> set[int]:
        """Who is here to play; a big screen does not count, whoever is logged in on it."""
        viewers = (watcher.viewer for watcher in self.watchers)
        return {viewer.user_id for viewer in viewers if viewer.user_id and not viewer.screen}

    async def show(self, snapshot: Snapshot) -> None:
        """Bring every watcher up to this snapshot, or to a later one that is known."""
        if snapshot.table.version > self.snapshot.table.version:
            self.snapshot = snapshot
        # All frames are made before the first is sent, so that two calls cannot interleave.
        frames = [(watcher, watcher.catch_up(rendered)) for watcher, rendered in self._render_all()]
        for watcher, frame in frames:
            await (watcher.socket.send_frame(frame) if frame else watcher.socket.dismiss())

    def _render_all(self) -> list[tuple[Watcher, RenderedTable | None]]:
        """None for who may no longer look. If drawing fails, no watcher counts as served."""
        table = self.snapshot.table
        behind = (watcher for watcher in self.watchers if watcher.version < table.version)
        results: list[tuple[Watcher, RenderedTable | None]] = []
        for language, watchers in groupby(behind, key=lambda each: each.viewer.language):
            with translation.override(language):
                results += [(watcher, self._render(watcher)) for watcher in watchers]
        return results

    def _render(self, watcher: Watcher) -> RenderedTable | None:
        table, viewer = self.snapshot.table, watcher.viewer
        if not may_look(table, viewer.user_id, is_member=viewer.is_member):
            return None
        # Only a socket that was sent the running match gets to see its last turn.
        is_playing_out = table.hides_cards and "hand" in watcher.regions
        return self._renderer.render(self.snapshot, viewer, PLAY if is_playing_out else None)
