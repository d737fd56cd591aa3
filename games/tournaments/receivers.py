"""Taking in a table's result.

A table's or a pad's lock is held here, and the tournament's comes before it. So only the table's
own rows are written, and the rest follows the commit. The worker makes up for it if that is lost.
"""

from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.dispatch import receiver

from games.models import Match, Pad, Player, RoundTable
from games.runtime.tasks import DATABASE_TROUBLE, log_database_trouble
from games.scorepad.actions import pad_changed
from games.tables.ending import match_ended
from games.tournaments.pads import store_result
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


@receiver(pad_changed)
def take_pad(pad: Pad, **_: Any) -> None:
    """An undo takes the result back, for as long as the round lasts."""
    table = RoundTable.objects.filter(pad=pad).select_related("round__tournament").first()
    if table and store_result(table, pad.totals if pad.is_over else [None] * len(pad.names)):
        _settle_after_commit(table)


def _settle_after_commit(table: RoundTable) -> None:
    def settle_tournament() -> None:
        try:
            settle(table.round.tournament.code)
        except DATABASE_TROUBLE as error:
            log_database_trouble("the end of a round", error)

    transaction.on_commit(settle_tournament, robust=True)
