"""The tutorial's table: the real one's regions, with a coach and an ending of its own."""

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games.board.frames import RenderedTable, Renderer
from games.board.layouts import PLAY
from games.board.regions import Layout, Region, Viewer
from games.bots.cast import nth_name
from games.models import Table
from games.tables.snapshots import Snapshot
from games.tables.values import MatchInfo, SeatInfo, TableInfo, TableOptions
from games.tutorial.lessons import DEAL, RULES, lesson_at, state_after

LEARNER_ID = -1
NOT_IN_A_LESSON = {"ending", "tools", "companions", "aids"}


def render_step(answered: int) -> RenderedTable:
    state = state_after(answered)
    lesson = lesson_at(state)
    coach = {"lesson": lesson, "step": answered + 1}
    own = (
        Region("coach", "tutorial/coach.html", lambda visible: coach),
        Region("ending", "tutorial/ending.html", lambda visible: {"is_over": lesson is None}),
    )
    kept = tuple(region for region in PLAY.regions if region.id not in NOT_IN_A_LESSON)
    layout = Layout("tutorial", PLAY.template, kept + own)
    viewer = Viewer(get_language(), user_id=LEARNER_ID)
    return Renderer().render(Snapshot(_table(answered), state), viewer, layout)


def _table(version: int) -> TableInfo:
    seats = len(DEAL.hands)
    return TableInfo(
        id=0,
        code=_("Tutorial"),
        version=version,
        status=Table.Status.PLAYING,
        options=TableOptions(RULES, seats, hints=False, chat=Table.Chat.OFF),
        host_id=None,
        locked=False,
        paused=False,
        deadline=None,
        seats=tuple(map(_seat, range(seats))),
        match=MatchInfo(id=0, slug="", origin="", step=0, results=()),
        chat=(),
    )


def _seat(position: int) -> SeatInfo:
    if position:
        return SeatInfo(position, position, None, nth_name("easy", position - 1), bot="easy")
    return SeatInfo(position, position, LEARNER_ID, _("You"), online=True)
