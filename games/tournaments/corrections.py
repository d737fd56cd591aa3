"""Changing a table's result. Every change is logged."""

from collections.abc import Mapping

from django.utils.translation import gettext as _

from accounts.errors import Refusal
from accounts.models import User
from games.models import Correction, Round, RoundTable, Tournament
from games.scorepad.actions import close_pad
from games.tournaments.changes import changing
from games.tournaments.rounds import close_what_is_done, stop_table


def table_with_id(tournament: Tournament, table_id: int) -> RoundTable:
    started = tournament.rounds.exclude(status=Round.Status.PLANNED)
    if table := RoundTable.objects.filter(pk=table_id, round__in=started).first():
        return table
    raise Refusal(_("There is no such table in this tournament."), status=404)


def correct(code: str, user: User, table_id: int, heads: Mapping[int, int]) -> None:
    """`heads` has a number for each position. The match itself keeps what was played."""
    with changing(code) as tournament:
        table = table_with_id(tournament, table_id)
        if table.pad_id:
            close_pad(table.pad_id)  # or its next change would undo this one
        for seat in table.seats.all():
            if seat.heads is None and table.table_id:
                raise Refusal(_("This table is still playing."), status=409)
            if seat.heads != heads[seat.position]:
                table.corrections.create(
                    kind=Correction.Kind.HEADS,
                    entrant_id=seat.entrant_id,
                    before=seat.heads,
                    after=heads[seat.position],
                    by=user,
                )
                seat.heads = heads[seat.position]
                seat.save()
        close_what_is_done(tournament)


def set_voided(code: str, user: User, table_id: int, voided: bool) -> None:
    """A void table counts for nobody. If it is still playing, it stops."""
    with changing(code) as tournament:
        table = table_with_id(tournament, table_id)
        if table.voided == voided:
            return
        if voided:
            stop_table(table)
        elif table.seats.filter(heads=None).exists():
            raise Refusal(_("Enter this table’s result first."), status=409)
        table.voided = voided
        table.save(update_fields=["voided"])
        kind = Correction.Kind.VOIDED if voided else Correction.Kind.RESTORED
        table.corrections.create(kind=kind, by=user)
        close_what_is_done(tournament)
