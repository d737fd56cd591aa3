"""A seat's review of an ended match, the wait for it, and retrying one of its decisions."""

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from accounts.errors import Refusal
from accounts.guests import ensure_user
from accounts.htmx import HtmxRequest
from accounts.throttle import MINUTE, Limit
from accounts.views.helpers import page_with_form
from games.history.past import PastMatch, past_match
from games.models import Review
from games.review.decision import DecisionPage
from games.review.entries import review_url
from games.review.jobs import find_review, request_review, reviews_ahead_of
from games.review.on_results import draw_split
from games.review.retry import retry
from games.review.summary import Summary
from games.tables.hosting import TABLE_LIMIT

REVIEW_LIMIT = Limit(
    "review",
    gettext_lazy("Too many reviews."),
    10 * MINUTE,
    20,
    per_address=200,
    daily_reserve=3000,
)
LONGEST_NUMBER = 9


@page_with_form
@never_cache
def review(request: HtmxRequest, slug: str) -> HttpResponse:
    """The first visit asks for the review. After a failure, a POST asks again."""
    past = past_match(slug, request.user.pk)
    seat = _seat(request, past, request.GET)
    stored = find_review(past.match, seat)
    if stored is None or (stored.failed and request.method == "POST"):
        REVIEW_LIMIT.spend(request)
        stored = request_review(past.match, seat)
    if request.method == "POST":
        return redirect(review_url(past.match, seat))
    players = [past.names[each] for each in past.deciders]
    context = {"past": past, "seat": seat + 1, "name": players[seat], "players": players}
    if not stored.result:
        return render(request, "review/waiting.html", context | _progress(stored))
    summary = Summary(past, stored.findings)
    decision = summary.decision_at(_number(request.GET, "move"))
    answer, asks = _number(request.GET, "answer"), "ask" in request.GET
    moment = decision and DecisionPage(summary, decision, asks, answer)
    if moment and answer is not None and not 1 <= answer <= len(moment.choices):
        raise Refusal(_("This decision has no such choice. Reload it and choose again."), 404)
    stepping = moment and request.htmx
    template = "review/step_answer.html" if stepping else "review/review.html"
    return render(request, template, context | {"summary": summary, "moment": moment})


@require_safe
@never_cache
def progress(request: HttpRequest, slug: str) -> HttpResponse:
    past = past_match(slug, request.user.pk)
    stored = find_review(past.match, _seat(request, past, request.GET))
    if stored is None or stored.due_at is None:
        return HttpResponseClientRefresh()
    return render(request, "review/progress.html", _progress(stored))


@page_with_form
@never_cache
def own_split(request: HttpRequest, slug: str) -> HttpResponse:
    """A table's results ask for the player's review by POST, and poll while they have no socket."""
    past = past_match(slug, request.user.pk)
    seat = past.seat_of(request.user.pk)
    stored = None if seat is None else find_review(past.match, seat)
    if request.method == "POST" and seat is not None and stored is None:
        REVIEW_LIMIT.spend(request)
        stored = request_review(past.match, seat)
    return HttpResponse(draw_split(slug, stored))


@require_POST
def retry_from(request: HttpRequest, slug: str) -> HttpResponse:
    past = past_match(slug, request.user.pk)
    stored = find_review(past.match, _seat(request, past, request.POST))
    step = _number(request.POST, "move")
    if stored is None or step is None or not stored.has_decision_at(step):
        raise Refusal(_("This review has no such decision. Reload it and choose again."), 404)
    TABLE_LIMIT.spend(request)
    return redirect("table", retry(ensure_user(request), past, stored.seat, step).code)


def _progress(stored: Review) -> dict[str, object]:
    return {"review": stored, "ahead": reviews_ahead_of(stored)}


def _seat(request: HttpRequest, past: PastMatch, fields: QueryDict) -> int:
    """The seat that is asked for, or else the visitor's own, or else the first."""
    seat = _number(fields, "seat")
    if seat is None:
        return past.seat_of(request.user.pk) or 0
    if seat - 1 not in past.deciders:
        raise Refusal(_("No player sat in seat %(seat)d of this match.") % {"seat": seat}, 404)
    return seat - 1


def _number(fields: QueryDict, name: str) -> int | None:
    text = fields.get(name, "").strip()
    if text and not (text.isdecimal() and len(text) <= LONGEST_NUMBER):
        raise Refusal(_("“%(name)s” in the address must be a number.") % {"name": name})
    return int(text) if text else None
