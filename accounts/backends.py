from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.http import HttpRequest

from accounts import known_browsers, throttle
from accounts.folding import fold
from accounts.models import User


class ThrottledBackend(ModelBackend):
    """Every check of a password, on whichever page, counts towards the log-in limit."""

    def user_can_authenticate(self, user: Any) -> bool:
        return super().user_can_authenticate(user) and not user.is_program

    def authenticate(
        self,
        request: HttpRequest | None,
        username: str | None = None,
        password: str | None = None,
        **kwargs: Any,
    ) -> User | None:
        if request is None or username is None:
            return super().authenticate(request, username, password, **kwargs)
        account = User.objects.filter(username=fold(username)).first()
        is_known = account and known_browsers.knows(request, account)
        limit = throttle.KNOWN_LOGIN if is_known else throttle.LOGIN
        # Guesses at an old password say nothing of a new one, which starts with a clean count.
        target = f"{fold(username)}:{account.password if account else ''}"
        # Counted before the check and given back after it, so that parallel guesses gain nothing.
        limit.spend(request, target)
        user = super().authenticate(request, username, password, **kwargs)
        if user:
            limit.refund(request, target)
        return user
