"""The live parts of a tournament's page. A push and a poll draw them in the same way."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from hashlib import sha256
from typing import Any, NamedTuple

from django.db.models import Sum
from django.db.models.functions import Coalesce
from django.template.loader import render_to_string
from django.utils.safestring import mark_safe
from django.utils.translation import get_language

from games.live.topics import Drawing
from games.models import Entrant, Round, RoundTable
from games.tournaments import planning
from games.tournaments.names import names_of
from games.tournaments.overview import Overview, Place
from games.tournaments.progress import TableProgress, tables_of
from games.tournaments.screen import screen_context
from games.tournaments.standings_table import standings_context


class Sight(NamedTuple):
    """All that a drawing depends on, but for the language."""

    overview: Overview
    place: Place
    moves: int


@dataclass(frozen=True)
class Part:
    context: Callable[[Overview, Place], dict[str, Any]]
    is_personal: bool = False  # Otherwise all organisers see the same, and so do all others.
    follows_play: bool = False

    def sight(self, overview: Overview, user_id: int | None, moves: int) -> Sight:
        if self.is_personal:
            return Sight(overview, overview.place_of(user_id), moves)
        return Sight(overview, Place(user_id in overview.organiser_ids), moves)

    def moves(self, overview: Overview) -> int:
        """It rises with every change at a table of the running round."""
        if not (self.follows_play and overview.running):
            return 0
        tables = RoundTable.objects.filter(round=overview.running)
        return tables.aggregate(moves=Sum(Coalesce("table__version", "pad__version")))["moves"] or 0


def _nothing_more(_overview: Overview, _place: Place) -> dict[str, Any]:
    return {}


def _tables(overview: Overview, place: Place) -> dict[str, Any]:
    shown = overview.running or (overview.planned if place.is_organiser else None)
    if shown is None:
        return {}
    tables, is_planned = tables_of(shown), shown.status == Round.Status.PLANNED
    seating = [[seat.entrant for seat in table.seats] for table in tables]
    code, language = overview.tournament.code, get_language()
    cards = {
        f"round-table-{table.id}": table_card(table, code, place.is_organiser, is_planned, language)
        for table in tables
    }
    return {
        "cards": cards,
        "done": sum(table.is_done for table in tables),
        "is_planned": is_planned,
        "is_outdated": is_planned and not planning.fits(overview.tournament, shown.number, seating),
    }


@lru_cache(maxsize=1024)
def table_card(
    table: TableProgress, code: str, is_organiser: bool, is_planned: bool, _language: str
) -> str:
    context = {"table": table, "code": code, "is_organiser": is_organiser, "is_planned": is_planned}
    return mark_safe(render_to_string("tournaments/table_card.html", context).strip())


def _field(overview: Overview, place: Place) -> dict[str, Any]:
    tournament, names = overview.tournament, names_of(overview.entrants)
    shown = [
        e for e in overview.entrants if place.is_organiser or e.status != Entrant.Status.REMOVED
    ]
    context: dict[str, Any] = {
        "people": [(each, names[each.pk]) for each in shown if not overview.is_awaited(each)],
        "awaited": [(each, names[each.pk]) for each in shown if overview.is_awaited(each)],
    }
    if overview.rounds_over:
        context |= standings_context(tournament, reviews=place.is_organiser)
    return context


PARTS = {
    "status": Part(_nothing_more, is_personal=True),
    "bar": Part(_nothing_more),
    "tables": Part(_tables, follows_play=True),
    "field": Part(_field),
    "screen": Part(screen_context, follows_play=True),
}


def draw(name: str, sight: Sight) -> Drawing:
    if PARTS[name].is_personal:
        return _draw(name, sight)
    return _draw_shared(name, sight, get_language())


def digest(sight: Sight) -> str:
    """A polling page sends it back, and gets nothing if it is still the same."""
    seen = sight.overview.tournament.version, sight.place, sight.moves
    return sha256(repr(seen).encode()).hexdigest()[:16]


def _draw(name: str, sight: Sight) -> Drawing:
    overview, place, _moves = sight
    context: dict[str, Any] = PARTS[name].context(overview, place) | {
        "overview": overview,
        "tournament": overview.tournament,
        "place": place,
        "part": name,
        "digest": digest(sight),
    }
    html = render_to_string(f"tournaments/parts/{name}.html", context).strip()
    return Drawing(mark_safe(html), context.get("cards", {}))


@lru_cache(maxsize=64)
def _draw_shared(name: str, sight: Sight, _language: str) -> Drawing:
    return _draw(name, sight)
