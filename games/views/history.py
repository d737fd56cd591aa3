"""A player's matches, and the page of one."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.formats import get_format
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.redirects import is_local_only, public_address
from games.forms.history import FilterForm
from games.models.ratings import PROVISIONAL_MATCHES
from games.presenters.results import Result, deal_scores, heads_chart
from games.presenters.rules_summary import rule_lines
from games.queries.history import Filter, history_of, matches_with_ids, uploads_of
from games.queries.names import BOT_NAMES
from games.queries.past import past_match
from games.queries.profiles import buffalo_best
from games.queries.ratings import still_provisional
from games.queries.tables import table_to_return_to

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
        "results": [Result(past, past.seat_of(user_id)) for past in shown],
    }
    return render(request, "matches/list.html", context, status=200 if valid else 400)


@require_safe
@never_cache
def match(request: HttpRequest, slug: str) -> HttpResponse:
    past = past_match(slug, request.user.pk)
    seat = past.seat_of(request.user.pk)
    result = Result(past, seat)
    link = public_address(request, past.match.get_absolute_url())
    context = {
        "match": past.match,
        "result": result,
        "provisional": still_provisional(past.players) if result.moved_ratings else (),
        "provisional_matches": PROVISIONAL_MATCHES,
        "rule_lines": rule_lines(past.rules),
        "deals": deal_scores(past),
        "chart": heads_chart(past, seat),
        "best": None if seat is None else buffalo_best(past.players[seat]),
        "open_table": table_to_return_to(past.match, request.user.pk),
        "link": link,
        "local_only": is_local_only(link),
    }
    return render(request, "matches/match.html", context)


def _page_number(request: HttpRequest) -> int:
    typed = request.GET.get("page", "")
    return max(1, int(typed[:9])) if typed.isdecimal() else 1
