"""Which regions make up the table for a player or spectator, and for the big screen."""

from collections.abc import Callable

from games.presenters.chat import CHAT
from games.presenters.regions import Context, Layout, Region, Scene
from games.presenters.rules_summary import RULES
from games.presenters.table import (
    aids,
    board,
    draft,
    hand,
    menu,
    narration,
    prompts,
    results,
    reveal,
    seats,
    team,
)
from games.presenters.table.wording import view_of
from games.presenters.unseated import NEWS


def _region(name: str, context: Callable[[Scene], Context], *, private: bool = False) -> Region:
    return Region(name, f"table/{name}.html", context, private)


def _own_hand(scene: Scene) -> Context:
    view = view_of(scene)
    return {} if view.seat is None else hand.hand_context(view, choosable=True)


ON_EVERY_TABLE = (
    _region("progress", seats.progress_context),
    _region("seats", seats.seats_context),
    _region("waiting", seats.waiting_context),
    _region("rows", lambda scene: board.standing_rows_context(view_of(scene))),
    _region("open_hands", lambda scene: hand.open_hands_context(view_of(scene), scene.names)),
    _region("played", lambda scene: reveal.played_context(view_of(scene), scene.names)),
    _region("script", lambda scene: reveal.script_context(view_of(scene))),
    _region("log", lambda scene: narration.log_context(view_of(scene), scene.names)),
    _region("deal_scores", results.deal_scores_context),
    _region("prompt", prompts.prompt_context, private=True),
    _region("announcement", prompts.announcement_context, private=True),
    _region("ending", results.results_context, private=True),
    _region("pool", draft.pool_context, private=True),
    _region("specials", team.specials_context, private=True),
    CHAT,
)

PLAY = Layout(
    "play",
    "table/play.html",
    (
        *ON_EVERY_TABLE,
        _region("sheet", results.sheet_context),
        RULES,
        NEWS,
        _region("hand", _own_hand, private=True),
        _region("row_choice", prompts.row_choice_context, private=True),
        _region("aids", aids.aids_context, private=True),
        _region("flip", aids.flip_context, private=True),
        _region("companions", menu.companions_context, private=True),
        _region("tools", menu.tools_context, private=True),
    ),
)
SCREEN = Layout("screen", "table/screen.html", ON_EVERY_TABLE)
CLOSED = Layout(
    "closed",
    "table/closed.html",
    (_region("last_match", results.last_match_context, private=True),),
)
