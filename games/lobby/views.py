"""What people do at a table before its match."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from accounts.errors import Refusal
from accounts.guests import named_user
from accounts.htmx import HtmxRequest
from accounts.models import User
from accounts.throttle import MINUTE, Limit
from accounts.views.helpers import qr_picture
from games.live.access import admit, find_table
from games.live.responses import table_verb
from games.tables import hosting, seating, starting, takeovers
from games.tables.hosting import TABLE_LIMIT
from games.tables.snapshots import Snapshot
from games.tables.values import TableOptions

# Of a refused text, this much is shown again.
LONGEST_ECHO = 100
# Each claim is announced to the players.
CLAIM_LIMIT = Limit(
    "claim", gettext_lazy("Too many requests for a seat."), 10 * MINUTE, 10, per_address=300
)


def new_host(request: HttpRequest, name: str = "") -> User:
    hosting.require_capacity()
    host = named_user(request, name)
    TABLE_LIMIT.spend(request)
    return host


def refuse_guest_if_rated(request: HttpRequest, options: TableOptions) -> None:
    """Say no before a newcomer is made a guest for nothing."""
    if options.rated and not isinstance(request.user, User):
        hosting.require_may_sit(User(is_guest=True), options)


@require_POST
@never_cache
def sit_down(request: HtmxRequest, code: str) -> HttpResponse:
    table = find_table(request, code).table
    name = request.POST.get("name", "")
    if not isinstance(request.user, User):
        seating.require_free_seat(table)
        refuse_guest_if_rated(request, table.options)
        if not name.strip():
            raise Refusal(_("Enter a name."))
    seating.join(table.code, named_user(request, name))
    # A new guest has a new session, with which the page's socket has to connect again.
    return HttpResponseClientRefresh() if request.htmx else redirect("table", table.code)


@require_POST
@never_cache
def claim_seat(request: HtmxRequest, code: str) -> HttpResponse:
    snapshot = find_table(request, code)
    admit(request.user, snapshot)
    code, name = snapshot.table.code, request.POST.get("name", "")
    seat_ids = {str(seat.id): seat.id for seat in snapshot.table.seats}
    seat_id = seat_ids.get(request.POST.get("seat", ""), 0)
    if not isinstance(request.user, User):
        takeovers.require_on_offer(snapshot.table, seat_id)
        if not name.strip():
            raise Refusal(_("Enter a name."))
    user = named_user(request, name)
    CLAIM_LIMIT.spend(request)
    takeovers.claim(code, user, seat_id)
    return HttpResponseClientRefresh() if request.htmx else redirect("table", code)


@table_verb
def withdraw_claim(request: HttpRequest, user: User, code: str) -> Snapshot:
    return takeovers.withdraw(code, user.pk)


@table_verb
def add_bots(request: HttpRequest, user: User, code: str) -> Snapshot:
    level = request.POST.get("level", "")
    return seating.add_bots(code, user.pk, level, fill="fill" in request.POST)


@table_verb
def set_bot_level(request: HttpRequest, user: User, code: str, seat_id: int) -> Snapshot:
    return seating.set_bot_level(code, user.pk, seat_id, request.POST.get("level", ""))


@table_verb
def remove_seat(request: HttpRequest, user: User, code: str, seat_id: int) -> Snapshot:
    return seating.remove_seat(code, user.pk, seat_id)


@table_verb
def readmit(request: HttpRequest, user: User, code: str, user_id: int) -> Snapshot:
    return seating.readmit(code, user.pk, user_id)


@table_verb
def set_locked(request: HttpRequest, user: User, code: str, is_locked: bool) -> Snapshot:
    return hosting.set_locked(code, user.pk, is_locked)


@table_verb
def start(request: HttpRequest, user: User, code: str) -> Snapshot:
    return starting.start_match(code, user.pk)


@table_verb
def agree(request: HttpRequest, user: User, code: str) -> Snapshot:
    return starting.agree(code, user.pk)


@require_safe
@cache_control(private=True, max_age=600)
def qr_code(request: HttpRequest, code: str) -> HttpResponse:
    return qr_picture(request, reverse("table", args=[find_table(request, code).table.code]))
