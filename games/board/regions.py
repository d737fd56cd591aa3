"""A table's page is a layout of regions, each drawn by itself and sent only when it changes."""

import zlib
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from enum import IntEnum
from functools import cache, cached_property, lru_cache
from typing import Any, NamedTuple

from django.template import Context as Variables
from django.template import Engine, Template
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from games.engine import SeatView
from games.tables.values import SeatInfo, TableInfo

Context = dict[str, Any]

SOME_USER = -2


class Viewer(NamedTuple):
    language: str
    screen: bool = False  # the big screen, which never shows a seat's secrets
    user_id: int | None = None
    is_guest: bool = False
    blocked: frozenset[int] = frozenset()
    is_moderator: bool = False
    has_made_up_name: bool = False

    @property
    def is_member(self) -> bool:
        return self.user_id is not None and not self.is_guest

    @property
    def audience(self) -> "Viewer":
        """The anonymous viewer who stands for all that get the same shared regions."""
        return Viewer(self.language, self.screen)

    def among(self, named: frozenset[int]) -> "Viewer":
        """All that matters of this viewer at a table that names these users.

        Most spectators come out equal, and so are drawn for once.
        """
        if self.user_id is None:
            return self
        user_id = self.user_id if self.user_id in named else SOME_USER
        language, screen, _user_id, is_guest, blocked, is_moderator, is_unnamed = self
        blocked &= named
        return Viewer(language, screen, user_id, is_guest, blocked, is_moderator, is_unnamed)


class VisibleTable(NamedTuple):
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


class Follows(IntEnum):
    """The least change that can alter a region. It follows the greater ones too."""

    TABLE = 0  # seats, chat, options, a new match
    MOVES = 1
    LOCK_INS = 2  # in a private region, only the viewer's own


@dataclass(frozen=True, slots=True)
class Region:
    """`context` runs on each change that it `follows`; the drawing, only if its result differs.

    A region that is drawn on every turn has a function for its `template`, which is several
    times faster. That function must escape what users wrote.
    """

    id: str
    template: str | Callable[..., str]
    context: Callable[[VisibleTable], Context]
    private: bool = False
    follows: Follows = Follows.MOVES

    def draw(self, context: Context) -> SafeString:
        if not isinstance(self.template, str):
            inner = self.template(**context) if context else ""
        else:
            inner = _draw(self.template, context) if context else draw_piece(self.template)
        digest = zlib.crc32(inner.encode())
        return SafeString(f'<div id="{self.id}" data-region="{digest:x}">{inner}</div>')


def draw_piece(template: str, **context: Hashable) -> SafeString:
    """A small template that many turns or tables share, drawn once."""
    return _draw_piece(template, get_language(), *context.items())


@lru_cache(maxsize=4096)
def _draw_piece(template: str, language: str, *context: tuple[str, Hashable]) -> SafeString:
    return _draw(template, dict(context))


def _draw(name: str, context: Context) -> SafeString:
    # A copy, since a tag with `as` writes to it. To localise a whole number changes nothing
    # here, and costs as much as all else about it.
    html = _template(name).render(Variables(dict(context), use_l10n=False))
    # Indentation is a good part of a frame's bytes.
    return SafeString("\n".join(filter(None, map(str.strip, html.split("\n")))))


@cache
def _template(name: str) -> Template:
    return Engine.get_default().get_template(name)


@dataclass(frozen=True, eq=False)
class Layout:
    """`template` places each region with `{{ regions.its_id }}`, and itself never changes."""

    name: str
    template: str
    regions: tuple[Region, ...]

    @cached_property
    def affected(self) -> dict[tuple[Follows, bool], list[Region]]:
        """The shared or the private regions that each kind of change can alter."""
        return {
            (change, private): [
                each for each in self.regions if each.private == private and each.follows >= change
            ]
            for change in Follows
            for private in (False, True)
        }
