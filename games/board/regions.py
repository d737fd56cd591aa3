"""A table's page is a layout of regions, each drawn by itself and sent only when it changes."""

import zlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

from django.template import Context as Variables
from django.template import Engine, Template
from django.utils.safestring import SafeString, mark_safe

from games.engine import SeatView
from games.tables.values import SeatInfo, TableInfo

Context = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Viewer:
    language: str
    screen: bool = False  # the big screen, which never shows a seat's secrets
    user_id: int | None = None
    is_guest: bool = False
    blocked: frozenset[int] = frozenset()
    is_moderator: bool = False

    @property
    def is_member(self) -> bool:
        return self.user_id is not None and not self.is_guest

    @property
    def audience(self) -> "Viewer":
        """The anonymous viewer who stands for all that get the same shared regions."""
        return Viewer(self.language, self.screen)


@dataclass(frozen=True, slots=True)
class VisibleTable:
    """All that a region may draw from. A shared region gets an onlooker's."""

    table: TableInfo
    view: SeatView | None  # None in the lobby
    names: tuple[str, ...]  # in the order of `table.seats`, the buffalo last
    decision: str  # what a move sends to name the decision that it answers
    viewer: Viewer

    @property
    def seat(self) -> SeatInfo | None:
        return self.table.seat_of(self.viewer.user_id)

    @property
    def is_host(self) -> bool:
        return self.table.is_host(self.viewer.user_id)

    @property
    def is_own_host(self) -> bool:
        return self.table.is_own_host(self.viewer.user_id)


@dataclass(frozen=True, slots=True)
class Region:
    """`context` runs on every change, so it is cheap; the template, only if its result differs.

    A private region must not depend on who else is awaited: their lock-ins pass it by.
    """

    id: str
    template: str
    context: Callable[[VisibleTable], Context]
    private: bool = False

    def draw(self, context: Context) -> SafeString:
        # A copy, since a tag with `as` writes to it. To localise a whole number changes nothing
        # here, and costs as much as all else about it.
        variables = Variables(dict(context), use_l10n=False)
        html = _template(self.template).render(variables)
        # Indentation is a good part of a frame's bytes.
        inner = "\n".join(filter(None, map(str.strip, html.split("\n"))))
        digest = zlib.crc32(inner.encode())
        return mark_safe(f'<div id="{self.id}" data-region="{digest:x}">{inner}</div>')


@cache
def _template(name: str) -> Template:
    return Engine.get_default().get_template(name)


@dataclass(frozen=True, slots=True)
class Layout:
    """`template` places each region with `{{ regions.its_id }}`, and itself never changes."""

    name: str
    template: str
    regions: tuple[Region, ...]
