"""The end of a match."""

from collections.abc import Sequence

from django.db import transaction
from django.dispatch import Signal
from django.utils import timezone

from games.engine import SeatView, State, view_for
from games.engine.cards import HAND_SIZE
from games.models import Match, Player, Seat
from games.ratings.actions import rate
from games.ratings.leavers import suspend_leavers

# match, players: sent inside the transaction, however the match ends.
match_ended = Signal()

RESULT_FIELDS = (
    *("heads", "place", "abandoned", "margin", "rating_before", "rating_change"),
    *("ended_at", "counts", "table_size", "turns"),
)


@transaction.atomic(savepoint=False)
def end_match(match_id: int, state: State, *, called_off: bool = False) -> Match:
    """Store the result, once, under the table's lock. Unless `state` is over, it is abandoned.

    A match that is `called_off` is nobody's fault: it is not rated, and nobody has abandoned it.
    """
    match = Match.objects.select_for_update(no_key=True).get(pk=match_id)
    if match.status != Match.Status.RUNNING:
        return match
    finished = state.phase == "over"
    seats = list(Seat.objects.filter(table=match.table_id))
    absent = {seat.position for seat in seats if seat.covered and not called_off}
    # With a clock running, only an outage lets a match lapse while somebody still holds a seat.
    everybody_left = absent == {seat.position for seat in seats if not seat.bot}
    match.rated = match.rated and not called_off and (finished or everybody_left)
    match.status = Match.Status.FINISHED if finished else Match.Status.ABANDONED
    match.ended_at = timezone.now()
    match.save(update_fields=["status", "ended_at", "rated"])

    players = list(match.players.all())
    fill_in(match, players, view_for(state, None))
    for player in players:
        player.abandoned = player.seat in absent
    for seat in seats if finished else ():
        player = players[seat.position]
        Seat.objects.filter(pk=seat.pk).update(
            matches=seat.matches + 1,
            wins=seat.wins + (player.place == 1),
            heads=seat.heads + (player.heads or 0),
        )
    if match.rated:
        rate(players)
    # One by one: building a bulk update takes longer, and every table waits for SQLite's lock.
    for player in players:
        player.save(update_fields=RESULT_FIELDS)
    suspend_leavers(match)
    match_ended.send(None, match=match, players=players)
    return match


def fill_in(match: Match, players: Sequence[Player], final: SeatView) -> None:
    """Set each player's result from the last position of an ended match, without saving."""
    turns = 0 if final.practising else (final.counted_deal - 1) * HAND_SIZE + len(final.turns)
    margin = final.team.lead if final.team else None
    for player in players:
        player.heads = final.totals[player.seat]
        player.place = final.places[player.seat] if final.places else None
        player.margin, player.turns = margin, turns
        player.table_size = len(final.players)
        player.ended_at, player.counts = match.ended_at, match.counts and not player.came_late
