"""What a slow table offers its players: the standing choice, and the way to the next game."""

from games.board.regions import Context, Follows, Region, VisibleTable
from games.models import Table


def _slow(visible: VisibleTable) -> Context:
    table, seat = visible.table, visible.seat
    if not (seat and table.options.is_slow and table.status == Table.Status.PLAYING):
        return {}
    return {"code": table.code, "cheapest_row": seat.cheapest_row}


SLOW = Region("slow", "board/slow.html", _slow, private=True, follows=Follows.TABLE)
