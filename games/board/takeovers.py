"""The offer of a bot's seat to a spectator."""

from accounts.models.users import NAME_LENGTH
from games.board.regions import Context, Region, VisibleTable
from games.board.wording import view_of
from games.models import Table
from games.tables.takeovers import seats_on_offer


def _offer(visible: VisibleTable) -> Context:
    table, viewer = visible.table, visible.viewer
    if visible.seat or not table.options.takeovers:
        return {}
    view = view_of(visible)
    is_last_deal = table.status != Table.Status.PLAYING or view.counted_deal == view.rules.deals
    if is_last_deal and table.is_arranged:
        return {}
    terms = {"code": table.code, "in_rematch": is_last_deal}
    if claimed := table.seat_claimed_by(viewer.user_id):
        return terms | {"claimed": visible.names[claimed.position]}
    seats = [(seat.id, visible.names[seat.position]) for seat in seats_on_offer(table)]
    if not seats or any(seat.user_id in viewer.blocked for seat in table.seats):
        return {}
    return terms | {"seats": seats, "needs_name": viewer.user_id is None, "length": NAME_LENGTH}


OFFER = Region("takeover", "board/takeover.html", _offer, private=True)
