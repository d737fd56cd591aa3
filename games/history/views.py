"""A player's matches and uploads, and the page and replay of one."""

import json

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.formats import get_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.errors import Refusal
from accounts.guests import ensure_user
from accounts.htmx import HtmxRequest
from accounts.redirects import is_local_only, public_address
from accounts.throttle import MINUTE, Limit
from accounts.views.helpers import page_with_form
from games.board.rules_summary import rule_lines
from games.history.forms import FilterForm, PositionForm, UploadForm
from games.history.highlights import highlights_of
from games.history.past import ONLY_FOR_ITS_PLAYER, past_match
from games.history.queries import Filter, history_of, matches_with_ids, uploads_of
from games.history.replay import Replay
from games.history.results import MatchSummary, deal_scores, heads_chart
from games.history.statistics import buffalo_best
from games.history.timeline import Timeline
from games.history.uploads import delete_upload, store_upload
from games.models.ratings import PROVISIONAL_MATCHES
from games.ratings.queries import still_provisional
from games.tables.names import BOT_NAMES
from games.tables.queries import table_to_return_to

UPLOAD_LIMIT = Limit(
    "upload",
    gettext_lazy("Too many uploads."),
    10 * MINUTE,
    20,
    per_address=200,
    daily_reserve=1000,
)
PAGE_SIZE = 20


@require_safe
@never_cache
def matches(request: HttpRequest) -> HttpResponse:
    user_id, form = request.user.pk, FilterForm(request.GET)
    valid = form.is_valid()
    ids = history_of(user_id, form.wanted) if user_id and valid else ()
    page = _page_number(request)
    # One too many tells whether a page follows; a count would read the whole history.
    found = list(ids[(page - 1) * PAGE_SIZE : page * PAGE_SIZE + 1])
    shown = matches_with_ids(found[:PAGE_SIZE])
    context = {
        "form": form,
        "filtered": not valid or form.wanted != Filter(),
        "bot_names": BOT_NAMES.values(),
        "page": page,
        "only_uploads": not found and user_id is not None and bool(uploads_of(user_id)[:1]),
        # Where numbers have a decimal comma, Excel splits a CSV at semicolons only.
        "semicolons": get_format("DECIMAL_SEPARATOR") == ",",
        "has_older": len(found) > PAGE_SIZE,
        "results": [MatchSummary(past, past.seat_of(user_id)) for past in shown],
    }
    return render(request, "history/list.html", context, status=200 if valid else 400)


@require_safe
@never_cache
def match(request: HttpRequest, slug: str) -> HttpResponse:
    past = past_match(slug, request.user.pk, only_scores=True)
    seat = past.seat_of(request.user.pk)
    result, shows_cards = MatchSummary(past, seat), past.shows_cards_to(request.user.pk)
    link = public_address(request, past.match.get_absolute_url())
    context = {
        "match": past.match,
        "result": result,
        "provisional": still_provisional(past.players) if result.moved_ratings else (),
        "provisional_matches": PROVISIONAL_MATCHES,
        "rule_lines": rule_lines(past.rules),
        "deals": deal_scores(past),
        "shows_cards": shows_cards,
        "only_for_its_player": ONLY_FOR_ITS_PLAYER,
        "chart": heads_chart(past, seat) if shows_cards else None,
        "best": None if seat is None else buffalo_best(past.players[seat]),
        "open_table": table_to_return_to(past.match, request.user.pk),
        "link": link,
        "local_only": is_local_only(link),
    }
    return render(request, "history/match.html", context)


def _page_number(request: HttpRequest) -> int:
    typed = request.GET.get("page", "")
    return max(1, int(typed[:9])) if typed.isdecimal() else 1


@require_safe
@never_cache
def replay(request: HtmxRequest, slug: str) -> HttpResponse:
    past, form = past_match(slug, request.user.pk), PositionForm(request.GET)
    if not form.is_valid():
        message = _("This address is broken at “%(part)s”. %(cause)s")
        part, causes = next(iter(form.errors.items()))
        raise Refusal(message % {"part": part, "cause": causes[0]})
    seat, at = form.cleaned_data["seat"], form.cleaned_data["at"]
    players = [past.names[seat] for seat in past.deciders]
    if seat and seat > len(players):
        raise Refusal(_("No player sits in seat %(seat)d.") % {"seat": seat}, status=404)

    moments = Timeline(past)
    index = moments.index_of(form.address) if at is None else min(at, len(moments) - 1)
    shown = Replay(past, moments, index, seat and seat - 1)
    context = shown.context() | {"links": json.dumps(shown.links)}
    if request.htmx:
        return render(request, "history/position.html", context)
    if at is not None:
        return redirect(shown.url)
    context |= {"players": players, "result": MatchSummary(past)}
    return render(request, "history/replay.html", context)


@page_with_form
@never_cache
def uploads(request: HttpRequest) -> HttpResponse:
    form, status = UploadForm(), 200
    if request.method == "POST":
        UPLOAD_LIMIT.spend(request)
        form, status = UploadForm(request.POST, request.FILES), 400
        try:
            if form.is_valid():
                return redirect(store_upload(ensure_user(request), form.record))
        except Refusal as refusal:
            # On the form, so that a record typed by hand is not lost.
            form.add_error(None, refusal.message)
            status = refusal.status
    kept = matches_with_ids(uploads_of(request.user.pk)) if request.user.pk else []
    context = {"form": form, "results": [MatchSummary(past) for past in kept]}
    return render(request, "history/uploads.html", context, status=status)


@require_POST
def delete(request: HttpRequest, slug: str) -> HttpResponse:
    delete_upload(request.user.pk, slug)
    messages.success(request, _("The upload is deleted."))
    return redirect("uploads")


@require_safe
@never_cache
def highlights(request: HttpRequest, slug: str) -> HttpResponse:
    """A piece of the big screen's podium."""
    past = past_match(slug, request.user.pk)
    if past.match.uploader_id:
        raise Refusal(_("There is no such match, or it has not ended yet."), status=404)
    heads = past.final.game.deck.heads
    found = highlights_of(past.rules, past.names, past.moves)
    shown = [(each, [(card, heads((card,))) for card in each.cards]) for each in found]
    return render(request, "screen/highlights.html", {"highlights": shown})
