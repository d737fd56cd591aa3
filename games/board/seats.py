"""Who sits at the table, who is awaited, and how far the match has come."""

from dataclasses import dataclass
from html import escape
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.board.regions import Context, VisibleTable, draw_piece
from games.board.short_names import IN_A_SEAT, short_names
from games.board.wording import joined, view_of
from games.models import Table
from games.tables.values import SeatInfo, TableInfo

MOST_NAMED = 4  # more do not fit in a line, and the seats show them all


def _kind(table: TableInfo, seat: SeatInfo) -> str:
    if seat.bot:
        return "bot"
    if seat.is_automatic:
        return "covered"
    if seat.is_program:
        return "bot"
    return "away" if table.is_away(seat) else "person"


def seats_context(visible: VisibleTable) -> Context:
    view = view_of(visible)
    kinds = [_kind(visible.table, seat) for seat in visible.table.seats]
    kinds += ["buffalo"] * view.rules.extra_seats
    return {"sitters": tuple(zip(visible.names, view.shown_heads, kinds, strict=True))}


def draw_seats(sitters: tuple[tuple[str, int, str], ...]) -> str:
    short = short_names(tuple([sitter[0] for sitter in sitters]), IN_A_SEAT)
    items = (
        draw_piece(
            "board/sitter.html", number=n, name=name, short=short[n - 1], heads=heads, kind=kind
        )
        for n, (name, heads, kind) in enumerate(sitters, 1)
    )
    return f'<ol class="sitters" aria-label="{escape(_("Players"))}">{"".join(items)}</ol>'


@dataclass(frozen=True, slots=True)
class Waiting:
    phase: str
    seats: tuple[int, ...]
    names: tuple[str, ...]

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
        # A name that ends in an initial brings its own full stop.
        return _("Waiting for %(names)s.") % {"names": names["names"].removesuffix(".")}


def waiting_context(visible: VisibleTable) -> Context:
    """This is all that a lock-in sends to the others; the page's script marks the seats."""
    view = view_of(visible)
    if visible.table.status != Table.Status.PLAYING:
        return {}
    return {"waiting": Waiting(view.phase, view.awaited, visible.names)}


def draw_waiting(waiting: Waiting) -> str:
    numbers = " ".join([str(seat + 1) for seat in waiting.seats])
    return f'<p data-seats="{numbers}">{escape(waiting.in_words())}</p>'


def progress_context(visible: VisibleTable) -> Context:
    view, clock = view_of(visible), visible.table.options.clock
    deadline = visible.table.deadline if clock else None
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
        "clock": clock,
        "deadline": deadline and round(deadline.timestamp() * 1000),
    }


def draw_progress(clock: int | None, deadline: int | None, **progress: Any) -> str:
    timer = f'<p id="clock" role="timer" data-deadline="{deadline}" data-seconds="{clock}"></p>'
    return f"{draw_piece('board/progress.html', **progress)}{timer if deadline else ''}"
