"""A move by a person, or by a bot. Both answer one decision, and both end in `log.play`."""

from collections.abc import Sequence
from dataclasses import replace

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.errors import Refusal
from games.engine import SeatMove, SeatView, State, TakeBack, view_for
from games.models import HintUse, LoggedMove, Seat, codec
from games.tables import log
from games.tables.changes import locked, publish
from games.tables.guards import require_playing, require_seat
from games.tables.schedule import awaited_bots
from games.tables.slow import standing_move
from games.tables.snapshots import Decision, Snapshot
from games.tables.values import TableInfo

TAKE_BACKS_A_TURN = 10
# How far back an answer whose acknowledgement was lost is recognised as a repeat.
REPEAT_WINDOW = 200

Source = LoggedMove.Source


def submit_move(code: str, user_id: int | None, decision: Decision, move: SeatMove) -> Snapshot:
    """A person's move, for their own seat whatever `move.seat` says."""
    with locked(code) as snapshot:
        table = snapshot.table
        seat = require_seat(table, user_id)
        move = replace(move, seat=seat.position)
        if decision != snapshot.decision:
            if _was_made(table, decision, move):
                return snapshot
            require_playing(snapshot)
            message = _("Too late: the game has moved on. That move was not made.")
            raise Refusal(message, 409, "too_late")
        state = require_playing(snapshot)
        if _changes_nothing(state, move):
            return snapshot
        if table.paused:
            raise Refusal(_("The match is paused."), 409, "paused")
        if seat.covered:
            message = _("A bot is playing for you. Take your seat back first.")
            raise Refusal(message, 409, "covered")
        if isinstance(move, TakeBack):
            _limit_take_backs(table, state, move)
        if seat.timeouts:
            Seat.objects.filter(pk=seat.id).update(timeouts=0)
        return log.play(snapshot, [(move, Source.PERSON)], seats_changed=bool(seat.timeouts))


def submit_bot_moves(code: str, decision: Decision, moves: Sequence[SeatMove]) -> None:
    """Moves thought out beforehand; any that were overtaken meanwhile are dropped."""
    with locked(code) as snapshot:
        table = snapshot.table
        if decision != snapshot.decision:
            return
        due = awaited_bots(snapshot)
        made = [
            (move, Source.BOT if table.seats[move.seat].bot else Source.COVER)
            for move in moves
            if move.seat in due
        ]
        if made:
            log.play(snapshot, made)
        else:
            publish(snapshot)


def set_cheapest_row(code: str, user_id: int | None, wanted: bool) -> Snapshot:
    """Leave or withdraw the standing choice. It answers a question that is open, too."""
    with locked(code) as snapshot:
        seat = require_seat(snapshot.table, user_id)
        require_playing(snapshot)
        if not snapshot.table.options.is_slow:
            raise Refusal(_("Only a slow table takes a standing choice."), status=409)
        if wanted and snapshot.table.paused:
            raise Refusal(_("The match is paused."), 409, "paused")
        Seat.objects.filter(pk=seat.id).update(cheapest_row=wanted)
        after = publish(snapshot)
        move = after.state and standing_move(after.table, after.state)
        if move and after.decision:
            return submit_move(code, user_id, after.decision, move)
        return after


def use_hint(code: str, user_id: int | None, decision: Decision) -> SeatView:
    """Note for the record that a hint is given, and return what it may be based on."""
    with locked(code) as snapshot:
        table = snapshot.table
        seat = require_seat(table, user_id).position
        state = require_playing(snapshot)
        if not table.options.hints:
            raise Refusal(_("Hints are turned off at this table."), status=403)
        if decision != snapshot.decision or seat not in state.awaited or state.phase == "team":
            raise Refusal(_("There is nothing for you to decide right now."), status=409)
        assert table.match is not None
        HintUse.objects.get_or_create(match_id=table.match.id, decision=state.decision, seat=seat)
        return view_for(state, seat)


def _changes_nothing(state: State, move: SeatMove) -> bool:
    pick = state.pick_of(move.seat)
    return move == pick or (isinstance(move, TakeBack) and pick is None and state.phase == "card")


def _was_made(table: TableInfo, decision: Decision, move: SeatMove) -> bool:
    """Whether this is a repeat of the seat's last word on an earlier decision."""
    if table.match is None or table.match.id != decision.match_id:
        return False
    entries = _recent_log(table).filter(decision=decision.number).order_by("-sequence")
    answers = (entry.move for entry in entries)
    return move == next((a for a in answers if getattr(a, "seat", None) == move.seat), None)


def _limit_take_backs(table: TableInfo, state: State, move: TakeBack) -> None:
    earlier = _recent_log(table).filter(
        decision=state.decision, kind=move.kind, data=codec.encode(move)
    )
    if earlier.count() >= TAKE_BACKS_A_TURN:
        message = _("You can take a card back %(count)d times a turn. This one stays.")
        raise Refusal(message % {"count": TAKE_BACKS_A_TURN}, status=429)


def _recent_log(table: TableInfo) -> QuerySet[LoggedMove]:
    assert table.match is not None
    since = table.match.step - REPEAT_WINDOW
    return LoggedMove.objects.filter(match=table.match.id, sequence__gt=since)
