"""Which regions make up a table's page and its big screen, and which layout shows when."""

from collections.abc import Callable

from games.board import (
    aids,
    draft,
    hand,
    menu,
    narration,
    prompts,
    results,
    reveal,
    rows,
    screen,
    seats,
    team,
)
from games.board.chat import CHAT
from games.board.lobby import LOBBY, LOBBY_SCREEN
from games.board.regions import Context, Follows, Layout, Region, VisibleTable
from games.board.rules_summary import RULES
from games.board.slow import SLOW
from games.board.takeovers import OFFER
from games.board.unseated import NEWS
from games.board.wording import view_of
from games.models import Table
from games.tables.values import TableInfo


def _region(
    name: str,
    context: Callable[[VisibleTable], Context],
    draw: Callable[..., str] | None = None,
    *,
    private: bool = False,
    follows: Follows = Follows.MOVES,
) -> Region:
    return Region(name, draw or f"board/{name}.html", context, private, follows)


ENDING = _region("ending", results.results_context, private=True)
PODIUM = Region("ending", "screen/podium.html", screen.podium_context)
ON_EVERY_TABLE = (
    _region("progress", seats.progress_context, seats.draw_progress),
    _region("waiting", seats.waiting_context, seats.draw_waiting, follows=Follows.LOCK_INS),
    _region(
        "rows",
        lambda visible: rows.standing_rows_context(view_of(visible)),
        lambda rows: rows.html(),
    ),
    _region("played", lambda visible: reveal.played_context(view_of(visible), visible.names)),
    _region("log", lambda visible: narration.log_context(view_of(visible), visible.names)),
    _region("deal_scores", results.deal_scores_context),
    _region(
        "prompt",
        prompts.prompt_context,
        prompts.draw_prompt,
        private=True,
        follows=Follows.LOCK_INS,
    ),
    _region("announcement", prompts.announcement_context, prompts.draw_announcement, private=True),
    _region("pool", draft.pool_context, private=True),
    _region("specials", team.specials_context, private=True),
    CHAT,
)

PLAY = Layout(
    "play",
    "board/play.html",
    (
        *ON_EVERY_TABLE,
        _region("seats", seats.seats_context, seats.draw_seats),
        _region(
            "open_hands", lambda visible: hand.open_hands_context(view_of(visible), visible.names)
        ),
        _region(
            "script",
            lambda visible: reveal.script_context(view_of(visible)),
            lambda script: script.as_json(),
        ),
        ENDING,
        _region("sheet", results.sheet_context),
        RULES,
        NEWS,
        SLOW,
        OFFER,
        _region(
            "hand",
            lambda visible: hand.own_hand_context(view_of(visible)),
            hand.draw_buttons,
            private=True,
        ),
        _region("row_choice", prompts.row_choice_context, prompts.draw_row_choice, private=True),
        _region("suggestion", team.suggestion_context, private=True),
        _region("aids", aids.aids_context, private=True, follows=Follows.TABLE),
        _region("flip", aids.flip_context, private=True),
        _region("companions", menu.companions_context, private=True, follows=Follows.TABLE),
        _region("tools", menu.tools_context, private=True, follows=Follows.TABLE),
    ),
)
SCREEN = Layout(
    "screen",
    "board/screen.html",
    (
        *ON_EVERY_TABLE,
        Region("seats", "screen/race.html", screen.race_context),
        _region("script", screen.script_context, lambda script: script.as_json()),
        PODIUM,
    ),
)
ONLY_PODIUM = Layout("podium", "screen/only_results.html", (PODIUM,))
CLOSED = Layout(
    "closed",
    "board/closed.html",
    (_region("last_match", results.last_match_context, private=True),),
)
ONLY_RESULTS = Layout(
    "results",
    "board/only_results.html",
    (_region("ending", results.results_context, private=True),),
)
CLOSED_ARRANGED = Layout(
    "ended", "board/ended.html", (_region("way_home", results.way_home_context, private=True),)
)


def layout_for(table: TableInfo, on_screen: bool) -> Layout:
    if table.status == Table.Status.CLOSED:
        return CLOSED_ARRANGED if table.is_arranged else CLOSED
    if table.hides_cards:
        return ONLY_PODIUM if on_screen else ONLY_RESULTS
    if table.status == Table.Status.LOBBY:
        return LOBBY_SCREEN if on_screen else LOBBY
    return SCREEN if on_screen else PLAY
