"""What the views of a table have in common."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.errors import Refusal
from accounts.htmx import HtmxRequest
from accounts.models import User
from games.board.frames import render_once
from games.board.regions import Viewer
from games.live.access import admit, find_table
from games.tables.snapshots import Snapshot

# The page names the stage that it shows, so that an answer need not replace all of it.
STAGE_HEADER = "X-Stage"
# A page with a working socket gets the change that way, and needs no frame in the answer.
LIVE_HEADER = "X-Live"


def frame_response(
    request: HttpRequest, snapshot: Snapshot, viewer: Viewer | None = None
) -> HttpResponse:
    rendered = render_once(snapshot, viewer or admit(request.user, snapshot))
    return HttpResponse(rendered.frame(request.headers.get(STAGE_HEADER, "")))


def table_verb(view: Callable[..., Snapshot | HttpResponse]) -> Callable[..., HttpResponse]:
    """A POST to a table by someone with an account or a guest's name.

    The view gets the user and the table's code, and may return the changed table for a frame.
    """

    @require_POST
    @never_cache
    @wraps(view)
    def verb(request: HtmxRequest, code: str, **kwargs: Any) -> HttpResponse:
        code = find_table(request, code).table.code
        if not isinstance(request.user, User):
            raise Refusal(_("You have no seat at this table."), status=403)
        outcome = view(request, request.user, code, **kwargs)
        if not isinstance(outcome, Snapshot):
            return outcome
        if LIVE_HEADER in request.headers:
            return HttpResponse(status=204)
        if request.htmx:
            return frame_response(request, outcome)
        return redirect("table", code)

    return verb
