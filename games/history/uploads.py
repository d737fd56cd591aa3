"""Keeping a record that was played elsewhere. It counts for nothing."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.errors import Refusal
from accounts.models import User
from accounts.standing import require_not_banned
from games.engine import Deal, new_match, view_for
from games.engine.record import Record, positions
from games.models import LoggedMove, Match, Player, codec
from games.tables.ending import fill_in
from games.tables.names import BUFFALO

MAX_UPLOADS = 100


def store_upload(user: User, record: Record) -> Match:
    require_not_banned(user)
    if Match.objects.filter(uploader=user).count() >= MAX_UPLOADS:
        message = _("You can keep %(count)d uploads. Delete one to make room.")
        raise Refusal(message % {"count": MAX_UPLOADS}, status=409)
    final = view_for(record.final, None)
    match = Match(
        status=Match.Status.FINISHED if final.phase == "over" else Match.Status.ABANDONED,
        origin=Match.Origin.UPLOAD,
        uploader=user,
        rules=record.rules.options(),
        state=codec.encode(record.final),
        step=len(record.moves),
        ended_at=timezone.now(),
    )
    players = [_player(match, record, seat) for seat in range(final.seats)]
    fill_in(match, players, final)
    # Replayed before the transaction, which on SQLite makes every table wait.
    log = _log(match, record)
    with transaction.atomic():
        match.save()
        Player.objects.bulk_create(players)
        LoggedMove.objects.bulk_create(log, batch_size=500)
    return match


def delete_upload(user_id: int | None, slug: str) -> None:
    own = Match.objects.filter(slug=slug, origin=Match.Origin.UPLOAD, uploader=user_id)
    if user_id is None or not own.delete()[0]:
        raise Refusal(_("You have no such upload."), status=404)


def _player(match: Match, record: Record, seat: int) -> Player:
    shown = (char for char in " ".join(record.seats[seat].split()) if char.isprintable())
    name = "".join(shown).strip()
    if record.rules.coop and seat == len(record.seats) - 1:
        return Player(match=match, seat=seat, name=name, bot=BUFFALO)
    return Player(match=match, seat=seat, name=name or _("Seat %(seat)d") % {"seat": seat + 1})


def _log(match: Match, record: Record) -> list[LoggedMove]:
    seats, source = len(record.seats), LoggedMove.Source
    decision = new_match(record.rules, seats).decision
    log = []
    for sequence, (move, after) in enumerate(positions(record.rules, seats, record.moves), 1):
        player = source.COVER if sequence - 1 in record.covered else source.PERSON
        entry = LoggedMove(
            match=match,
            sequence=sequence,
            decision=decision,
            source=source.DEALER if isinstance(move, Deal) else player,
            kind=move.kind,
            data=codec.encode(move),
        )
        log.append(entry)
        decision = after.decision
    return log
