"""What is particular to slow tables: how many a person may have, and the standing choice."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.errors import Refusal
from games.bots.advice import facts_of
from games.engine import SeatMove, State, view_for
from games.models import Table
from games.models.tables import SLOW_CLOCKS
from games.tables.values import TableInfo

# Slow tables outlast the rate limit on new ones, and the home page lists them for days.
MOST_SLOW_TABLES = 20
MOST_LISTED_BY_A_HOST = 3


def slow_tables() -> QuerySet[Table]:
    """Those that are still to be played, or being played."""
    unfinished = (Table.Status.LOBBY, Table.Status.PLAYING)
    return Table.objects.filter(clock__gte=SLOW_CLOCKS.start, status__in=unfinished)


def require_room(user_id: int | None, *, to_list: bool = False, besides: int = 0) -> None:
    """For one more slow table, which with `to_list` would wait for players on the home page."""
    tables = slow_tables().exclude(pk=besides)
    if tables.filter(seats__user=user_id, seats__left=False).count() >= MOST_SLOW_TABLES:
        message = _("You can be at %(count)d slow tables at a time. Finish or leave one first.")
        raise Refusal(message % {"count": MOST_SLOW_TABLES}, status=409)
    listed = tables.filter(host=user_id, seats__user=user_id, listed=True)
    if to_list and listed.filter(status=Table.Status.LOBBY).count() >= MOST_LISTED_BY_A_HOST:
        message = _(
            "%(count)d public slow tables of yours are waiting for players. "
            "Let one of them start first, or make this one unlisted."
        )
        raise Refusal(message % {"count": MOST_LISTED_BY_A_HOST}, status=409)


def standing_move(table: TableInfo, state: State) -> SeatMove | None:
    """The row that an awaited player has chosen beforehand: the first with the fewest heads."""
    if state.phase != "row" or not table.options.is_slow:
        return None
    for seat in (table.seats[position] for position in state.awaited):
        if seat.cheapest_row and not seat.is_automatic:
            view = view_for(state, seat.position)
            return min(view.choices(), key=lambda move: facts_of(view, move).heads)
    return None
