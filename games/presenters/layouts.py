"""Which layout shows a table."""

from games.models import Table
from games.presenters.lobby import LOBBY, LOBBY_SCREEN
from games.presenters.regions import Layout
from games.presenters.table import CLOSED, PLAY, SCREEN
from games.queries.table_info import TableInfo


def layout_for(table: TableInfo, screen: bool) -> Layout:
    if table.status == Table.Status.CLOSED:
        return CLOSED
    if table.status == Table.Status.LOBBY:
        return LOBBY_SCREEN if screen else LOBBY
    return SCREEN if screen else PLAY
