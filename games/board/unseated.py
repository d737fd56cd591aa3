"""Telling who lost their seat when a match was started, and who will get a bot's."""

from django.utils.translation import gettext as _

from games.board.regions import Context, Region, Viewer, VisibleTable
from games.tables.values import TableInfo


def why_unseated(table: TableInfo, viewer: Viewer) -> str:
    if viewer.user_id not in dict(table.unseated):
        return ""
    if any(seat.user_id in viewer.blocked for seat in table.seats):
        return _("You have lost your seat: you or someone here has blocked the other.")
    return _("You have lost your seat, because you may not play at this table just now.")


def _news(visible: VisibleTable) -> Context:
    """The others are not told which it was: blocks and sanctions are private."""
    table, view = visible.table, visible.view
    if not table.unseated or (view and (view.scores or view.turns)):
        return _claims(visible)
    if not visible.seat:
        return {"news": why_unseated(table, visible.viewer)}
    words = _("Not dealt in, because of a block or a sanction: %(names)s.")
    return {"news": words % {"names": ", ".join(name for _pk, name in table.unseated)}}


def _claims(visible: VisibleTable) -> Context:
    words = _("%(name)s will take over from %(bot)s at the next deal.")
    claims = (
        words % {"name": seat.claimant_name, "bot": name}
        for seat, name in zip(visible.table.seats, visible.names, strict=False)
        if seat.claimant_id and visible.seat
    )
    return {"news": news} if (news := " ".join(claims)) else {}


NEWS = Region("news", "board/news.html", _news, private=True)
