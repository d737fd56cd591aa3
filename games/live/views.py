"""A table over HTTP: its page, its big screen, its frame, and what a player does there."""

import logging
import time

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from accounts.errors import Refusal
from accounts.htmx import HtmxRequest, go_to
from accounts.models import User
from accounts.standing import require_may_play
from accounts.throttle import Limit
from games.board.frames import render_once
from games.live.access import admit, find_table
from games.live.admission import is_crowded
from games.live.logins import user_of_session
from games.live.messages import parse_decision, parse_move
from games.live.responses import frame_response, table_verb
from games.models.chat import MESSAGE_LENGTH, PHRASES
from games.tables import cover, hosting, seating, starting
from games.tables.chat import say
from games.tables.codes import remember_table
from games.tables.moves import set_cheapest_row, submit_move
from games.tables.presence import show_up
from games.tables.snapshots import Snapshot

CHAT_LIMIT = Limit(
    "chat", gettext_lazy("You are sending messages too quickly."), 30, 10, per_address=2500
)

logger = logging.getLogger("nimmt.live")

SECONDS_BETWEEN_WARNINGS = 600
SECONDS_BETWEEN_SCREEN_TRIES = 5


class PollingWarning:
    """Tells the operator, now and then, that pages reach the site but their sockets do not."""

    def __init__(self) -> None:
        self._quiet_until = 0.0

    def give(self) -> None:
        if time.monotonic() >= self._quiet_until:
            self._quiet_until = time.monotonic() + SECONDS_BETWEEN_WARNINGS
            logger.warning(
                "A table's page is polling because its WebSocket never opens, though plain "
                "requests arrive. A proxy in front of the site must pass on the Upgrade, "
                "Connection and Host headers for /t/CODE/socket/: see docs/hosting.md. "
                "If it does, the visitor's own network blocks WebSockets."
            )


polling_warning = PollingWarning()


@require_safe
@never_cache
@ensure_csrf_cookie
def table_page(request: HttpRequest, code: str, screen: bool = False) -> HttpResponse:
    snapshot = find_table(request, code)
    if code != snapshot.table.code:
        return redirect("table_screen" if screen else "table", snapshot.table.code)
    viewer = admit(request.user, snapshot, screen=screen)
    if not screen:
        snapshot = show_up(snapshot, viewer.user_id)
    context = {
        "table": snapshot.table,
        "rendered": render_once(snapshot, viewer),
        "screen": screen,
        "phrases": PHRASES,
        "message_length": MESSAGE_LENGTH,
    }
    return remember_table(request, render(request, "live/page.html", context), snapshot.table)


@never_cache
def big_screen(request: HttpRequest, code: str) -> HttpResponse:
    """Nobody is at a TV to press reload, so it asks again after a "no" that can pass."""
    try:
        return table_page(request, code, screen=True)
    except Refusal as refusal:
        if refusal.status == 404:
            raise
        response = render(
            request, "live/screen_refused.html", {"refusal": refusal}, status=refusal.status
        )
        response["Refresh"] = SECONDS_BETWEEN_SCREEN_TRIES
        return response


@require_safe
@never_cache
def table_frame(request: HttpRequest, code: str) -> HttpResponse:
    is_blocked = request.GET.get("socket") == "blocked"
    if is_crowded() and not is_blocked:
        # The socket will bring the frame. An error would make release 1.0's script put it off.
        return HttpResponse(status=204)
    request.user = user_of_session(request.session.session_key)
    snapshot = find_table(request, code)
    screen = "screen" in request.GET
    # Release 1.0's script says "failed" instead, and says it after every restart too.
    if is_blocked:
        polling_warning.give()
    viewer = admit(request.user, snapshot, screen=screen)
    if not screen:
        snapshot = show_up(snapshot, viewer.user_id)
    if request.GET.get("version") == str(snapshot.table.version):
        return HttpResponse(status=204)
    return frame_response(request, snapshot, viewer)


@table_verb
def move(request: HtmxRequest, user: User, code: str) -> Snapshot | HttpResponse:
    after = submit_move(code, user.pk, parse_decision(request.POST), parse_move(request.POST))
    return HttpResponse(status=204) if request.htmx and is_crowded() else after


@table_verb
def cheapest_row(request: HttpRequest, user: User, code: str) -> Snapshot:
    require_may_play(user)
    return set_cheapest_row(code, user.pk, request.POST.get("wanted") == "yes")


@table_verb
def chat(request: HttpRequest, user: User, code: str) -> Snapshot:
    CHAT_LIMIT.spend(request)
    return say(code, user, text=request.POST.get("text", ""), phrase=request.POST.get("phrase", ""))


@table_verb
def leave(request: HtmxRequest, user: User, code: str) -> HttpResponse:
    return go_to(request, seating.leave(code, user.pk).table.home or reverse("home"))


@table_verb
def take_seat_back(request: HttpRequest, user: User, code: str) -> Snapshot:
    return cover.take_seat_back(code, user)


@table_verb
def hand_to_bot(request: HttpRequest, user: User, code: str, seat_id: int) -> Snapshot:
    return cover.hand_to_bot(code, user.pk, seat_id)


@table_verb
def pause(request: HttpRequest, user: User, code: str, paused: bool) -> Snapshot:
    return hosting.set_paused(code, user.pk, paused)


@table_verb
def rematch(request: HttpRequest, user: User, code: str) -> Snapshot:
    return starting.rematch(code, user.pk)


@table_verb
def reopen_lobby(request: HttpRequest, user: User, code: str) -> Snapshot:
    return starting.reopen_lobby(code, user.pk)
