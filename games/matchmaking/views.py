"""Play people, and the buttons of its strip."""

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from accounts.guests import ensure_user
from accounts.htmx import HtmxRequest, go_to
from accounts.models import User
from accounts.throttle import MINUTE, Limit
from accounts.views.helpers import for_users
from games.lobby.views import refuse_guest_if_rated
from games.matchmaking import actions
from games.matchmaking.seating import options_for
from games.tables.hosting import require_capacity

WAIT_LIMIT = Limit(
    "wait",
    gettext_lazy("You have looked for players too often."),
    10 * MINUTE,
    30,
    per_address=1500,
    daily_reserve=10_000,
)


@require_POST
def play_people(request: HtmxRequest) -> HttpResponse:
    rated = "rated" in request.POST
    refuse_guest_if_rated(request, options_for(rated))
    require_capacity()
    user = ensure_user(request)
    with transaction.atomic():
        WAIT_LIMIT.spend(request)
        code = actions.wait(user, rated=rated)
    if request.htmx and "stay" in request.POST and not code:
        return HttpResponse(status=204)
    return go_to(request, reverse("table", args=[code]) if code else reverse("home"))


@require_POST
@for_users
def agree(request: HttpRequest, user: User) -> HttpResponse:
    actions.agree(user.pk, by_itself="by_itself" in request.POST)
    return HttpResponse(status=204)


@require_POST
@for_users
def cancel(request: HttpRequest, user: User) -> HttpResponse:
    actions.stop_waiting(user.pk)
    return HttpResponse(status=204)


@require_POST
@for_users
def still_here(request: HttpRequest, user: User) -> HttpResponse:
    """For a page without a socket."""
    actions.note_presence(user.pk)
    return HttpResponse(status=204)
