"""Which layout shows a table."""

from importlib import import_module

from games.models import Table
from games.presenters.regions import Layout
from games.queries.table_info import TableInfo

CLOSED = Layout("closed", "table/closed.html", ())


def layout_for(table: TableInfo, screen: bool) -> Layout:
    if table.status == Table.Status.CLOSED:
        return CLOSED
    try:
        if table.status == Table.Status.LOBBY:
            lobby = import_module("games.presenters.lobby")
            return lobby.LOBBY_SCREEN if screen else lobby.LOBBY
        play = import_module("games.presenters.table")
        return play.SCREEN if screen else play.PLAY
    except ModuleNotFoundError:
        return CLOSED
