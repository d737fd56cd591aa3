"""What an organiser does."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST
from django_htmx.http import trigger_client_event

from accounts.errors import Refusal
from accounts.guests import ensure_user
from accounts.htmx import HtmxRequest
from accounts.models import User
from accounts.models.users import NAME_LENGTH
from accounts.throttle import MINUTE, Limit
from accounts.views.helpers import page_with_form
from games.models import Round, Tournament
from games.tournaments import corrections, entrants, planning, rounds, running
from games.tournaments.access import find_own_tournament, find_tournament, is_organiser
from games.tournaments.changes import entrant_with_id
from games.tournaments.forms import (
    BotsForm,
    NamesForm,
    NoticeForm,
    ResultForm,
    RoundForm,
    SwapForm,
    TournamentForm,
    choices_of,
    cleaned,
)
from games.tournaments.names import names_of

ORGANISING_LIMIT = Limit(
    "tournament_change", gettext_lazy("Too many changes to a tournament."), 10 * MINUTE, 600
)
ROUND_LIMIT = Limit(
    "tournament_round",
    gettext_lazy("Too many rounds drawn."),
    10 * MINUTE,
    40,
    per_address=300,
    daily_reserve=2000,
)


def organiser_verb(view: Callable[..., str | None]) -> Callable[..., HttpResponse]:
    """A POST by an organiser. The view may return a sentence that says what was done."""

    @require_POST
    @never_cache
    @wraps(view)
    def verb(request: HtmxRequest, code: str, **kwargs: Any) -> HttpResponse:
        tournament = _own(request, code)
        said = view(request, tournament, **kwargs)
        if request.htmx:
            response = HttpResponse(status=204)
            return trigger_client_event(response, "toast", {"value": said}) if said else response
        if said:
            messages.success(request, said)
        return redirect(tournament)

    return verb


@page_with_form
@never_cache
def become_organiser(request: HttpRequest, code: str, key: str) -> HttpResponse:
    """It takes a press, so that a messenger's preview of the link does nothing."""
    tournament = find_tournament(request, code)
    running.require_key(tournament, key)
    if request.method == "POST":
        running.add_organiser(tournament.code, ensure_user(request), key)
    if is_organiser(tournament, request.user.pk):
        return redirect(tournament)
    return render(request, "tournaments/organise.html", {"tournament": tournament})


@organiser_verb
def renew_key(request: HttpRequest, tournament: Tournament) -> str:
    running.renew_key(tournament.code, _user(request))
    return _("There is a new private link, and you are the only organiser.")


@organiser_verb
def plan_round(request: HttpRequest, tournament: Tournament) -> None:
    ROUND_LIMIT.spend(request)
    planning.plan_round(tournament.code, _number(request))


@organiser_verb
def swap(request: HttpRequest, tournament: Tournament) -> str:
    chosen = cleaned(SwapForm(request.POST, tournament))["entrant"]
    planning.swap(tournament.code, chosen)
    return _("They have swapped seats.")


@organiser_verb
def start_round(request: HttpRequest, tournament: Tournament) -> None:
    ROUND_LIMIT.spend(request)
    rounds.start_round(tournament.code, _number(request))


@organiser_verb
def end_round(request: HttpRequest, tournament: Tournament) -> None:
    rounds.end_round(tournament.code, _number(request))


@organiser_verb
def end_tournament(request: HttpRequest, tournament: Tournament) -> None:
    rounds.end_tournament(tournament.code)


@organiser_verb
def set_paused(request: HttpRequest, tournament: Tournament, paused: bool) -> None:
    running.set_paused(tournament.code, paused)


@organiser_verb
def set_notice(request: HttpRequest, tournament: Tournament) -> None:
    running.set_notice(tournament.code, _user(request), cleaned(NoticeForm(request.POST))["notice"])


@organiser_verb
def add_names(request: HttpRequest, tournament: Tournament) -> str:
    added = entrants.add_names(tournament.code, cleaned(NamesForm(request.POST))["names"])
    return ngettext("%d name added.", "%d names added.", added) % added


