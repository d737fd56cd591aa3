"""With real cards, each table reports through a score pad, which its players keep."""

from collections.abc import Sequence

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from games.models import Entrant, Pad, Round, RoundTable, Tournament
from games.scorepad import actions


def open_pad(tournament: Tournament, table: RoundTable, entrants: Sequence[Entrant]) -> Pad:
    numbers = {"round": table.round.number, "table": table.number}
    return actions.open_pad(
        [entrant.name for entrant in entrants],
        rules=tournament.rules,
        title=_("Round %(round)d, table %(table)d") % numbers,
        home=tournament.get_absolute_url(),
        keepers=[entrant.user_id for entrant in entrants if entrant.user_id],
    )


def store_result(table: RoundTable, heads: Sequence[int | None]) -> bool:
    """Returns whether that changed anything."""
    seats = [seat for seat in table.seats.all() if seat.heads != heads[seat.position]]
    for seat in seats:
        table.seats.filter(pk=seat.pk).update(heads=heads[seat.position])
    return bool(seats)


def stop(table: RoundTable, pad_id: int) -> None:
    """The deals written so far are the result, unless there is one."""
    actions.close_pad(pad_id)
    pad = Pad.objects.get(pk=pad_id)
    if pad.deals and table.seats.filter(heads=None).exists():
        store_result(table, pad.totals)


def close_all(done: Round) -> None:
    for pad_id in done.tables.filter(pad__is_closed=False).values_list("pad", flat=True):
        actions.close_pad(pad_id)


def change_keeper(entrant: Entrant, old: int | None, new: int | None) -> None:
    for pad in _pads_of(entrant).filter(is_closed=False):
        if old:
            actions.remove_keeper(pad.pk, old)
        if new:
            actions.add_keeper(pad.pk, new)


def rename(entrant: Entrant, name: str) -> None:
    for pad in _pads_of(entrant):
        pad.names[entrant.seats.get(table__pad=pad).position] = name or _("Deleted player")
        actions.set_names(pad.pk, pad.names)


def _pads_of(entrant: Entrant) -> QuerySet[Pad]:
    return Pad.objects.filter(round_table__seats__entrant=entrant)
