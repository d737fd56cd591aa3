"""The programs that a host can seat."""

from collections.abc import Sequence

from django.db.models import Q
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from accounts.blocks import kept_apart_from
from accounts.errors import Refusal
from accounts.models import User, site_policy
from games.live.topics import Drawing, Subscription, Topic, register
from games.models import Program, Seat, Table
from games.programs.accounts import require_switched_on
from games.programs.presence import available
from games.tables import guards, seating
from games.tables.changes import locked
from games.tables.queries import tidy_code
from games.tables.snapshots import Snapshot, find_snapshot
from games.tables.values import TableInfo

MOST_LISTED = 30


def on_offer(table: TableInfo) -> list[User]:
    """The host's own first. A block counts against a program and against its owner."""
    here = [seat.user_id for seat in table.seats if seat.user_id]
    apart = kept_apart_from(here)
    programs = User.objects.filter(program__in=available()).exclude(pk__in=here)
    programs = programs.exclude(Q(pk__in=apart) | Q(owner__in=apart))
    return sorted(
        programs.select_related("owner", "rating"),
        key=lambda each: (each.owner_id != table.host_id, each.username),
    )


def seat(code: str, user_id: int, program_id: int) -> Snapshot:
    with locked(code) as snapshot:
        guards.require_host(snapshot.table, user_id)
        require_switched_on()
        if snapshot.table.seat_of(program_id):
            return snapshot
        for program in on_offer(snapshot.table):
            if program.pk == program_id:
                return seating.add_program(snapshot, program)
        raise Refusal(_("That program is offline, or cannot take a seat here now."), status=409)


def lobby_list(user_id: int | None, code: str) -> str:
    """Empty for all but the host, so it tells nobody which codes are real."""
    snapshot = find_snapshot(code) if user_id else None
    programs = []
    if snapshot and (table := snapshot.table).is_host(user_id) and site_policy().programs:
        has_room = table.status == Table.Status.LOBBY and not table.is_full
        programs = on_offer(table) if has_room and table.options.allows_programs else []
    context = {"code": code, "programs": programs[:MOST_LISTED]}
    return render_to_string("programs/lobby.html", context).strip()


class Programs(Topic):
    """`programs:CODE`."""

    def stamps(self, subscriptions: Sequence[Subscription]) -> Sequence[object]:
        if not Program.objects.online().exists():
            return [None] * len(subscriptions)
        offered = frozenset(available().values_list("pk", "user__name"))
        user_ids = {each.viewer.user_id for each in subscriptions if each.viewer.user_id}
        seats = Seat.objects.filter(user__in=user_ids, table__status=Table.Status.LOBBY)
        rows = seats.values_list("user", "table__code", "table__version")
        stamps = {(user_id, code): (offered, version) for user_id, code, version in rows}
        return [stamps.get((each.viewer.user_id or 0, each.argument)) for each in subscriptions]

    def draw(self, subscription: Subscription, stamp: object) -> Drawing:
        user_id, code = subscription.viewer.user_id if stamp else None, subscription.argument
        return Drawing(lobby_list(user_id, code) if code and code == tidy_code(code) else "")


register("programs", Programs())
