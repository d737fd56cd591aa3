"""The lines of a table's chat. The box to type in is part of the page, so a push leaves it be."""

from django.utils.safestring import SafeString

from games.board.regions import Context, Follows, Region, VisibleTable, draw_piece
from games.models import Table
from games.models.chat import PHRASES
from games.tables.values import TableInfo


def _plays_alone(table: TableInfo) -> bool:
    """Bots do not talk, and nobody can join a match."""
    people = sum(seat.user_id is not None for seat in table.seats)
    return table.match is not None and people < 2 and not table.chat


def _chat(visible: VisibleTable) -> Context:
    table, viewer = visible.table, visible.viewer
    if not table.has_chat or _plays_alone(table):
        return {}
    user_id = None if viewer.screen else viewer.user_id
    may_speak = visible.seat is not None and not viewer.screen
    lines = (
        draw_piece(
            "board/chat_line.html",
            line=line,
            words=line.text or str(PHRASES.get(line.phrase, "")),
            code=table.code,
            is_own=line.author_id == user_id,
            may_block=user_id not in (None, line.author_id),
            may_report=may_speak,
            may_hide=viewer.is_moderator,
        )
        for line in table.chat
        if line.author_id not in viewer.blocked
    )
    return {
        "is_on": True,
        "lines": SafeString("".join(lines)),
        "free_text": table.options.chat == Table.Chat.FREE,
        "may_speak": may_speak,
    }


CHAT = Region("chat", "board/chat.html", _chat, private=True, follows=Follows.TABLE)
