"""Opening a table by its code: guesses are bounded, and other people's typos shut nobody out."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext_lazy

from accounts.throttle import DAY, MINUTE, Limit
from games.tables.values import TableInfo

CODE_GUESS_LIMIT = Limit(
    "code_guess",
    gettext_lazy("Too many wrong table codes."),
    10 * MINUTE,
    per_user=15,
    per_address=60,
    daily_reserve=3000,
)
COOKIE = "tables"
MOST_TABLES = 10
SECONDS_KEPT = 30 * DAY
_MARK_LENGTH = 16


def is_no_guess(request: HttpRequest, table: TableInfo) -> bool:
    """Whether the visitor is known to have the code, so that an answer tells them nothing."""
    if table.options.listed or table.seat_of(request.user.pk):
        return True
    own = _mark(table)
    return any(constant_time_compare(own, mark) for mark in _marks(request))


def remember_table(request: HttpRequest, response: HttpResponse, table: TableInfo) -> HttpResponse:
    """In a cookie, so that a big screen or a spectator costs the database nothing."""
    marks = dict.fromkeys([_mark(table), *_marks(request)])
    response.set_cookie(
        COOKIE,
        ".".join(list(marks)[:MOST_TABLES]),
        max_age=SECONDS_KEPT,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response


def _marks(request: HttpRequest) -> list[str]:
    marks = request.COOKIES.get(COOKIE, "").split(".")[:MOST_TABLES]
    return [mark for mark in marks if len(mark) == _MARK_LENGTH and mark.isalnum()]


def _mark(table: TableInfo) -> str:
    """It gives the code away to nobody, and cannot be made for a guess."""
    return salted_hmac(__name__, table.code, algorithm="sha256").hexdigest()[:_MARK_LENGTH]
