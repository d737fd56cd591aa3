"""The log-in with which a socket was opened, which may end while the socket stays open."""

from collections.abc import Collection
from typing import NamedTuple

from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts.models import Sanction, User


class Login(NamedTuple):
    user_id: int
    session_key: str
    password_hash: str


def ended_logins(logins: Collection[Login]) -> set[Login]:
    """Those logged out, banned, deleted or with a new password, in two queries for them all."""
    sessions = Session.objects.filter(
        pk__in=[login.session_key for login in logins], expire_date__gt=timezone.now()
    )
    bans = Sanction.objects.in_force().filter(kind=Sanction.Kind.BAN)
    users = User.objects.filter(pk__in=[login.user_id for login in logins], is_active=True)
    keys = set(sessions.values_list("pk", flat=True))
    hashes = dict(users.exclude(sanctions__in=bans).values_list("pk", "password"))
    return {
        login
        for login in logins
        if login.session_key not in keys or hashes.get(login.user_id) != login.password_hash
    }
