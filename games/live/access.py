"""Who may look at a table. Pages, polls and sockets all come through here."""

from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from accounts import throttle
from accounts.blocks import blocked_ids
from accounts.errors import Refusal
from accounts.models import User
from accounts.standing import require_not_banned
from games.presenters.regions import Viewer
from games.queries.snapshots import Snapshot, find_snapshot
from games.queries.tables import may_look, tidy_code


def find_table(request: HttpRequest, typed_code: str) -> Snapshot:
    """The table with this code, however it was typed. Wrong guesses are counted."""
    code = tidy_code(typed_code)
    snapshot = find_snapshot(code) if code else None
    if snapshot and snapshot.table.seat_of(request.user.pk):
        return snapshot
    # Before the answer, or a guesser past the limit would still learn which codes are real.
    throttle.require_room("code_guess", request)
    if snapshot is None:
        throttle.spend("code_guess", request)
        raise Refusal(_("There is no table with that code."), status=404)
    return snapshot


def admit(user: User | AnonymousUser, snapshot: Snapshot, *, screen: bool = False) -> Viewer:
    """The visitor as a viewer of this table, in the active language."""
    if not may_look(snapshot.table, user.pk):
        message = _("The match has already started, and this table allows no spectators.")
        raise Refusal(message, status=403)
    if not isinstance(user, User):
        return Viewer(get_language(), screen)
    require_not_banned(user)
    return Viewer(get_language(), screen, user.pk, user.is_guest, frozenset(blocked_ids(user)))
