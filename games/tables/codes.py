"""Opening a table by its code: guesses are bounded, and other people's typos shut nobody out."""

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy

from accounts.marks import MarkCookie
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
# In a cookie, so that a big screen or a spectator costs the database nothing.
OPENED = MarkCookie("tables", __name__, mark_length=16, most_marks=10, seconds_kept=30 * DAY)


def is_no_guess(request: HttpRequest, table: TableInfo) -> bool:
    """Whether the visitor is known to have the code, so that an answer tells them nothing."""
    if table.options.listed or table.seat_of(request.user.pk):
        return True
    return OPENED.holds(request, table.code)


def remember_table(request: HttpRequest, response: HttpResponse, table: TableInfo) -> HttpResponse:
    return OPENED.add(request, response, table.code)
