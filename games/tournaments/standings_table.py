"""The standings as a page shows them."""

from dataclasses import dataclass
from functools import lru_cache

from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.formats import number_format
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games.models.tournaments import Entrant, Tournament
from games.tournaments.explanations import HEADINGS, columns, explain, figure
from games.tournaments.results import Results, Sitting, results_of
from games.tournaments.standings import Standing

DRAWINGS_KEPT = 32


@dataclass(frozen=True)
class RoundResult:
    text: str
    match_url: str
    review_url: str


def standings_context(tournament: Tournament, *, reviews: bool = False) -> dict[str, object]:
    """For `tournaments/standings.html`. With `reviews`, each result also leads to its review."""
    html = _drawn(tournament, tournament.code, tournament.version, get_language(), reviews)
    return {"standings_table": SafeString(html)}


@lru_cache(DRAWINGS_KEPT)
def _drawn(tournament: Tournament, _code: str, _version: int, _language: str, reviews: bool) -> str:
    """Kept, because every entrant comes for the same standings when a round ends."""
    results = results_of(tournament)
    if not results.has_begun:
        return ""
    shown = columns(results)
    rows = [
        {
            "entrant": str(standing.entrant),
            "rank": str(standing.rank),
            "name": results.names[standing.entrant],
            "has_left": results.entrants[standing.entrant].status == Entrant.Status.WITHDRAWN,
            "figures": [figure(standing, criterion) for criterion in shown],
            "why": why,
            "rounds": [
                _round_result(standing, sitting, results, reviews)
                for sitting in results.sittings[standing.entrant]
            ],
        }
        for standing, why in zip(results.standings, explain(results), strict=True)
    ]
    context = {
        "tournament": tournament,
        "headings": [HEADINGS[criterion] for criterion in shown],
        "rows": rows,
    }
    return render_to_string("tournaments/standings_table.html", context)


def _round_result(
    standing: Standing, sitting: Sitting, results: Results, reviews: bool
) -> RoundResult:
    label = _("Final") if sitting.is_final else _("Round %(number)d") % {"number": sitting.round}
    result = standing.final if sitting.is_final else standing.results.get(sitting.round)
    if result is None:
        outcome = _("voided") if sitting.voided else _("no result")
    else:
        outcome = _("place %(place)d of %(field)d") % vars(result)
        if "points" in results.criteria and not sitting.is_final:
            points = number_format(f"{round(float(result.points), 1):g}")
            outcome += ", " + _("%(points)s points") % {"points": points}
    match = reverse("match", args=[sitting.slug]) if sitting.slug else ""
    review = ""
    if reviews and sitting.slug:
        review = f"{reverse('match_review', args=[sitting.slug])}?seat={sitting.position + 1}"
    return RoundResult(f"{label}: {outcome}", match, review)
