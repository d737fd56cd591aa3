"""The frame around every change to a tournament."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.errors import Refusal
from games.models import Entrant, Tournament


@contextmanager
def changing(code: str) -> Iterator[Tournament]:
    """A transaction that holds the tournament's lock, raises its version and saves it."""
    with transaction.atomic():
        found = Tournament.objects.filter(code=code)
        if not found.update(version=F("version") + 1, active_at=timezone.now()):
            raise Refusal(_("There is no tournament with that code."), status=404)
        tournament = found.get()
        yield tournament
        tournament.save()


def require_not_over(tournament: Tournament) -> None:
    if tournament.status == Tournament.Status.OVER:
        raise Refusal(_("This tournament is over."), status=409)


def entrant_with_id(tournament: Tournament, entrant_id: int) -> Entrant:
    if entrant := tournament.entrants.filter(pk=entrant_id).first():
        return entrant
    raise Refusal(_("That player is not in this tournament."), status=404)
