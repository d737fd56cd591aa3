"""The lines of a table's chat. The box to type in is part of the page, so a push leaves it be."""

from dataclasses import dataclass

from games.board.regions import Context, Region, VisibleTable
from games.models import Table
from games.models.chat import PHRASES
from games.tables.values import ChatLine, TableInfo


@dataclass(frozen=True, slots=True)
class Conversation:
    said: tuple[ChatLine, ...]
    blocked: frozenset[int]

    def lines(self) -> list[tuple[ChatLine, str]]:
        """Each line that the viewer wants to see, with its words in their language."""
        wanted = (line for line in self.said if line.author_id not in self.blocked)
        return [(line, line.text or str(PHRASES.get(line.phrase, ""))) for line in wanted]


def _plays_alone(table: TableInfo) -> bool:
    """Bots do not talk, and nobody can join a match."""
    people = sum(seat.user_id is not None for seat in table.seats)
    return table.match is not None and people < 2 and not table.chat


def _chat(visible: VisibleTable) -> Context:
    table, viewer = visible.table, visible.viewer
    if not table.has_chat or _plays_alone(table):
        return {}
    return {
        "conversation": Conversation(table.chat, viewer.blocked),
        "code": table.code,
        "user_id": None if viewer.screen else viewer.user_id,
        "may_hide": viewer.is_moderator and not viewer.screen,
        "free_text": table.options.chat == Table.Chat.FREE,
        "may_speak": visible.seat is not None and not viewer.screen,
    }


CHAT = Region("chat", "board/chat.html", _chat, private=True)
