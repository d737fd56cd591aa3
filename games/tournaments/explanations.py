"""Why an entrant has their rank, in words."""

from collections.abc import Iterator
from fractions import Fraction

from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from games.tournaments.results import Results
from games.tournaments.standings import Criterion, Standing

HEADINGS = {
    "points": gettext_lazy("Points"),
    "hand": gettext_lazy("± hand"),
    "relative": gettext_lazy("± table"),
    "heads": gettext_lazy("Heads"),
}


def columns(results: Results) -> list[Criterion]:
    """The totals that are shown, the decisive one first."""
    return [criterion for criterion in results.criteria if criterion in HEADINGS]


def figure(standing: Standing, criterion: Criterion, places: int = 1) -> str:
    if criterion == "played":
        return str(len(standing.results))
    value: Fraction = round(Fraction(getattr(standing, criterion)), places)
    text = number_format(f"{abs(float(value)):g}")
    if criterion in ("relative", "hand") and value:
        return ("+" if value > 0 else "\N{MINUS SIGN}") + text
    return text


def explain(results: Results) -> Iterator[str]:
    """For each of the standings, in their order."""
    by_entrant = {standing.entrant: standing for standing in results.standings}
    for standing in results.standings:
        rival = by_entrant.get(standing.rival or 0)
        sentences = [_final(standing), _compared(standing, rival, results) if rival else ""]
        if standing.missed:
            message = ngettext(
                "%(count)d round without a result counts as its worst.",
                "%(count)d rounds without a result count as their worst.",
                standing.missed,
            )
            sentences.append(message % {"count": standing.missed})
        yield " ".join(filter(None, sentences))


def _final(standing: Standing) -> str:
    if not (final := standing.final):
        return _("Did not play in the final.") if standing.decided_by == "final" else ""
    message = ngettext(
        "Place %(place)d in the final, with %(heads)d head.",
        "Place %(place)d in the final, with %(heads)d heads.",
        final.heads,
    )
    return message % {"place": final.place, "heads": final.heads}


def _compared(standing: Standing, rival: Standing, results: Results) -> str:
    criterion, name = standing.decided_by, results.names[rival.entrant]
    if criterion == "final":
        return ""
    if criterion is None:
        return _("Shares the rank with %(rival)s: every tie-break is level.") % {"rival": name}

    is_ahead = standing.rank < rival.rank
    if criterion != results.criteria[1]:
        ahead = _("Level with %(rival)s, but ahead on %(what)s: %(own)s to %(other)s.")
        behind = _("Level with %(rival)s, but behind on %(what)s: %(own)s to %(other)s.")
    else:
        ahead = _("Ahead of %(rival)s on %(what)s: %(own)s to %(other)s.")
        behind = _("Behind %(rival)s on %(what)s: %(own)s to %(other)s.")
    what = {
        "points": _("place points"),
        "hand": _("heads relative to the same hand"),
        "relative": _("heads relative to the table"),
        "heads": _("heads in all"),
        "played": _("rounds played"),
    }[criterion]
    places = 1 if figure(standing, criterion) != figure(rival, criterion) else 3
    own, other = (figure(each, criterion, places) for each in (standing, rival))
    values = {"rival": name, "what": what, "own": own, "other": other}
    return (ahead if is_ahead else behind) % values
