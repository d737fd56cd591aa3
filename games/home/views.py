"""The home page, and the ways from it to a table."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.errors import Refusal
from accounts.models import User
from accounts.standing import may_browse
from accounts.views.helpers import page_with_form
from games.daily.queries import record_of
from games.home.bots import COOKIE, BotsForm
from games.home.crowd import count_crowd, draw_crowd
from games.home.lists import lists_for
from games.live.access import find_table
from games.lobby.presets import PRESETS
from games.lobby.views import LONGEST_ECHO, new_host
from games.tables import starting
from games.tournaments.access import find_tournament, tournament_with_code


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    return render(request, "home/index.html", _page(request))


@require_safe
@never_cache
def home_tables(request: HttpRequest) -> HttpResponse:
    """For a page without a socket: the lists, unless it has them as they are."""
    lists = _lists(request)["lists"]
    if f'?seen={request.GET.get("seen")}"' in lists:
        return HttpResponse(status=204)
    return HttpResponse(lists)


@require_safe
@never_cache
def home_crowd(request: HttpRequest) -> HttpResponse:
    """For a page without a socket."""
    return HttpResponse(_crowd(request))


@require_POST
def play_against_bots(request: HttpRequest) -> HttpResponse:
    return _deal(request, BotsForm.remembered(request))


@page_with_form
@never_cache
def choose_bots(request: HttpRequest) -> HttpResponse:
    form = BotsForm(request.POST) if request.method == "POST" else BotsForm.remembered(request)
    if request.method == "POST" and form.is_valid():
        response = _deal(request, form)
        form.remember(request, response)
        return response
    context = {"form": form, "presets": PRESETS}
    return render(request, "home/bots.html", context, status=400 if form.errors else 200)


def _deal(request: HttpRequest, form: BotsForm) -> HttpResponse:
    return redirect(starting.play_against_bots(new_host(request), form.rules, form.opponents))


@require_POST
def join_by_code(request: HttpRequest) -> HttpResponse:
    typed = request.POST.get("code", "")
    try:
        if tournament_with_code(typed):
            return redirect(find_tournament(request, typed))
        return redirect("table", find_table(request, typed).table.code)
    except Refusal as refusal:
        context = {"typed_code": typed[:LONGEST_ECHO], "code_error": refusal.message}
        return render(request, "home/index.html", _page(request) | context, status=refusal.status)


def _page(request: HttpRequest) -> dict[str, object]:
    return {
        **_lists(request),
        "crowd": _crowd(request),
        "bots": COOKIE in request.COOKIES and BotsForm.remembered(request).in_short(),
        "daily": record_of(request.user.pk),
    }


def _crowd(request: HttpRequest) -> str:
    return draw_crowd(count_crowd() if may_browse(request.user) else None).html


def _lists(request: HttpRequest) -> dict[str, str]:
    return {"lists": lists_for(request.user if isinstance(request.user, User) else None)}
