"""The scores of each deal, and the final table."""

from dataclasses import dataclass
from itertools import compress

from django.conf import settings
from django.utils.translation import gettext as _

from games.board.charts import signed_figure
from games.board.regions import Context, VisibleTable
from games.board.wording import Names, joined, view_of
from games.engine import SeatView
from games.models import Match
from games.tables.values import PlayerResult, SeatInfo

NO_RESULT = PlayerResult(abandoned=False, rating_change=None)


@dataclass(frozen=True, slots=True)
class SheetLine:
    seat: int
    name: str
    deals: tuple[int, ...]
    total: int


@dataclass(frozen=True, slots=True)
class Sheet:
    """The heads of every finished deal."""

    scores: tuple[tuple[int, ...], ...]
    names: tuple[str, ...]
    deal_numbers: tuple[int, ...]  # 0 for a practice deal

    def lines(self) -> list[SheetLine]:
        by_seat = zip(self.names, zip(*self.scores, strict=True), strict=True)
        lines = (
            SheetLine(seat, name, deals, sum(compress(deals, self.deal_numbers)))
            for seat, (name, deals) in enumerate(by_seat)
        )
        return sorted(lines, key=lambda line: (line.total, line.deals[-1]))


def sheet_context(visible: VisibleTable) -> Context:
    view = view_of(visible)
    numbers = tuple(map(view.rules.counted_deal, range(1, len(view.scores) + 1)))
    return {"sheet": Sheet(view.scores, visible.names, numbers)} if numbers else {}


def deal_scores_context(visible: VisibleTable) -> Context:
    return {} if view_of(visible).phase == "over" else sheet_context(visible)


def headline(view: SeatView, names: Names) -> str:
    winners = view.winners
    if team := view.team:
        return _("The team beats the buffalo!") if team.lead > 0 else _("The buffalo wins.")
    if winners == (view.seat,):
        return _("You win!")
    if len(winners) == 1:
        return _("%(name)s wins!") % {"name": names[winners[0]]}
    return _("%(names)s share the win!") % {"names": joined([names[seat] for seat in winners])}


@dataclass(frozen=True, slots=True)
class Finisher:
    seat: int
    name: str
    place: int
    is_shared: bool
    heads: int
    result: PlayerResult
    sitter: SeatInfo | None  # the buffalo has none

    def rating_change(self) -> str:
        change = self.result.rating_change
        return "" if change is None else signed_figure(change)


def _finishers(visible: VisibleTable) -> tuple[Finisher, ...]:
    view, table = view_of(visible), visible.table
    results = dict(enumerate(table.match.results if table.match else ()))
    sitters = dict(enumerate(table.seats))
    finishers = (
        Finisher(
            seat,
            visible.names[seat],
            place,
            view.places.count(place) > 1,
            view.totals[seat],
            results.get(seat, NO_RESULT),
            sitters.get(seat),
        )
        for seat, place in enumerate(view.places)
    )
    return tuple(sorted(finishers, key=lambda finisher: (finisher.place, finisher.heads)))


def _rated_rematch(visible: VisibleTable, seat: SeatInfo | None) -> Context:
    """Everyone has to ask for it, so everyone gets the button."""
    table = visible.table
    if not table.options.rated:
        return {"may_ask_for_rematch": seat is not None and visible.is_host}
    late = [visible.names[other.position] for other in table.not_ready if other != seat]
    keen = [visible.names[s.position] for s in table.seats if s.has_agreed and not s.left]
    is_waiting = bool(seat and seat.has_agreed and late)
    return {
        "may_ask_for_rematch": seat is not None and not seat.left and not is_waiting,
        "late": joined(late) if is_waiting else "",
        "keen": joined(keen) if keen and not is_waiting else "",
    }


def results_context(visible: VisibleTable) -> Context:
    view, table = view_of(visible), visible.table
    if view.phase != "over" or table.match is None:
        return {}
    finishers, host = _finishers(visible), table.seat_of(table.acting_host_id)
    seat = None if visible.viewer.screen else visible.seat
    rated = any(finisher.result.rating_change is not None for finisher in finishers)
    return {
        "headline": headline(view, visible.names),
        "finishers": finishers,
        "team": view.team,
        "rated": rated,
        "rated_last": rated and any(finisher.result.abandoned for finisher in finishers),
        "matches": max(sitter.matches for sitter in table.seats),
        "own_seat": view.seat,
        "has_seat": seat is not None,
        "has_company": seat is not None and sum(each.is_person for each in table.seats) > 1,
        "origin": settings.PUBLIC_URL,
        "has_left": bool(seat and seat.left),
        "is_host": seat is not None and visible.is_host,
        **_rated_rematch(visible, seat),
        "host": host and not host.left and visible.names[host.position],
        "screen": visible.viewer.screen,
        "code": table.code,
        "slug": table.match.slug,
        "embargoed": table.hides_cards,
        **way_home_context(visible),
    }


def way_home_context(visible: VisibleTable) -> Context:
    table = visible.table
    return {
        "home": "" if visible.viewer.screen else table.home,
        "is_daily": table.is_daily,
        "is_from_queue": table.match is not None and table.match.origin == Match.Origin.QUEUE,
        "has_played": visible.seat is not None,
        "rated_again": table.options.rated and visible.seat is not None,
    }


def last_match_context(visible: VisibleTable) -> Context:
    """A match's link shows all of it, so it is only for those who were allowed to watch."""
    table = visible.table
    if table.match and (table.options.spectators or visible.seat):
        return {"slug": table.match.slug}
    return {}
