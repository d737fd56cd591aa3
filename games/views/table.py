"""Looking at a table: its page, its big screen, and the frame for a page that polls."""

import logging
import time

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from accounts.errors import Refusal
from games.actions.presence import show_up
from games.live.access import admit, find_table
from games.models.chat import MESSAGE_LENGTH, PHRASES
from games.presenters.frames import paint_once
from games.views.frames import frame_response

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
        "picture": paint_once(snapshot, viewer),
        "screen": screen,
        "phrases": PHRASES,
        "message_length": MESSAGE_LENGTH,
    }
    return render(request, "table/page.html", context)


@never_cache
def big_screen(request: HttpRequest, code: str) -> HttpResponse:
    """Nobody is at a TV to press reload, so it asks again after a "no" that can pass."""
    try:
        return table_page(request, code, screen=True)
    except Refusal as refusal:
        if refusal.status == 404:
            raise
        response = render(
            request, "table/screen_refused.html", {"refusal": refusal}, status=refusal.status
        )
        response["Refresh"] = SECONDS_BETWEEN_SCREEN_TRIES
        return response


@require_safe
@never_cache
def table_frame(request: HttpRequest, code: str) -> HttpResponse:
    snapshot = find_table(request, code)
    screen = "screen" in request.GET
    if request.GET.get("socket") == "failed":
        polling_warning.give()
    viewer = admit(request.user, snapshot, screen=screen)
    if not screen:
        snapshot = show_up(snapshot, viewer.user_id)
    if request.GET.get("version") == str(snapshot.table.version):
        return HttpResponse(status=204)
    return frame_response(request, snapshot, viewer)
