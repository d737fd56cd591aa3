"""What moderators do to a tournament. The caller has checked who they are."""

from django.utils.translation import gettext as _

from accounts import audit
from accounts.errors import Refusal
from accounts.models import AuditEntry, User
from games.models import Tournament
from games.tournaments.changes import changing, require_not_over
from games.tournaments.rounds import end_tournament

Action = AuditEntry.Action


def has_own_words(tournament: Tournament) -> bool:
    return bool(tournament.notice) or tournament.name != tournament.code


def reset_words(actor: User, code: str, reason: str) -> AuditEntry:
    """Its code becomes its name, and its notice goes."""
    with changing(code) as tournament:
        audit.require_moderator(actor, *tournament.organisers.all())
        if not has_own_words(tournament):
            raise Refusal(_("That name has been reset already."), status=409)
        detail = {"tournament": code, "name": tournament.name, "notice": tournament.notice}
        tournament.name, tournament.notice = code, ""
        return audit.record(actor, Action.RESET_TOURNAMENT, reason, detail=detail)


def restore_words(code: str, name: str, notice: str) -> None:
    with changing(code) as tournament:
        if tournament.name == code:
            tournament.name = name
        tournament.notice = tournament.notice or notice


def close(actor: User, code: str, reason: str) -> AuditEntry:
    """It ends as it stands, and leaves the home page."""
    with changing(code) as tournament:
        audit.require_moderator(actor, *tournament.organisers.all())
        require_not_over(tournament)
        tournament.listed = False
    end_tournament(code)
    return audit.record(actor, Action.CLOSE_TOURNAMENT, reason, detail={"tournament": code})
