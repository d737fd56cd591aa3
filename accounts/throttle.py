"""Rate limits, counted in the database so that they hold across processes.

A limit for one user is tight. A limit for one address is wide enough for a class behind it.
Count outside any transaction that a refusal rolls back, or the count is undone with it.
"""

import ipaddress
import math
from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.db.models import Case, F, Q, Value, When
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from accounts.errors import TooFast
from accounts.models import Counter, User

MINUTE = 60
HOUR = 60 * MINUTE


@dataclass(frozen=True)
class Limit:
    """How many of a thing fit into `seconds`. Zero means that it is not counted that way."""

    name: str  # Part of its counters' keys, and its row in docs/security.md.
    complaint: Promise
    seconds: int
    per_user: int = 0
    per_address: int = 0
    # For guesses at one account's secret: from one address, and from everywhere.
    per_target_and_address: int = 0
    per_target: int = 0

    def spend(self, who: HttpRequest | User, target: str = "") -> None:
        """Count one use, or refuse. `target` names the account at which a guess is aimed."""
        for key, allowance in self._allowances(who, target).items():
            if not _take(key, allowance, self.seconds):
                fresh = Counter(key, resets_at=timezone.now() + timedelta(seconds=self.seconds))
                Counter.objects.bulk_create([fresh], ignore_conflicts=True)
                if not _take(key, allowance, self.seconds):
                    raise _too_fast(self, Counter.objects.get(key=key))

    def require_room(self, who: HttpRequest | User, target: str = "") -> None:
        """Refuse if the limit is used up, without counting."""
        allowances = self._allowances(who, target)
        for counter in Counter.objects.filter(key__in=allowances, resets_at__gt=timezone.now()):
            if counter.count >= allowances[counter.key]:
                raise _too_fast(self, counter)

    def refund(self, who: HttpRequest | User, target: str = "") -> None:
        """Give back a use that turned out to be honest."""
        keys = self._allowances(who, target)
        Counter.objects.filter(key__in=keys, count__gt=0).update(count=F("count") - 1)

    def _allowances(self, who: HttpRequest | User, target: str) -> dict[str, int]:
        """The counters that apply, narrowest first: one pupil must not use up the whole class's."""
        if isinstance(who, HttpRequest):
            user_id, address = who.user.pk, _network(who.META.get("REMOTE_ADDR", ""))
        else:
            user_id, address = who.pk, ""
        scopes = [
            ("user", user_id, self.per_user),
            ("pair", target and address and (target, address), self.per_target_and_address),
            ("target", target, self.per_target),
            ("address", address, self.per_address),
        ]
        return {
            self._key(scope, value): math.ceil(allowance * settings.THROTTLE_SCALE)
            for scope, value, allowance in scopes
            if value and allowance
        }

    def _key(self, scope: str, value: object) -> str:
        """Keyed and hashed, so that the table holds no address and no mistyped password."""
        counted = ascii((self.name, scope, value))
        return salted_hmac(__name__, counted, algorithm="sha256").hexdigest()


LOGIN = Limit(
    "login",
    _("Too many failed attempts to log in."),
    10 * MINUTE,
    per_address=150,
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
    per_address=150,
    per_target_and_address=10,
)
SIGNUP = Limit("signup", _("Too many sign-ups from your network."), 10 * MINUTE, per_address=60)
GUEST = Limit("guest", _("Too many new guests from your network."), 10 * MINUTE, per_address=120)
MAIL = Limit(
    "mail", _("Too many requests for a password link."), HOUR, per_address=40, per_target=3
)
MAIL_FAILURE = Limit(
    "mail_failure", _("Too many requests for a password link."), 10 * MINUTE, per_address=60
)
BLOCK = Limit("block", _("Too many blocks."), HOUR, 20, per_address=200)
RENAME = Limit("rename", _("Too many changes of name."), HOUR, 5)


def forget_old_counts() -> None:
    Counter.objects.filter(resets_at__lt=timezone.now() - timedelta(seconds=HOUR)).delete()


def _take(key: str, allowance: int, seconds: int) -> bool:
    """One statement, so that two processes cannot both take the last use."""
    now = timezone.now()
    lapsed = Q(resets_at__lte=now)
    has_room = Counter.objects.filter(lapsed | Q(count__lt=allowance), key=key)
    return bool(
        has_room.update(
            count=Case(When(lapsed, then=1), default=F("count") + 1),
            resets_at=Case(
                When(lapsed, then=Value(now + timedelta(seconds=seconds))), default=F("resets_at")
            ),
        )
    )


def _network(address: str) -> str:
    """One IPv6 customer holds a whole /64, which therefore counts as one address."""
    try:
        parsed = ipaddress.ip_address(address)
    except ValueError:
        return "unknown"
    if isinstance(parsed, ipaddress.IPv6Address):
        return str(parsed.ipv4_mapped or ipaddress.ip_network((int(parsed), 64), strict=False))
    return str(parsed)


def _too_fast(limit: Limit, counter: Counter) -> TooFast:
    seconds = max(1, math.ceil((counter.resets_at - timezone.now()).total_seconds()))
    if seconds < MINUTE:
        wait = ngettext("Try again in %d second.", "Try again in %d seconds.", seconds) % seconds
    else:
        minutes = math.ceil(seconds / MINUTE)
        wait = ngettext("Try again in %d minute.", "Try again in %d minutes.", minutes) % minutes
    return TooFast(f"{limit.complaint} {wait}", retry_after=seconds)
