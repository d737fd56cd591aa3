"""Browsers in which an account has logged in. Other people's wrong guesses do not lock them out."""

from django.http import HttpRequest, HttpResponse

from accounts.marks import MarkCookie
from accounts.models import User
from accounts.throttle import DAY

# A school's computer has many users.
KNOWN = MarkCookie("known", __name__, mark_length=24, most_marks=20, seconds_kept=365 * DAY)


def remember(request: HttpRequest, response: HttpResponse, user: User) -> HttpResponse:
    return KNOWN.add(request, response, _login_of(user))


def knows(request: HttpRequest, user: User) -> bool:
    return request.user == user or KNOWN.holds(request, _login_of(user))


def _login_of(user: User) -> str:
    """So that a mark lapses with the password."""
    return f"{user.pk}:{user.password}"
