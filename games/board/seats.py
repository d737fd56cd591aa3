"""Who sits at the table, who is awaited, and how far the match has come."""

from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.board.regions import Context, VisibleTable
from games.board.wording import joined, split_number, view_of
from games.models import Table
from games.tables.values import SeatInfo

MOST_NAMED = 4  # more do not fit in a line, and the seats show them all


@dataclass(frozen=True, slots=True)
class Sitter:
    name: str
    heads: int
    kind: str  # person, away, covered, bot or buffalo

    def name_parts(self) -> tuple[str, str]:
        return split_number(self.name)


def _kind(seat: SeatInfo) -> str:
    if seat.bot:
        return "bot"
    if seat.is_automatic:
        return "covered"
    return "person" if seat.online else "away"


def seats_context(visible: VisibleTable) -> Context:
    view = view_of(visible)
    kinds = [*map(_kind, visible.table.seats), *["buffalo"] * view.rules.extra_seats]
    return {"sitters": tuple(map(Sitter, visible.names, view.shown_heads, kinds))}


@dataclass(frozen=True, slots=True)
class Waiting:
    phase: str
    seats: tuple[int, ...]
    names: tuple[str, ...]

    def numbers(self) -> str:
        return " ".join(str(seat + 1) for seat in self.seats)

    def in_words(self) -> str:
        names = {"names": joined([self.names[seat] for seat in self.seats])}
        if self.phase == "team":
            return _("Waiting for the team.")
        if self.phase == "row":
            return _("Waiting for %(names)s to take a row.") % names
        if (count := len(self.seats)) > MOST_NAMED:
            words = ngettext(
                "Waiting for %(count)d player.", "Waiting for %(count)d players.", count
            )
            return words % {"count": count}
        return _("Waiting for %(names)s.") % names


def waiting_context(visible: VisibleTable) -> Context:
    """This is all that a lock-in sends to the others; the page's script marks the seats."""
    view = view_of(visible)
    if visible.table.status != Table.Status.PLAYING:
        return {}
    return {"waiting": Waiting(view.phase, view.awaited, visible.names)}


def progress_context(visible: VisibleTable) -> Context:
    view, deadline = view_of(visible), visible.table.deadline
    team = view.team
    return {
        "phase": view.phase,
        "is_tutorial": not visible.table.id,  # the one table that is not stored
        "practising": view.practising,
        "deal": view.counted_deal,
        "deals": view.rules.deals,
        "target": view.rules.target,
        "turn": view.turn_number,
        "turns": view.length,
        "team": team,
        "heads": team and (f"{team.taken}×2={team.score}" if team.weight > 1 else team.score),
        "clock": visible.table.options.clock,
        "deadline": deadline and round(deadline.timestamp() * 1000),
    }
