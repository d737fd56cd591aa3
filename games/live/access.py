"""Who may look at a table. Pages, polls and sockets all come through here."""

from django.contrib.auth.models import AnonymousUser
from django.db.models import Q
from django.http import HttpRequest
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from accounts.audit import is_moderator
from accounts.errors import Refusal
from accounts.models import Block, Sanction, User
from accounts.names import has_made_up_name
from accounts.prepared import Query, prepared
from accounts.standing import require_may_browse, require_not_banned
from games.board.regions import Viewer
from games.board.unseated import why_unseated
from games.tables.codes import CODE_GUESS_LIMIT, is_no_guess
from games.tables.queries import may_look, tidy_code
from games.tables.snapshots import Snapshot, find_snapshot


def find_table(request: HttpRequest, typed_code: str) -> Snapshot:
    """The table with this code, however it was typed. Wrong guesses are counted."""
    code = tidy_code(typed_code)
    snapshot = find_snapshot(code) if code else None
    if snapshot and is_no_guess(request, snapshot.table):
        return snapshot
    # Before the answer, or a guesser past the limit would still learn which codes are real.
    CODE_GUESS_LIMIT.require_room(request)
    if snapshot is None:
        CODE_GUESS_LIMIT.spend(request)
        raise Refusal(_("There is no table with that code."), status=404)
    return snapshot


def admit(user: User | AnonymousUser, snapshot: Snapshot, *, screen: bool = False) -> Viewer:
    """The visitor as a viewer of this table, in the active language."""
    viewer = viewer_of(user, screen=screen)
    if not may_look(snapshot.table, viewer.user_id, is_member=viewer.is_member):
        require_may_browse(user)
        message = _("The match has already started, and this table allows no spectators.")
        raise Refusal(f"{why_unseated(snapshot.table, viewer)} {message}".strip(), status=403)
    return viewer


def viewer_of(user: User | AnonymousUser, *, screen: bool = False) -> Viewer:
    if not isinstance(user, User):
        return Viewer(get_language(), screen)
    if _unlifted_bans(user.pk):
        require_not_banned(user)
    blocked = frozenset(pk for pair in _blocks(user.pk) for pk in pair) - {user.pk}
    marks = is_moderator(user), has_made_up_name(user)
    return Viewer(get_language(), screen, user.pk, user.is_guest, blocked, *marks)


@prepared
def _unlifted_bans(user_id: int) -> Query:
    bans = Sanction.objects.filter(user=user_id, kind=Sanction.Kind.BAN, lifted_at=None)
    return bans.values_list("pk")


@prepared
def _blocks(user_id: int) -> Query:
    blocks = Block.objects.filter(Q(blocker=user_id) | Q(blocked=user_id))
    return blocks.values_list("blocker", "blocked")
