"""Creating a tournament, its page, and what an entrant does there."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.errors import Refusal
from accounts.guests import ensure_user
from accounts.htmx import HtmxRequest
from accounts.models import User
from accounts.models.users import NAME_LENGTH
from accounts.names import clean_name, well_formed_name
from accounts.redirects import is_local_only, public_address
from accounts.standing import require_may_play
from accounts.throttle import HOUR, MINUTE, Limit
from accounts.views.helpers import page_with_form, qr_picture
from games.board.rules_summary import clock_in_words, rules_in_short
from games.lobby.views import LONGEST_ECHO
from games.models import Correction, Entrant, Round, Tournament
from games.tournaments import entrants, parts, running
from games.tournaments.access import find_tournament, is_organiser
from games.tournaments.forms import BotsForm, NamesForm, NoticeForm, TournamentForm
from games.tournaments.names import names_of
from games.tournaments.overview import overview_at
from games.tournaments.progress import tables_of
from games.tournaments.queries import rules_of

CREATE_LIMIT = Limit(
    "tournament", _("Too many new tournaments."), HOUR, 10, per_address=60, daily_reserve=500
)
ENTRY_LIMIT = Limit(
    "tournament_entry",
    _("Too much coming and going."),
    10 * MINUTE,
    30,
    per_address=1500,
    daily_reserve=10_000,
)


@page_with_form
def create(request: HttpRequest) -> HttpResponse:
    form, status = TournamentForm(request.POST if request.method == "POST" else None), 400
    if form.is_valid():
        try:
            organiser = ensure_user(request)
            require_may_play(organiser)
            CREATE_LIMIT.spend(request)
            return redirect(running.create(Tournament(**form.options()), organiser))
        except Refusal as refusal:
            form.add_error(None, refusal.message)
            status = refusal.status
    status = status if form.errors else 200
    return render(request, "tournaments/options.html", {"form": form}, status=status)


@require_safe
@never_cache
def page(request: HttpRequest, code: str) -> HttpResponse:
    tournament = find_tournament(request, code)
    return _page(request, tournament) if tournament.code == code else redirect(tournament)


@require_safe
@never_cache
def part(request: HttpRequest, code: str, name: str) -> HttpResponse:
    """For a page without a socket."""
    if name not in parts.PARTS:
        raise Http404
    sight = _sight(request, find_tournament(request, code), name)
    if request.GET.get("seen") == parts.digest(sight):
        return HttpResponse(status=204)
    return HttpResponse(parts.draw(name, sight).html)


@require_POST
@never_cache
def join(request: HttpRequest, code: str) -> HttpResponse:
    tournament, typed = find_tournament(request, code), request.POST.get("name", "")
    user = request.user if isinstance(request.user, User) else None
    try:
        ENTRY_LIMIT.spend(request)
        name = well_formed_name(typed)
        # Before a newcomer is made a guest for nothing.
        has_joined = user is not None and tournament.entrants.filter(user=user).exists()
        is_listed = has_joined or entrants.place_for(tournament, name) is not None
        if user and not is_listed and name != user.name:
            clean_name(name, user)
        guest_name = name if user or not is_listed or _is_free(name) else ""
        entrants.join(tournament.code, ensure_user(request, guest_name), name)
    except Refusal as refusal:
        return _page(request, tournament, refusal, typed[:LONGEST_ECHO])
    return redirect(tournament)


@require_POST
@never_cache
def set_own_status(request: HtmxRequest, code: str) -> HttpResponse:
    tournament = find_tournament(request, code)
    entrants.own_place(tournament, request.user.pk)  # A stranger's press counts for nothing.
    ENTRY_LIMIT.spend(request)
    entrants.set_own_status(tournament.code, request.user.pk, request.POST.get("status", ""))
    return HttpResponse(status=204) if request.htmx else redirect(tournament)


@require_safe
@never_cache
def rounds(request: HttpRequest, code: str) -> HttpResponse:
    """Every table so far, and the log of corrections."""
    tournament = find_tournament(request, code)
    organises, language = is_organiser(tournament, request.user.pk), get_language()
    shown = [
        (
            each,
            [
                parts.table_card(t, tournament.code, organises, False, language)
                for t in tables_of(each)
            ],
        )
        for each in tournament.rounds.exclude(status=Round.Status.PLANNED).reverse()
    ]
    names = names_of(tournament.entrants.all())
    log = Correction.objects.filter(table__round__tournament=tournament)
    corrections = [
        (each, names.get(each.entrant_id or 0)) for each in log.select_related("table__round", "by")
    ]
    context = {"tournament": tournament, "rounds": shown, "corrections": corrections}
    return render(request, "tournaments/rounds.html", context)


@require_safe
@cache_control(private=True, max_age=600)
def qr_code(request: HttpRequest, code: str) -> HttpResponse:
    return qr_picture(request, find_tournament(request, code).get_absolute_url())


def _is_free(name: str) -> bool:
    """A listed name may be an account's. Its guest then has it in this tournament only."""
    try:
        clean_name(name)
    except Refusal:
        return False
    return True


def _sight(request: HttpRequest, tournament: Tournament, name: str) -> parts.Sight:
    overview, shown = overview_at(tournament.code, tournament.version), parts.PARTS[name]
    return shown.sight(overview, request.user.pk, shown.moves(overview))


def _page(
    request: HttpRequest, tournament: Tournament, refusal: Refusal | None = None, typed: str = ""
) -> HttpResponse:
    overview = overview_at(tournament.code, tournament.version)
    place, link = (
        overview.place_of(request.user.pk),
        public_address(request, tournament.get_absolute_url()),
    )
    vacant = (e for e in overview.entrants if e.is_vacant and e.status != Entrant.Status.REMOVED)
    is_member = isinstance(request.user, User) and not request.user.is_guest
    context = {
        "tournament": tournament,
        "overview": overview,
        "place": place,
        "parts": {
            name: parts.draw(name, _sight(request, tournament, name)).html
            for name in ("status", "tables", "field")
        },
        "game": rules_in_short(rules_of(tournament)),
        "clock": clock_in_words(tournament.clock),
        "link": link,
        "is_local": is_local_only(link),
        "vacant_names": [entrant.name for entrant in vacant],
        "name": typed or (getattr(request.user, "name", "") if is_member else ""),
        "name_length": NAME_LENGTH,
        "join_error": refusal and refusal.message,
    }
    if place.is_organiser:
        private = reverse("tournament_organise", args=[tournament.code, tournament.key])
        context |= {
            "private_link": public_address(request, private),
            "notice_form": NoticeForm(),
            "names_form": NamesForm(),
            "bots_form": BotsForm(),
        }
    return render(
        request, "tournaments/page.html", context, status=refusal.status if refusal else 200
    )
