"""What a player calls up at the table: a hint, the card tracker, a special card's form."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.errors import Refusal
from accounts.models import User
from accounts.standing import require_not_banned
from accounts.throttle import MINUTE, Limit
from games import bots
from games.board.aids import tracker_context
from games.board.hint import hint_context, rule_of_thumb_context
from games.board.team import SPECIAL_CARDS, special_form_context
from games.bots.advice import advise
from games.bots.warming import is_compiling
from games.engine import SeatView, Special, view_for
from games.live.access import admit, find_table
from games.live.messages import parse_decision
from games.live.responses import table_verb
from games.runtime import thinking
from games.tables.guards import require_playing, require_seat
from games.tables.moves import use_hint
from games.tables.names import seat_names
from games.tables.snapshots import Snapshot

HINT_LIMIT = Limit("hint", gettext_lazy("Too many hints."), MINUTE, 30, per_address=5000)


@table_verb
def hint(request: HttpRequest, user: User, code: str) -> HttpResponse:
    require_not_banned(user)
    decision = parse_decision(request.POST)
    HINT_LIMIT.spend(request)
    view = use_hint(code, user.pk, decision)
    if is_compiling():
        context = rule_of_thumb_context(view)
    else:
        bots.warm_up()  # here, so that only this request waits for the kernel, and no bot
        context = hint_context(view, thinking.pool.submit(advise, view).result())
    return render(request, "board/hint.html", context | {"decision": decision})


@require_safe
@never_cache
def tracker(request: HttpRequest, code: str) -> HttpResponse:
    snapshot, view = _own_view(request, code)
    if not snapshot.table.options.tracker:
        raise Refusal(_("The card tracker is turned off at this table."), status=403)
    context = tracker_context(view) | {"decision": snapshot.decision}
    return render(request, "board/tracker.html", context)


@require_safe
@never_cache
def special_form(request: HttpRequest, code: str, special: Special) -> HttpResponse:
    if special not in SPECIAL_CARDS:
        raise Http404
    snapshot, view = _own_view(request, code)
    context = special_form_context(view, seat_names(snapshot.table), special)
    return render(request, "board/special.html", context | {"decision": snapshot.decision})


def _own_view(request: HttpRequest, code: str) -> tuple[Snapshot, SeatView]:
    snapshot = find_table(request, code)
    seat = require_seat(snapshot.table, admit(request.user, snapshot).user_id)
    return snapshot, view_for(require_playing(snapshot), seat.position)