@organiser_verb
def add_bots(request: HttpRequest, tournament: Tournament) -> str:
    wanted = cleaned(BotsForm(request.POST))
    count: int = wanted["count"]
    entrants.add_bots(tournament.code, wanted["level"], count)
    return ngettext("%d bot added.", "%d bots added.", count) % count


@organiser_verb
def hand_to_bot(request: HttpRequest, tournament: Tournament, entrant_id: int) -> None:
    running.hand_to_bot(tournament.code, entrant_id)


@organiser_verb
def set_status(request: HttpRequest, tournament: Tournament, entrant_id: int) -> None:
    entrants.set_status(tournament.code, entrant_id, request.POST.get("status", ""))


@organiser_verb
def remove(request: HttpRequest, tournament: Tournament, entrant_id: int) -> None:
    entrants.remove(tournament.code, entrant_id)


@organiser_verb
def free_place(request: HttpRequest, tournament: Tournament, entrant_id: int) -> str:
    entrants.free_place(tournament.code, entrant_id)
    name = entrant_with_id(tournament, entrant_id).name
    return _("The place is free. Whoever joins as %(name)s takes it.") % {"name": name}


@organiser_verb
def set_voided(request: HttpRequest, tournament: Tournament, table_id: int, voided: bool) -> str:
    corrections.set_voided(tournament.code, _user(request), table_id, voided)
    return _("The table is void.") if voided else _("The table counts again.")


@page_with_form
@never_cache
def options_page(request: HttpRequest, code: str) -> HttpResponse:
    tournament, status = _own(request, code), 400
    running.require_not_started(tournament)
    data = request.POST if request.method == "POST" else None
    form = TournamentForm(data, initial=choices_of(tournament))
    if form.is_valid():
        try:
            running.change_options(tournament.code, _user(request), form.options())
            return redirect(tournament)
        except Refusal as refusal:
            form.add_error(None, refusal.message)
            status = refusal.status
    context, status = {"tournament": tournament, "form": form}, status if form.errors else 200
    return render(request, "tournaments/options.html", context, status=status)


@page_with_form
@never_cache
def entrant_page(request: HttpRequest, code: str, entrant_id: int) -> HttpResponse:
    """Its own form renames the entrant."""
    tournament, refused = _own(request, code), None
    entrant = entrant_with_id(tournament, entrant_id)
    if request.method == "POST":
        try:
            entrants.rename(tournament.code, entrant_id, request.POST.get("name", ""))
            return redirect(tournament)
        except Refusal as refusal:
            refused = refusal
    seats = entrant.seats.filter(table__round__status=Round.Status.OVER)
    context = {
        "tournament": tournament,
        "entrant": entrant,
        "name": names_of(tournament.entrants.all())[entrant.pk],
        "name_length": NAME_LENGTH,
        "error": refused and refused.message,
        "seats": seats.select_related("table__round", "table__match").order_by("table__round"),
    }
    status = refused.status if refused else 200
    return render(request, "tournaments/entrant.html", context, status=status)


@page_with_form
@never_cache
def table_page(request: HttpRequest, code: str, table_id: int) -> HttpResponse:
    """Its own form corrects the result."""
    tournament = _own(request, code)
    table = corrections.table_with_id(tournament, table_id)
    seats, names = list(table.seats.all()), names_of(tournament.entrants.all())
    form = ResultForm(request.POST if request.method == "POST" else None, seats, names)
    if form.is_valid():
        corrections.correct(tournament.code, _user(request), table_id, form.heads())
        messages.success(request, _("The result is saved."))
        return redirect(tournament)
    is_playing = table.table_id is not None and seats[0].heads is None
    context = {"tournament": tournament, "table": table, "form": form, "is_playing": is_playing}
    return render(request, "tournaments/table.html", context, status=400 if form.errors else 200)


def _own(request: HttpRequest, code: str) -> Tournament:
    tournament = find_own_tournament(request, code)
    if request.method == "POST":
        ORGANISING_LIMIT.spend(request)
    return tournament


def _user(request: HttpRequest) -> User:
    assert isinstance(request.user, User)
    return request.user


def _number(request: HttpRequest) -> int:
    number: int = cleaned(RoundForm(request.POST))["number"]
    return number
