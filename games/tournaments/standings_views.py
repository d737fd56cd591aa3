"""A tournament in a spreadsheet, on paper and on the big screen."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.formats import get_format
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.errors import Refusal
from accounts.redirects import public_address
from games.history.exports import SEPARATORS
from games.tournaments import parts
from games.tournaments.access import find_tournament
from games.tournaments.overview import overview_at
from games.tournaments.results import results_of
from games.tournaments.spreadsheet import standings_csv
from games.tournaments.standings_table import standings_context


@require_safe
@never_cache
def spreadsheet(request: HttpRequest, code: str) -> HttpResponse:
    tournament = find_tournament(request, code)
    # Where numbers have a decimal comma, Excel splits a CSV at semicolons only.
    usual = "semicolon" if get_format("DECIMAL_SEPARATOR") == "," else "comma"
    separator = SEPARATORS.get(request.GET.get("separator", usual))
    if separator is None:
        raise Refusal(_("The separator must be “comma” or “semicolon”."))
    name = f"nimmt-standings-{tournament.code}.csv"
    return HttpResponse(
        standings_csv(results_of(tournament), separator),
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, name)},
    )


@require_safe
@never_cache
def printable(request: HttpRequest, code: str) -> HttpResponse:
    tournament = find_tournament(request, code)
    context = {"tournament": tournament, **standings_context(tournament)}
    return render(request, "tournaments/standings_print.html", context)


@require_safe
@never_cache
def screen(request: HttpRequest, code: str) -> HttpResponse:
    tournament = find_tournament(request, code)
    link = public_address(request, tournament.get_absolute_url())
    overview, part = overview_at(tournament.code, tournament.version), parts.PARTS["screen"]
    context = {
        "tournament": tournament,
        "address": link.partition("://")[2].rstrip("/"),
        "screen": parts.draw("screen", part.sight(overview, None, part.moves(overview))).html,
    }
    return render(request, "tournaments/screen.html", context)
