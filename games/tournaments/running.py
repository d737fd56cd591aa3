"""Opening a tournament, and what its organisers do while it is played."""

from collections.abc import Mapping
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from accounts.errors import Refusal
from accounts.models import AuditEntry, User
from accounts.standing import require_may_play, require_not_muted
from games.models import Table, Tournament
from games.models.tables import new_code
from games.models.tournaments import new_key
from games.tables import arranged
from games.tournaments.changes import changing, entrant_with_id, require_not_over
from games.tournaments.queries import seat_in_play, unfinished_tables
from games.tournaments.rounds import BREAK


@transaction.atomic
def create(tournament: Tournament, organiser: User) -> Tournament:
    # The home page has one field for both kinds of code.
    while any(kind.objects.filter(code=tournament.code).exists() for kind in (Table, Tournament)):
        tournament.code = new_code()
    tournament.next_round_at = tournament.starts_at
    tournament.save()
    tournament.organisers.add(organiser)
    return tournament


def require_not_started(tournament: Tournament) -> None:
    if tournament.status != Tournament.Status.OPEN:
        raise Refusal(_("The options cannot be changed once a round has started."), status=409)


def change_options(code: str, user: User, options: Mapping[str, Any]) -> None:
    """`options` are checked values for its columns. Tables that were drawn are thrown away."""
    with changing(code) as tournament:
        require_not_started(tournament)
        if options["name"] != tournament.name:
            require_not_muted(user)
            _require_not_taken_away(code, options["name"])
        if options["listed"]:
            require_may_play(user)
        if options["real_cards"] and tournament.entrants.exclude(bot="").exists():
            raise Refusal(_("Bots cannot play with real cards."), status=409)
        for column, value in options.items():
            setattr(tournament, column, value)
        tournament.next_round_at = tournament.starts_at
        tournament.paused &= tournament.starts_at is not None
        tournament.rounds.all().delete()


def _require_not_taken_away(code: str, name: str) -> None:
    resets = AuditEntry.objects.filter(
        action=AuditEntry.Action.RESET_TOURNAMENT, lifted_by=None, detail__tournament=code
    )
    if any(reset.detail["name"].casefold() == name.casefold() for reset in resets):
        raise Refusal(_("A moderator has reset that name. Choose another."))


def require_key(tournament: Tournament, key: str) -> None:
    if not constant_time_compare(key, tournament.key):
        raise Refusal(_("This link is not valid. Ask the organiser for a new one."), status=403)


def add_organiser(code: str, user: User, key: str) -> None:
    require_may_play(user)
    with changing(code) as tournament:
        require_key(tournament, key)
        tournament.organisers.add(user)


def renew_key(code: str, user: User) -> None:
    """For a link that got out: whoever has used it loses its powers."""
    with changing(code) as tournament:
        tournament.key = new_key()
        tournament.organisers.set([user])


def set_paused(code: str, paused: bool) -> None:
    with changing(code) as tournament:
        require_not_over(tournament)
        tournament.paused = paused
        if tournament.next_round_at and not paused:
            tournament.next_round_at = max(tournament.next_round_at, timezone.now() + BREAK)
        for table in unfinished_tables(tournament):
            if table.table:
                arranged.set_paused(table.table.code, paused)


def set_notice(code: str, user: User, notice: str) -> None:
    """`notice` has been checked. An empty one takes the last away."""
    if notice:
        require_not_muted(user)
    with changing(code) as tournament:
        tournament.notice = notice


def hand_to_bot(code: str, entrant_id: int) -> None:
    """Until its player is back."""
    with changing(code) as tournament:
        if seat := seat_in_play(entrant_with_id(tournament, entrant_id)):
            arranged.cover(*seat)
