"""What the big screen shows. Long lists are cut into pages that fit, and take turns."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language

from games.models import Entrant
from games.tournaments.explanations import HEADINGS, columns, figure
from games.tournaments.names import names_of
from games.tournaments.overview import Overview, Place
from games.tournaments.progress import TableProgress, tables_of
from games.tournaments.results import results_of

NEWEST_NAMES = 24
RANKS_A_COLUMN = 13
ON_THE_PODIUM = 3
NAMES_A_STEP = 3
# The room for tables in lines of text, and what a table takes of it besides its seats.
LINES = 21
LINES_AROUND_A_TABLE = 2

T = TypeVar("T")


class Rank(NamedTuple):
    rank: int
    name: str
    score: str


class Ranking(NamedTuple):
    unit: str
    ranks: list[Rank]


def screen_context(overview: Overview, _place: Place) -> dict[str, Any]:
    """The same for everyone, since the organiser's screen is the one that the hall sees."""
    unit, ranks = _ranking(overview, get_language())
    if overview.is_over:
        return {"stage": "podium", "unit": unit, **_podium(ranks)}
    if overview.running:
        tables = tables_of(overview.running)
        seats = max(len(table.seats) for table in tables)
        # Three across are drawn larger, so only where all fit on one page that way.
        across = 3 if len(tables) <= (6 if seats <= 6 else 3) else 4 if ranks else 5
        down = LINES // (seats + LINES_AROUND_A_TABLE)
        cards = [_card(table, get_language()) for table in tables]
        return {
            "stage": "playing",
            "across": across,
            "table_pages": _cut(cards, across * down),
            "done": sum(table.is_done for table in tables),
            "table_count": len(tables),
            "unit": unit,
            "rank_pages": _cut(_cut(ranks, RANKS_A_COLUMN), 1),
        }
    if ranks:
        return {"stage": "break", "unit": unit, "rank_pages": _cut(_cut(ranks, RANKS_A_COLUMN), 2)}
    names = names_of(overview.entrants)
    playing = [each for each in overview.entrants if each.status == Entrant.Status.PLAYING]
    playing.sort(key=lambda each: (each.joined_at, each.pk), reverse=True)
    there = [names[each.pk] for each in playing if not overview.is_awaited(each)]
    awaited = sorted(names[each.pk] for each in playing if overview.is_awaited(each))
    # The last few who are missing matter more than those who came early.
    newest = there[: NEWEST_NAMES - min(len(awaited), NEWEST_NAMES // 2)]
    return {
        "stage": "joining",
        "names": newest,
        "here": len(there),
        "awaited": awaited[: NEWEST_NAMES - len(newest)],
    }


@lru_cache(maxsize=16)
def _ranking(overview: Overview, _language: str) -> Ranking:
    """Kept, because the screen is drawn again for every move and the standings stay."""
    results = results_of(overview.tournament)
    decisive = columns(results)[0]
    ranks = [Rank(s.rank, results.names[s.entrant], figure(s, decisive)) for s in results.standings]
    return Ranking(str(HEADINGS[decisive]), ranks if results.has_begun else [])


@lru_cache(maxsize=512)
def _card(table: TableProgress, _language: str) -> SafeString:
    return mark_safe(render_to_string("tournaments/screen_table.html", {"table": table}))


def _podium(ranks: list[Rank]) -> dict[str, Any]:
    """Those who share a rank share its step. If they are too many for it, the list has them."""
    steps = [[each for each in ranks if each.rank == rank + 1] for rank in range(ON_THE_PODIUM)]
    standing = [step for step in steps if 0 < len(step) <= NAMES_A_STEP]
    return {"steps": standing, "rank_pages": _cut(_cut(ranks, RANKS_A_COLUMN), 1)}


def _cut(items: Sequence[T], size: int) -> list[Sequence[T]]:
    return [items[start : start + size] for start in range(0, len(items), size)]
