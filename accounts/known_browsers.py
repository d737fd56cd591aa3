"""Browsers in which an account has logged in. Other people's wrong guesses do not lock them out."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare, salted_hmac

from accounts.models import User

COOKIE = "known"
SECONDS_KEPT = 365 * 24 * 60 * 60
# A school's computer has many users.
MOST_ACCOUNTS = 20
_MARK_LENGTH = 24


def remember(request: HttpRequest, response: HttpResponse, user: User) -> HttpResponse:
    marks = dict.fromkeys([_mark(user), *_marks(request)])
    response.set_cookie(
        COOKIE,
        ".".join(list(marks)[:MOST_ACCOUNTS]),
        max_age=SECONDS_KEPT,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response


def knows(request: HttpRequest, user: User) -> bool:
    own = _mark(user)
    return request.user == user or any(constant_time_compare(own, mark) for mark in _marks(request))


def _marks(request: HttpRequest) -> list[str]:
    marks = request.COOKIES.get(COOKIE, "").split(".")
    return [mark for mark in marks if len(mark) == _MARK_LENGTH and mark.isalnum()]


def _mark(user: User) -> str:
    """It names nobody to the browser's next user, and lapses with the password."""
    digest = salted_hmac(__name__, f"{user.pk}:{user.password}", algorithm="sha256")
    return digest.hexdigest()[:_MARK_LENGTH]
