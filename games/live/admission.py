"""Who opens a socket, and whether they may. After a restart every page asks at once."""

import threading
import time
from collections import Counter
from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.errors import TooFast
from accounts.throttle import network_of, refusals
from games.live.logins import user_of_session

SECONDS = 60
PER_USER = 120
PER_ADDRESS = 10_000
CROWD = 5

# The sockets that wait to be let in at a table.
waiting_at_tables: set[object] = set()


def is_crowded() -> bool:
    return len(waiting_at_tables) >= CROWD


class SocketLimit:
    """Counted in memory. In the database, each count would compete with the moves."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._counts: Counter[int | str] = Counter()
        self._resets_at = 0.0

    def spend(self, user_id: int | None, address: str) -> None:
        allowances: dict[int | str, int] = {user_id: PER_USER} if user_id else {}
        allowances[network_of(address)] = PER_ADDRESS
        with self._lock:
            if (now := time.monotonic()) >= self._resets_at:
                self._counts, self._resets_at = Counter(), now + SECONDS
            for key, allowance in allowances.items():
                if self._counts[key] >= allowance * settings.THROTTLE_SCALE:
                    refusals.note("socket", "user" if key == user_id else "address")
                    raise TooFast(_("Your browser is connecting too often."), SECONDS)
            self._counts.update(allowances.keys())


_limit = SocketLimit()


def request_of(scope: Any) -> HttpRequest:
    """A socket's opening as a request, so that it meets the same checks."""
    request = HttpRequest()
    request.COOKIES = scope["cookies"]
    request.META["REMOTE_ADDR"] = address = scope["client"][0] if scope.get("client") else ""
    request.user = user_of_session(request.COOKIES.get(settings.SESSION_COOKIE_NAME))
    _limit.spend(request.user.pk, address)
    return request
