"""Drawing a table for its viewers: shared regions once a language, private ones once a viewer."""

import time
from collections.abc import Callable
from dataclasses import dataclass, fields
from operator import attrgetter
from typing import Any

from django.template.loader import render_to_string
from django.utils import translation
from django.utils.safestring import SafeString, mark_safe

from games.board.layouts import layout_for
from games.board.regions import Context, Layout, Viewer, VisibleTable
from games.engine import State
from games.tables.names import seat_names
from games.tables.snapshots import Snapshot
from games.tables.values import TableInfo

Regions = dict[str, SafeString]


def _all_fields_but(kind: type[Any], *names: str) -> Callable[[Any], object]:
    return attrgetter(*(field.name for field in fields(kind) if field.name not in names))


_table_fields = _all_fields_but(TableInfo, "version", "match")
_state_fields = _all_fields_but(State, "picks", "awaited")


@dataclass(frozen=True, slots=True)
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
        context = {"regions": self.regions, "code": self.code}
        with translation.override(self.language):
            inner = render_to_string(self.layout.template, context)
        return mark_safe(f'<div id="stage" data-stage="{self.stage_key}">{inner}</div>')

    def header(self) -> SafeString:
        """The server's time lets a countdown ignore the device's own clock."""
        now = round(time.time() * 1000)
        return mark_safe(
            f'<div id="frame" data-version="{self.version}" data-now="{now}" hidden></div>'
        )

    def frame(self, stage_key: str, shown: Regions | None = None) -> str:
        """What a page needs to show this, given the stage and the regions that it has."""
        if stage_key != self.stage_key:
            return self.header() + self.stage()
        old = shown or {}
        changed = (html for name, html in self.regions.items() if old.get(name) != html)
        return self.header() + "".join(changed)


class Renderer:
    """Remembers what it last drew of one table, and draws again only what differs."""

    def __init__(self) -> None:
        self._drawn: dict[Viewer, dict[str, tuple[Context, SafeString]]] = {}
        self._shared: dict[Viewer, tuple[VisibleTable, Regions]] = {}
        self._private: dict[Viewer, tuple[object, Regions]] = {}
        self._snapshot: Snapshot | None = None
        self._apart_from_picks: object = None

    def render(
        self, snapshot: Snapshot, viewer: Viewer, layout: Layout | None = None
    ) -> RenderedTable:
        """The viewer's language must be active."""
        self._use_snapshot(snapshot)
        table = snapshot.table
        layout = layout or layout_for(table, viewer.screen)
        onlooker, shared = self._shared_part(snapshot, layout, viewer.audience)
        private = self._private_part(snapshot, layout, viewer, onlooker)
        stage_key = f"{layout.name}-{table.match.id if table.match else 0}"
        regions = shared | private
        return RenderedTable(table.code, table.version, viewer.language, layout, stage_key, regions)

    def forget(self, viewer: Viewer) -> None:
        self._drawn.pop(viewer, None)
        self._private.pop(viewer, None)

    def _use_snapshot(self, snapshot: Snapshot) -> None:
        if snapshot is not self._snapshot:
            self._shared.clear()
            apart_from_picks = _apart_from_picks(snapshot)
            if apart_from_picks != self._apart_from_picks:
                self._private.clear()
            self._snapshot, self._apart_from_picks = snapshot, apart_from_picks

    def _shared_part(
        self, snapshot: Snapshot, layout: Layout, audience: Viewer
    ) -> tuple[VisibleTable, Regions]:
        if audience not in self._shared:
            table, decision = snapshot.table, str(snapshot.decision or "")
            visible = VisibleTable(
                table, snapshot.view(None), seat_names(table), decision, audience
            )
            self._shared[audience] = visible, self._draw(layout, visible, private=False)
        return self._shared[audience]

    def _private_part(
        self, snapshot: Snapshot, layout: Layout, viewer: Viewer, onlooker: VisibleTable
    ) -> Regions:
        """Most changes are somebody else's lock-in, which leaves this part as it is."""
        seat = None if viewer.screen else snapshot.table.seat_of(viewer.user_id)
        state = snapshot.state
        own = seat and state and (state.pick_of(seat.position), seat.position in state.awaited)
        known = self._private.get(viewer)
        if known is None or known[0] != own:
            view = snapshot.view(seat.position) if seat else onlooker.view
            visible = VisibleTable(snapshot.table, view, onlooker.names, onlooker.decision, viewer)
            known = self._private[viewer] = own, self._draw(layout, visible, private=True)
        return known[1]

    def _draw(self, layout: Layout, visible: VisibleTable, *, private: bool) -> Regions:
        drawn, regions = self._drawn.setdefault(visible.viewer, {}), {}
        for region in layout.regions:
            if region.private == private:
                context, key = region.context(visible), region.template + region.id
                last = drawn.get(key)
                if last is None or last[0] != context:
                    last = drawn[key] = context, region.draw(context)
                regions[region.id] = last[1]
        return regions


def _apart_from_picks(snapshot: Snapshot) -> object:
    """Equal for two snapshots between which nothing happened but lock-ins and take-backs."""
    table, state = snapshot.table, snapshot.state
    if table.match is None or state is None:
        return table
    return _table_fields(table), table.match.id, table.match.results, _state_fields(state)


def render_once(snapshot: Snapshot, viewer: Viewer) -> RenderedTable:
    with translation.override(viewer.language):
        return Renderer().render(snapshot, viewer)
