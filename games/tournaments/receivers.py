"""Taking in a table's result.

A table's lock is held here, and the tournament's comes before it. So only the table's own rows
are written, and the rest follows the commit. If that is lost, the worker makes up for it.
"""

from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.dispatch import receiver

from games.models import Match, Player, RoundTable
from games.tables.ending import match_ended
from games.tournaments.rounds import settle


@receiver(match_ended)
def take_match(match: Match, players: Sequence[Player], **_: Any) -> None:
    if match.origin != Match.Origin.EVENT:
        return
    tables = RoundTable.objects.filter(match=match)
    if table := tables.select_related("round__tournament").first():
        for player in players:
            table.seats.filter(position=player.seat).update(heads=player.heads)
        if not players[0].turns:  # No heads for no play would be the best result there is.
            tables.update(voided=True)
        _settle_after_commit(table)


def _settle_after_commit(table: RoundTable) -> None:
    def settle_tournament() -> None:
        settle(table.round.tournament.code)

    transaction.on_commit(settle_tournament, robust=True)
