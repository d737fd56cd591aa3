"""Drawing a table for its viewers: shared regions once a language, private ones once a viewer."""

import time
from dataclasses import dataclass

from django.template.loader import render_to_string
from django.utils import translation
from django.utils.safestring import SafeString, mark_safe

from games.presenters.layouts import layout_for
from games.presenters.regions import Context, Layout, Region, Scene, Viewer
from games.queries.names import seat_names
from games.queries.snapshots import Snapshot


@dataclass(frozen=True, slots=True)
class Picture:
    """A table at one version, as one viewer sees it."""

    version: int
    layout: Layout
    # Differs whenever regions cannot simply be swapped: another layout, or another match.
    stage_key: str
    regions: dict[str, SafeString]
    scene: Scene

    def stage(self) -> SafeString:
        context = {"regions": self.regions, "code": self.scene.table.code}
        inner = render_to_string(self.layout.template, context)
        return mark_safe(f'<div id="stage" data-stage="{self.stage_key}">{inner}</div>')

    def header(self) -> SafeString:
        """The server's time lets a countdown ignore the device's own clock."""
        now = round(time.time() * 1000)
        return mark_safe(
            f'<div id="frame" data-version="{self.version}" data-now="{now}" hidden></div>'
        )

    def frame(self, stage_key: str, shown: dict[str, SafeString] | None = None) -> str:
        """What a page needs to show this picture, given the stage and the regions that it has."""
        if stage_key != self.stage_key:
            return self.header() + self.stage()
        old = shown or {}
        changed = (html for name, html in self.regions.items() if old.get(name) != html)
        return self.header() + "".join(changed)


class Painter:
    """Remembers what it last drew of one table, and draws again only what differs."""

    def __init__(self) -> None:
        self._drawn: dict[Viewer, dict[str, tuple[Context, SafeString]]] = {}
        self._shared: dict[Viewer, tuple[Snapshot, Scene, dict[str, SafeString]]] = {}

    def paint(self, snapshot: Snapshot, viewer: Viewer) -> Picture:
        """The viewer's language must be active."""
        table = snapshot.table
        layout = layout_for(table, viewer.screen)
        onlooker, shared = self._shared_part(snapshot, layout, viewer.audience)
        seat = None if viewer.screen else table.seat_of(viewer.user_id)
        view = snapshot.view(seat.position) if seat else onlooker.view
        scene = Scene(table, view, onlooker.names, onlooker.decision, viewer)
        private = {r.id: self._draw(r, scene) for r in layout.regions if r.private}
        stage_key = f"{layout.name}-{table.match.id if table.match else 0}"
        return Picture(table.version, layout, stage_key, shared | private, scene)

    def forget(self, viewer: Viewer) -> None:
        self._drawn.pop(viewer, None)

    def _shared_part(
        self, snapshot: Snapshot, layout: Layout, audience: Viewer
    ) -> tuple[Scene, dict[str, SafeString]]:
        known = self._shared.get(audience)
        if known is None or known[0] is not snapshot:
            table, decision = snapshot.table, str(snapshot.decision or "")
            scene = Scene(table, snapshot.view(None), seat_names(table), decision, audience)
            regions = {r.id: self._draw(r, scene) for r in layout.regions if not r.private}
            known = self._shared[audience] = snapshot, scene, regions
        return known[1:]

    def _draw(self, region: Region, scene: Scene) -> SafeString:
        drawn = self._drawn.setdefault(scene.viewer, {})
        context = region.context(scene)
        last = drawn.get(region.template + region.id)
        if last is None or last[0] != context:
            last = drawn[region.template + region.id] = context, region.draw(context)
        return last[1]


def paint_once(snapshot: Snapshot, viewer: Viewer) -> Picture:
    with translation.override(viewer.language):
        return Painter().paint(snapshot, viewer)
