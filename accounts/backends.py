from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.http import HttpRequest

from accounts import throttle
from accounts.folding import fold
from accounts.models import User


class ThrottledBackend(ModelBackend):
    """Every check of a password, on whichever page, counts towards the log-in limit."""

    def authenticate(
        self,
        request: HttpRequest | None,
        username: str | None = None,
        password: str | None = None,
        **kwargs: Any,
    ) -> User | None:
        if request is None or username is None:
            return super().authenticate(request, username, password, **kwargs)
        # Counted before the check and given back after it, so that parallel guesses gain nothing.
        throttle.spend("login", request, fold(username))
        user = super().authenticate(request, username, password, **kwargs)
        if user:
            throttle.refund("login", request, fold(username))
        return user
