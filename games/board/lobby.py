"""A table before its match: who is here, how to get in, and the host's controls."""

from dataclasses import dataclass

from django.conf import settings

from accounts.models.users import NAME_LENGTH
from games.board.chat import CHAT
from games.board.regions import Context, Layout, Region, VisibleTable
from games.board.rules_summary import RULES, Summary
from games.board.unseated import NEWS
from games.bots import LEVELS
from games.engine.rules import MIN_SEATS
from games.tables.names import BOT_NAMES

LEVEL_NAMES = tuple((level, BOT_NAMES[level]) for level in LEVELS)


@dataclass(frozen=True, slots=True)
class Sitter:
    seat_id: int
    colour: int
    name: str
    bot: str
    is_person: bool
    is_you: bool
    is_host: bool
    is_away: bool
    is_undecided: bool
    removable: bool
    wins: int
    reportable_user_id: int | None


def _name_of(visible: VisibleTable, user_id: int | None) -> str:
    seat = visible.table.seat_of(user_id)
    return seat.name if seat else ""


def _heading(visible: VisibleTable) -> Context:
    table = visible.table
    return {
        "host": _name_of(visible, table.host_id) or _name_of(visible, table.acting_host_id),
        "summary": Summary(table.options),
        "taken": len(table.seats),
        "size": table.options.size,
        "locked": table.locked,
    }


def _invitation(visible: VisibleTable) -> Context:
    return {
        "code": visible.table.code,
        "origin": settings.PUBLIC_URL,
        "screen": visible.viewer.screen,
        "has_room": not (visible.table.locked or visible.table.is_full),
        "spectators": visible.table.options.spectators,
    }


def _door(visible: VisibleTable) -> Context:
    """The way in for a visitor who has no seat, and then the word that they are in."""
    table, viewer = visible.table, visible.viewer
    if visible.seat:
        is_slow = table.options.is_slow
        if table.options.rated and not visible.seat.has_agreed and (is_slow or not visible.is_host):
            return {"code_to_agree": table.code}
        if is_slow and not table.is_full:
            return {"starts_when_full": True}
        if visible.is_host:
            return {}
        return {"host": _name_of(visible, table.acting_host_id)}
    return {
        "code": table.code,
        "locked": table.locked,
        "full": table.is_full,
        "removed": viewer.user_id in dict(table.removed),
        "needs_account": table.options.rated and (viewer.user_id is None or viewer.is_guest),
        "needs_name": viewer.user_id is None,
        "asks_name": viewer.user_id is None or viewer.has_made_up_name,
        "name_length": NAME_LENGTH,
        "spectators": table.options.spectators,
    }


def _seats(visible: VisibleTable) -> Context:
    table, viewer_id = visible.table, visible.viewer.user_id
    sitters = tuple(
        Sitter(
            seat_id=seat.id,
            colour=index,
            name=visible.names[index],
            bot=seat.bot,
            is_person=seat.is_person,
            is_you=seat == visible.seat,
            is_host=seat.user_id is not None and seat.user_id == table.acting_host_id,
            is_away=table.is_away(seat),
            is_undecided=seat in table.not_ready
            and (table.options.is_slow or seat.user_id != table.acting_host_id),
            removable=(visible.is_own_host if seat.is_person else visible.is_host)
            and seat != visible.seat,
            wins=seat.wins,
            reportable_user_id=seat.user_id if viewer_id not in (None, seat.user_id) else None,
        )
        for index, seat in enumerate(table.seats)
    )
    return {
        "code": table.code,
        "sitters": sitters,
        "free_seats": range(table.options.size - len(sitters)),
        "may_invite": visible.seat is not None and not table.locked,
        "removed": table.removed if visible.is_own_host else (),
        "levels": LEVEL_NAMES,
    }


def _bot_controls(visible: VisibleTable) -> Context:
    """They stay when the table is full, or Start would slide under a finger that adds bots."""
    if not visible.is_host:
        return {}
    return {"code": visible.table.code, "levels": LEVEL_NAMES, "full": visible.table.is_full}


def _actions(visible: VisibleTable) -> Context:
    table = visible.table
    if not visible.seat:
        return {}
    return {
        "code": table.code,
        "is_host": visible.is_host,
        "may_add_programs": visible.is_host and table.options.allows_programs,
        "may_lock": visible.is_own_host,
        "may_change": visible.is_own_host and not table.options.rated,
        "is_guest": visible.viewer.is_guest,
        "passes_on_role": visible.is_own_host and sum(seat.is_person for seat in table.seats) > 1,
        "locked": table.locked,
        "too_few": len(table.seats) + table.options.rules.extra_seats < MIN_SEATS,
    }


SHOWN_TO_ALL = (
    Region("lobby_heading", "board/lobby/heading.html", _heading),
    Region("lobby_invitation", "board/lobby/invitation.html", _invitation),
    RULES,
)
LOBBY = Layout(
    "lobby",
    "board/lobby/lobby.html",
    (
        *SHOWN_TO_ALL,
        Region("lobby_door", "board/lobby/door.html", _door, private=True),
        Region("lobby_seats", "board/lobby/seats.html", _seats, private=True),
        Region("lobby_bots", "board/lobby/bots.html", _bot_controls, private=True),
        Region("lobby_actions", "board/lobby/actions.html", _actions, private=True),
        CHAT,
        NEWS,
    ),
)
LOBBY_SCREEN = Layout(
    "lobby-screen",
    "board/lobby/screen.html",
    (*SHOWN_TO_ALL, Region("lobby_seats", "board/lobby/seats.html", _seats)),
)
