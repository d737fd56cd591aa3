"""The lines of a table's chat. The box to type in is part of the page, so a push leaves it be."""

import re
from functools import lru_cache

from django.utils.safestring import SafeString

from games.board.regions import Context, Follows, Region, VisibleTable, draw_piece
from games.models import Table
from games.models.chat import PHRASES
from games.tables.values import TableInfo

LINE = re.compile(r'(<li id="line-\d+").*?</li>', re.DOTALL)


def _plays_alone(table: TableInfo) -> bool:
    """Bots do not talk, and nobody can join a match."""
    people = sum(seat.is_person for seat in table.seats)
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


@lru_cache(maxsize=16)
def only_new_lines(region: str, shown: str) -> str:
    """The chat's region with a mere mark for each line that a page already shows like that."""
    known = {line[0] for line in LINE.finditer(shown)}
    return LINE.sub(
        lambda line: f"{line[1]} data-same></li>" if line[0] in known else line[0], region
    )


CHAT = Region("chat", "board/chat.html", _chat, private=True, follows=Follows.TABLE)
