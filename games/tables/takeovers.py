"""A spectator claims a bot's seat, and gets it when cards are next dealt."""

from django.db.models import Count, Q, Sum
from django.utils.translation import gettext as _

from accounts.blocks import blocked_ids
from accounts.errors import Refusal
from accounts.models import User
from accounts.standing import require_may_play
from games.models import Match, Notice, Player, Seat, Table
from games.notifications.notices import notify
from games.tables import guards, slow
from games.tables.changes import locked, publish
from games.tables.presence import here_now
from games.tables.snapshots import Snapshot
from games.tables.values import SeatInfo, TableInfo


def seats_on_offer(table: TableInfo) -> list[SeatInfo]:
    options = table.options
    # With no rematch, a single deal is followed by none.
    has_next_deal = not (table.is_arranged and options.rules.deals == 1)
    is_open = table.status == Table.Status.PLAYING and not (table.locked or table.is_deserted)
    if not (options.allows_takeovers and has_next_deal and is_open):
        return []
    return [seat for seat in table.seats if seat.bot and seat.claimant_id is None]


def require_on_offer(table: TableInfo, seat_id: int) -> None:
    """What can be checked before a newcomer is made a guest."""
    guards.require_status(table, Table.Status.PLAYING)
    if not table.options.allows_takeovers:
        raise Refusal(_("At this table, spectators cannot take a bot’s seat."), status=403)
    if all(seat.id != seat_id for seat in seats_on_offer(table)):
        raise Refusal(_("That seat is no longer on offer."), status=409)


def claim(code: str, user: User, seat_id: int) -> Snapshot:
    with locked(code) as snapshot:
        table = snapshot.table
        if table.seat_of(user.pk) or table.seat_claimed_by(user.pk):
            return snapshot
        require_on_offer(table, seat_id)
        require_may_play(user)
        require_welcome(table, user)
        Seat.objects.filter(pk=seat_id).update(claimant=user)
        return publish(snapshot)


def withdraw(code: str, user_id: int | None) -> Snapshot:
    with locked(code) as snapshot:
        if seat := snapshot.table.seat_claimed_by(user_id):
            Seat.objects.filter(pk=seat.id).update(claimant=None)
            return publish(snapshot)
        return snapshot


def require_welcome(table: TableInfo, user: User) -> None:
    """For any way to a seat."""
    if Table.objects.filter(pk=table.id, removed=user).exists():
        raise Refusal(_("The host has removed you from this table."), status=403)
    people = {pk for seat in table.seats for pk in (seat.user_id, seat.claimant_id)}
    if blocked_ids(user) & people:
        raise Refusal(_("You cannot join: you or someone here has blocked the other."), 403)
    if table.options.is_slow:
        slow.require_room(user.pk)


def standings_so_far(table: TableInfo, user: User) -> dict[str, int]:
    """Whoever gets up and sits down again keeps the evening's wins."""
    played = Player.objects.filter(
        user=user, match__table=table.id, match__status=Match.Status.FINISHED
    )
    standings = played.aggregate(
        matches=Count("pk"), wins=Count("pk", Q(place=1)), heads=Sum("heads", default=0)
    )
    return standings | {"agreed_after": standings["matches"]}


def seat_claimants(table: TableInfo, deal: int | None = None) -> bool:
    """Before this deal of the running match, or between matches. Whether to publish."""
    claimed = [seat for seat in table.seats if seat.claimant_id]
    for seat in claimed:
        row, user = Seat.objects.filter(pk=seat.id), User.objects.get(pk=seat.claimant_id or 0)
        try:
            require_may_play(user)
            require_welcome(table, user)
        except Refusal:
            row.update(claimant=None)
            Table(pk=table.id).unseated.add(user.pk)
            continue
        standings = standings_so_far(table, user)
        row.update(user=user, bot="", name="", claimant=None, **here_now(), **standings)
        Table(pk=table.id).unseated.remove(user.pk)
        if deal and table.match:
            player = Player.objects.filter(match=table.match.id, seat=seat.position)
            player.update(user=user, bot="", name="", first_deal=deal)
            key = f"takeover:{table.match.id}"
            notify(user.pk, Notice.Kind.READY, key, table=Table(pk=table.id, code=table.code))
    return bool(claimed)
