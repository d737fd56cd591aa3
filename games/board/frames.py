"""Drawing a table for its viewers: shared regions once a language, private ones once a seat."""

import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cache
from html import escape
from operator import attrgetter
from typing import Any

from django.template.loader import render_to_string
from django.utils import translation
from django.utils.safestring import SafeString

from games.board.chat import CHAT, only_new_lines
from games.board.layouts import layout_for
from games.board.regions import Context, Follows, Layout, Viewer, VisibleTable
from games.engine import SeatView, State
from games.tables.names import seat_names
from games.tables.snapshots import Snapshot
from games.tables.values import TableInfo

Regions = dict[str, SafeString]

ANY_CODE = "0CODE0"
CHANGES = tuple(Follows)


def _all_but(names: Iterable[str], *left_out: str) -> Callable[[Any], object]:
    return attrgetter(*(name for name in names if name not in left_out))


_table_fields = _all_but(TableInfo.__struct_fields__, "version", "match", "deadline")
_state_fields = _all_but(State.__dataclass_fields__, "picks", "awaited")


@cache
def _outline(template: str, names: tuple[str, ...], language: str) -> tuple[str, ...]:
    """A layout's fixed text, and between each two pieces of it the name of a region."""
    context = {"regions": {name: f"\0{name}\0" for name in names}, "code": ANY_CODE}
    with translation.override(language):
        return tuple(render_to_string(template, context).split("\0"))


@dataclass(slots=True)
class RenderedTable:
    """A table at one version, as one viewer sees it."""

    code: str
    version: int
    language: str
    layout: Layout
    # Differs whenever regions cannot simply be swapped: another layout, or another match.
    stage_key: str
    regions: Regions

    def stage(self) -> SafeString:
        parts = list(_outline(self.layout.template, tuple(self.regions), self.language))
        parts[::2] = (part.replace(ANY_CODE, escape(self.code)) for part in parts[::2])
        parts[1::2] = (self.regions[name] for name in parts[1::2])
        return SafeString(f'<div id="stage" data-stage="{self.stage_key}">{"".join(parts)}</div>')

    def header(self) -> SafeString:
        """The server's time lets a countdown ignore the device's own clock."""
        now = round(time.time() * 1000)
        return SafeString(
            f'<div id="frame" data-version="{self.version}" data-now="{now}" hidden></div>'
        )

    def frame(
        self, stage_key: str, shown: Regions | None = None, *, new_lines_only: bool = False
    ) -> str:
        """What a page needs to show this, given the stage and the regions that it has."""
        if stage_key != self.stage_key:
            return self.header() + self.stage()
        old = shown or {}
        changed: dict[str, str] = {
            name: html for name, html in self.regions.items() if old.get(name) != html
        }
        if new_lines_only and CHAT.id in changed:
            changed[CHAT.id] = only_new_lines(changed[CHAT.id], old.get(CHAT.id, ""))
        return "".join((self.header(), *changed.values()))


@dataclass(slots=True)
class _Part:
    """The shared regions of one audience, or the private ones of one viewer."""

    regions: Regions = field(default_factory=dict)
    contexts: dict[str, Context] = field(default_factory=dict)
    # What it was drawn from, in the order of `Follows`.
    drawn_at: tuple[object, object, object] = (None, None, None)


class Renderer:
    """Remembers what it last drew of one table, and draws again only what may differ."""

    def __init__(self) -> None:
        self._snapshot: Snapshot | None = None
        self._parts: dict[tuple[Viewer, Layout, bool], _Part] = {}
        self._earlier_parts: dict[tuple[Viewer, Layout, bool], _Part] = {}
        self._rendered: dict[tuple[Viewer, Layout | None], RenderedTable] = {}
        self._views: dict[int | None, SeatView | None] = {}
        self._names: dict[str, tuple[str, ...]] = {}
        self._named: frozenset[int] = frozenset()
        self._table_changes = self._moves = 0

    def render(
        self, snapshot: Snapshot, viewer: Viewer, layout: Layout | None = None
    ) -> RenderedTable:
        """The viewer's language must be active."""
        if snapshot is not self._snapshot:
            self._use(snapshot)
        viewer = viewer.among(self._named)
        if (rendered := self._rendered.get(key := (viewer, layout))) is None:
            table = snapshot.table
            layout = layout or layout_for(table, viewer.screen)
            shared = self._part(snapshot, layout, viewer.audience, private=False)
            regions = shared | self._part(snapshot, layout, viewer, private=True)
            stage_key = f"{layout.name}-{table.match.id if table.match else 0}"
            rendered = self._rendered[key] = RenderedTable(
                table.code, table.version, viewer.language, layout, stage_key, regions
            )
        return rendered

    def _use(self, snapshot: Snapshot) -> None:
        before, self._snapshot, table = self._snapshot, snapshot, snapshot.table
        # What nobody asked for at the last version is dropped.
        self._earlier_parts, self._parts = self._parts, {}
        self._rendered, self._views = {}, {}
        if before is None or _apart_from_moves(before.table) != _apart_from_moves(table):
            self._table_changes += 1
            self._names, self._named = {}, table.named_user_ids
        elif _apart_from_picks(before) != _apart_from_picks(snapshot):
            self._moves += 1

    def _part(self, snapshot: Snapshot, layout: Layout, viewer: Viewer, private: bool) -> Regions:
        key, state = (viewer, layout, private), snapshot.state
        if part := self._parts.get(key):
            return part.regions
        part = self._earlier_parts.pop(key, None) or _Part()
        seat = None if viewer.screen else snapshot.table.seat_of(viewer.user_id)
        position = seat.position if seat else None
        picks: object = None if private or state is None else state.awaited
        if state and seat:
            picks = state.pick_of(position), position in state.awaited
        now, then = (self._table_changes, self._moves, picks), part.drawn_at
        if now != then:
            change = next(change for change in CHANGES if now[change] != then[change])
            visible = self._visible(snapshot, viewer, position)
            for region in layout.affected[change, private]:
                context = region.context(visible)
                if part.contexts.get(region.id) != context:
                    part.regions[region.id] = region.draw(context)
                    part.contexts[region.id] = context
        part.drawn_at, self._parts[key] = now, part
        return part.regions

    def _visible(self, snapshot: Snapshot, viewer: Viewer, position: int | None) -> VisibleTable:
        if position not in self._views:
            self._views[position] = snapshot.view(position)
        if viewer.language not in self._names:
            self._names[viewer.language] = seat_names(snapshot.table)
        view, names = self._views[position], self._names[viewer.language]
        return VisibleTable(snapshot.table, view, names, str(snapshot.decision or ""), viewer)


def _apart_from_moves(table: TableInfo) -> object:
    match = table.match
    return _table_fields(table), match and (match.id, match.results, match.embargoed)


def _apart_from_picks(snapshot: Snapshot) -> object:
    """Equal for two snapshots between which nothing happened but lock-ins and take-backs."""
    return snapshot.table.deadline, snapshot.state and _state_fields(snapshot.state)


def render_once(snapshot: Snapshot, viewer: Viewer) -> RenderedTable:
    with translation.override(viewer.language):
        return Renderer().render(snapshot, viewer)
