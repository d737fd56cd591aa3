"""The tournaments in a player's history."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.models import Tournament
from games.tournaments.account_changes import tournaments_of
from games.tournaments.results import results_of

# Each one's standings are worked out anew.
PAGE_SIZE = 10


@require_safe
@never_cache
def own_tournaments(request: HttpRequest) -> HttpResponse:
    user_id = request.user.pk or 0
    page = Paginator(tournaments_of(user_id).reverse(), PAGE_SIZE).get_page(request.GET.get("page"))
    entries = [(tournament, *_rank(tournament, user_id)) for tournament in page]
    return render(request, "profiles/tournaments.html", {"page": page, "entries": entries})


def _rank(tournament: Tournament, user_id: int) -> tuple[int | None, int]:
    """The user's, once a round is over, and the size of the field."""
    results = results_of(tournament)
    own = (s.rank for s in results.standings if results.entrants[s.entrant].user_id == user_id)
    return next(own, None) if results.has_begun else None, len(results.standings)
