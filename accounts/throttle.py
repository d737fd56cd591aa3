"""Rate limits, counted in the database so that they hold across processes.

A limit for one person is tight. A limit for one address is wide enough for a school behind it.
Count outside any transaction that a refusal rolls back, or the count is undone with it.
"""

import ipaddress
import logging
import math
import threading
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple

from django.conf import settings
from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from accounts import counting
from accounts.errors import TooFast
from accounts.models import Counter, User

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
MANY_REFUSALS = 20

logger = logging.getLogger(__name__)


class Allowance(NamedTuple):
    key: str
    uses: int
    seconds: int


@dataclass(frozen=True)
class Limit:
    """How many of a thing fit into `seconds`. Zero means that it is not counted that way."""

    name: str  # Part of its counters' keys, and its row in docs/security.md.
    complaint: Promise
    seconds: int
    per_user: int = 0  # Or for a browser that is not logged in.
    per_address: int = 0
    # `per_address` holds only once an address has used this many in its day. So a school can
    # arrive all at once, and a program gains little by going on all day.
    daily_reserve: int = 0
    # For guesses at one account's secret: from one address, and from everywhere.
    per_target_and_address: int = 0
    per_target: int = 0

    def spend(self, who: HttpRequest | User, target: str = "") -> None:
        """Count one use, or refuse. `target` names the account at which a guess is aimed."""
        allowances = self._allowances(who, target)
        # A refusal is rolled back: one pupil must not use up the whole school's allowance.
        with transaction.atomic():
            self._check(allowances, _add(allowances, 1))

    def require_room(self, who: HttpRequest | User, target: str = "") -> None:
        """Refuse if the limit is used up, without counting."""
        if allowances := self._allowances(who, target):
            counts = counting.read([each.key for each in allowances.values()])
            self._check(allowances, {key: count + 1 for key, count in counts.items()})

    def refund(self, who: HttpRequest | User, target: str = "") -> None:
        """Give back a use that turned out to be honest."""
        _add(self._allowances(who, target), -1)

    def _check(self, allowances: dict[str, Allowance], counts: dict[str, int]) -> None:
        past = [scope for scope, each in allowances.items() if counts.get(each.key, 0) > each.uses]
        has_reserve = "reserve" in allowances and "reserve" not in past
        for scope in past:
            if scope != "reserve" and not (scope == "address" and has_reserve):
                refusals.note(self.name, scope)
                raise _too_fast(self, counting.seconds_left(allowances[scope].key))

    def _allowances(self, who: HttpRequest | User, target: str) -> dict[str, Allowance]:
        """The counters that apply, by scope. Their fixed order keeps two spends from deadlock."""
        person: int | str | None
        if isinstance(who, HttpRequest):
            person = who.user.pk or who.COOKIES.get(settings.CSRF_COOKIE_NAME)
            address = network_of(who.META.get("REMOTE_ADDR", ""))
        else:
            person, address = who.pk, ""
        scopes = [
            ("user", person, self.per_user),
            ("pair", target and address and (target, address), self.per_target_and_address),
            ("target", target, self.per_target),
            ("address", address, self.per_address),
            ("reserve", address, self.daily_reserve),
        ]
        return {
            scope: Allowance(
                self._key(scope, value),
                math.ceil(uses * settings.THROTTLE_SCALE),
                DAY if scope == "reserve" else self.seconds,
            )
            for scope, value, uses in scopes
            if value and uses
        }

    def _key(self, scope: str, value: object) -> str:
        """Keyed and hashed, so that the table holds no address and no mistyped password."""
        counted = ascii((self.name, scope, value))
        return salted_hmac(__name__, counted, algorithm="sha256").hexdigest()


class RefusalLog:
    """Tells the operator when a limit refuses many: one line for each in ten minutes at most."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._tallies: dict[tuple[str, bool], tuple[datetime, int]] = {}

    def note(self, name: str, scope: str) -> None:
        now, shared = timezone.now(), scope == "address"
        with self._lock:
            ends, count = self._tallies.get((name, shared), (now, 0))
            if ends <= now:
                ends, count = now + timedelta(minutes=10), 0
            self._tallies[name, shared] = ends, count + 1
        if count + 1 == MANY_REFUSALS:
            cause = (
                "A whole address is past it. For a larger crowd, raise NIMMT_THROTTLE_SCALE; "
                "behind a proxy, check NIMMT_TRUSTED_PROXIES."
                if shared
                else "Single visitors or accounts are past it, and others are not affected."
            )
            words = "The rate limit '%s' has refused %d requests within ten minutes. %s"
            logger.warning(words, name, MANY_REFUSALS, cause)


refusals = RefusalLog()

LOGIN = Limit(
    "login",
    _("Too many failed attempts to log in."),
    10 * MINUTE,
    per_user=30,
    per_address=150,
    daily_reserve=3000,
    per_target_and_address=10,
    per_target=50,
)
KNOWN_LOGIN = Limit(
    "known_login", _("Too many failed attempts to log in."), 10 * MINUTE, per_target=10
)
RECOVERY = Limit(
    "recovery",
    _("Too many wrong recovery codes."),
    10 * MINUTE,
    per_user=30,
    per_address=150,
    daily_reserve=1000,
    per_target_and_address=10,
)
SIGNUP = Limit(
    "signup",
    _("Too many sign-ups from your network."),
    10 * MINUTE,
    per_address=60,
    daily_reserve=1500,
)
GUEST = Limit(
    "guest",
    _("Too many new guests from your network."),
    10 * MINUTE,
    per_address=120,
    daily_reserve=3000,
)
MAIL = Limit(
    "mail",
    _("Too many requests for a password link."),
    HOUR,
    per_user=10,
    per_address=40,
    daily_reserve=600,
    per_target=3,
)
MAIL_FAILURE = Limit(
    "mail_failure", _("Too many requests for a password link."), 10 * MINUTE, per_address=60
)
BLOCK = Limit("block", _("Too many blocks."), HOUR, 20, per_address=200, daily_reserve=1000)
RENAME = Limit("rename", _("Too many changes of name."), HOUR, 5)


def forget_old_counts() -> None:
    Counter.objects.filter(resets_at__lt=timezone.now() - timedelta(seconds=HOUR)).delete()


def _add(allowances: dict[str, Allowance], step: int) -> dict[str, int]:
    windows = {each.key: each.seconds for each in allowances.values()}
    return counting.add(windows, step) if windows else {}


def network_of(address: str) -> str:
    """One IPv6 customer holds a whole /64, which therefore counts as one address."""
    try:
        parsed = ipaddress.ip_address(address)
    except ValueError:
        return "unknown"
    if isinstance(parsed, ipaddress.IPv6Address):
        return str(parsed.ipv4_mapped or ipaddress.ip_network((int(parsed), 64), strict=False))
    return str(parsed)


def _too_fast(limit: Limit, seconds_left: float) -> TooFast:
    seconds = max(1, math.ceil(seconds_left))
    if seconds < MINUTE:
        wait = ngettext("Try again in %d second.", "Try again in %d seconds.", seconds) % seconds
    else:
        minutes = math.ceil(seconds / MINUTE)
        wait = ngettext("Try again in %d minute.", "Try again in %d minutes.", minutes) % minutes
    return TooFast(f"{limit.complaint} {wait}", retry_after=seconds)
