"""The leaderboard, and a player's profile."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.errors import Refusal
from accounts.models import User
from accounts.standing import require_may_browse
from games.bots.ratings import BOT_RATINGS
from games.models.ratings import PROVISIONAL_MATCHES
from games.profiles import presenters
from games.ratings.queries import leaders, rank_of, rating_of
from games.tables.names import BOT_NAMES

PAGE_SIZE = 50
NEWCOMERS = 10


@require_safe
@never_cache
def leaderboard(request: HttpRequest) -> HttpResponse:
    require_may_browse(request.user)
    own = rating_of(request.user.pk)
    context = ranking(request) | {"own": own, "own_rank": own and rank_of(own)}
    return render(request, "profiles/leaderboard.html", context)


def ranking(request: HttpRequest, *, programs: bool = False) -> dict[str, Any]:
    strongest_first = sorted(BOT_RATINGS.items(), key=lambda item: -item[1])
    return {
        "page": Paginator(leaders(programs=programs), PAGE_SIZE).get_page(request.GET.get("page")),
        "newcomers": leaders(provisional=True, programs=programs)[:NEWCOMERS],
        "bots": [(level, BOT_NAMES[level], value) for level, value in strongest_first],
        "provisional_matches": PROVISIONAL_MATCHES,
        "programs": programs,
    }


@require_safe
@never_cache
def profile(request: HttpRequest, user_id: int) -> HttpResponse:
    require_may_browse(request.user)
    player = User.objects.filter(pk=user_id, is_active=True).first()
    # A guest never asked for a public page.
    if player is None or (player.is_guest and player != request.user):
        raise Refusal(_("There is no such player."), status=404)
    return render(request, "profiles/profile.html", presenters.profile(player, request.user.pk))
