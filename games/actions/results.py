"""The end of a match."""

from django.db.models import F
from django.utils import timezone

from games.engine import State, view_for
from games.models import Match, Player, Seat


def end_match(match_id: int, state: State) -> Match:
    """Store the result, under the table's lock. Unless `state` is over, the match is abandoned."""
    match = Match.objects.get(pk=match_id)
    finished = state.phase == "over"
    match.status = Match.Status.FINISHED if finished else Match.Status.ABANDONED
    match.ended_at = timezone.now()
    match.save(update_fields=["status", "ended_at"])

    view = view_for(state, None)
    seats = Seat.objects.filter(table=match.table_id)
    covered = set(seats.filter(covered=True).values_list("position", flat=True))
    players = list(match.players.all())
    for player in players:
        player.heads = view.totals[player.seat]
        player.place = view.places[player.seat] if finished else None
        player.abandoned = player.seat in covered
        player.ended_at = match.ended_at
        if finished:
            seats.filter(position=player.seat).update(
                matches=F("matches") + 1,
                wins=F("wins") + int(player.place == 1),
                heads=F("heads") + player.heads,
            )
    Player.objects.bulk_update(players, ["heads", "place", "abandoned", "ended_at"])
    return match
