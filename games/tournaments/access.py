"""Who may look at a tournament, and who may run it."""

import re

from django.http import HttpRequest
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from accounts.errors import Refusal
from accounts.models import User
from accounts.standing import require_may_browse, require_not_banned
from games.models import Tournament
from games.tables.codes import CODE_GUESS_LIMIT
from games.tables.queries import tidy_code


def tournament_with_code(typed: str) -> Tournament | None:
    """However the code was typed, a whole link included."""
    link = re.search(r"/tournaments/([^/?#]+)", typed, re.IGNORECASE)
    return Tournament.objects.filter(code=tidy_code(link[1] if link else typed)).first()


def find_tournament(request: HttpRequest, typed: str) -> Tournament:
    """The tournament, if the visitor may see it. Wrong guesses count as for a table's code."""
    user, tournament = request.user, tournament_with_code(typed)
    if isinstance(user, User):
        require_not_banned(user)
    if tournament and user.pk and _takes_part(tournament, user.pk):
        return tournament
    require_may_browse(user)
    if not (tournament and tournament.listed):
        CODE_GUESS_LIMIT.require_room(request)
    if tournament is None:
        CODE_GUESS_LIMIT.spend(request)
        raise Refusal(_("There is no tournament with that code."), status=404)
    return tournament


def is_organiser(tournament: Tournament, user_id: int | None) -> bool:
    return user_id is not None and tournament.organisers.filter(pk=user_id).exists()


def find_own_tournament(request: HttpRequest, typed: str) -> Tournament:
    tournament = find_tournament(request, typed)
    if not is_organiser(tournament, request.user.pk):
        raise Refusal(_("Only an organiser can do that."), status=403)
    return tournament


def topic_key(code: str) -> str:
    """A topic's argument. Sockets count no guesses, so the code alone opens nothing there."""
    return f"{code}.{salted_hmac(__name__, code, algorithm='sha256').hexdigest()[:16]}"


def _takes_part(tournament: Tournament, user_id: int) -> bool:
    return tournament.entrants.filter(user=user_id).exists() or is_organiser(tournament, user_id)
