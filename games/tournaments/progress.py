"""How far each table of a round has got. It is what an onlooker may know: no card."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.engine import SeatView
from games.models import Entrant, Round, RoundSeat, RoundTable, Table
from games.tables.snapshots import snapshot_at
from games.tournaments.names import names_of


@dataclass(frozen=True)
class SeatProgress:
    entrant: int
    name: str
    heads: int | None
    awaited: bool = False
    covered: bool = False
    offline: bool = False


@dataclass(frozen=True)
class TableProgress:
    id: int
    number: int
    seats: tuple[SeatProgress, ...]
    progress: str = ""
    is_done: bool = False
    code: str = ""  # of a table that others may watch
    slug: str = ""  # of an ended match that others may see
    pad: str = ""  # the address at which to follow a score pad
    pencil: str = ""  # and, for organisers only, the one at which to write on it


def tables_of(shown: Round) -> list[TableProgress]:
    names = names_of(Entrant.objects.filter(tournament=shown.tournament_id))
    tables = shown.tables.select_related("table", "match", "pad").defer("match__state")
    return [_table(table, names) for table in tables.prefetch_related("seats")]


def _table(table: RoundTable, names: dict[int, str]) -> TableProgress:
    seats = list(table.seats.all())
    if table.table and table.table.status == Table.Status.PLAYING:
        return _in_play(table, table.table, seats, names)
    has_result = all(seat.heads is not None for seat in seats)
    pad, heads = table.pad, [seat.heads for seat in seats]
    progress = _("Void") if table.voided else _("Finished") if has_result else ""
    if pad and not progress:
        progress = _("Deal %(deal)d") % {"deal": len(pad.deals) + 1}
        heads = list(pad.totals)
    return TableProgress(
        table.pk,
        table.number,
        tuple(SeatProgress(s.entrant_id, names[s.entrant_id], heads[s.position]) for s in seats),
        progress=progress,
        pad=pad.get_absolute_url() if pad else "",
        pencil=pad.pencil_path if pad and not pad.is_closed else "",
        is_done=table.voided or has_result,
        slug=table.match.slug if table.match and not table.match.embargoed else "",
    )


def _in_play(
    table: RoundTable, live: Table, seats: list[RoundSeat], names: dict[int, str]
) -> TableProgress:
    snapshot = snapshot_at(live.code, live.version)
    view = snapshot.view(None)
    assert view is not None
    return TableProgress(
        table.pk,
        table.number,
        tuple(
            SeatProgress(
                seat.entrant_id,
                names[seat.entrant_id],
                view.shown_heads[seat.position],
                awaited=seat.position in view.awaited and not sitter.is_automatic,
                covered=sitter.is_automatic and not sitter.bot,
                offline=not (sitter.online or sitter.is_automatic),
            )
            for seat, sitter in zip(seats, snapshot.table.seats, strict=True)
        ),
        progress=_("Paused") if snapshot.table.paused else _how_far(view),
        code=live.code if live.spectators else "",
    )


def _how_far(view: SeatView) -> str:
    numbers = {"deal": view.counted_deal, "turn": max(1, view.turn_number)}
    if view.practising:
        return _("Practice deal, turn %(turn)d") % numbers
    return _("Deal %(deal)d, turn %(turn)d") % numbers
