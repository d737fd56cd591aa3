"""The log-in with which a socket was opened, which may end while the socket stays open."""

from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple

from django.conf import settings
from django.contrib.auth import BACKEND_SESSION_KEY, HASH_SESSION_KEY, SESSION_KEY
from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db import DEFAULT_DB_ALIAS
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from accounts.models import Sanction, User
from accounts.prepared import Query, prepared

USER_COLUMNS = [field.attname for field in User._meta.concrete_fields]


class Login(NamedTuple):
    user_id: int
    session_key: str
    password_hash: str


def login_of(request: HttpRequest) -> Login | None:
    if not isinstance(user := request.user, User):
        return None
    return Login(user.pk, request.COOKIES[settings.SESSION_COOKIE_NAME], user.password)


def user_of_session(key: str | None) -> User | AnonymousUser:
    """The checks of Django's `get_user`, in prepared queries and without a write."""
    sessions = _session(key, timezone.now()) if key and key.isalnum() else []
    session = SessionStore().decode(sessions[0][0]) if sessions else {}
    if session.get(BACKEND_SESSION_KEY) in settings.AUTHENTICATION_BACKENDS:
        for row in _active_user(int(session[SESSION_KEY])):
            user = User.from_db(DEFAULT_DB_ALIAS, USER_COLUMNS, row)
            expected = user.get_session_auth_hash()
            if constant_time_compare(session.get(HASH_SESSION_KEY, ""), expected):
                return user
    return AnonymousUser()


@prepared
def _session(key: str, now: datetime) -> Query:
    return Session.objects.filter(pk=key, expire_date__gt=now).values_list("session_data")


@prepared
def _active_user(user_id: int) -> Query:
    return User.objects.filter(pk=user_id, is_active=True).values_list(*USER_COLUMNS)


def ended_logins(logins: Collection[Login]) -> set[Login]:
    """Those logged out, banned, deleted or with a new password, in two queries for them all."""
    sessions = Session.objects.filter(
        pk__in=[login.session_key for login in logins], expire_date__gt=timezone.now()
    )
    bans = Sanction.objects.bans()
    users = User.objects.filter(pk__in=[login.user_id for login in logins], is_active=True)
    keys = set(sessions.values_list("pk", flat=True))
    hashes = dict(users.exclude(sanctions__in=bans).values_list("pk", "password"))
    return {
        login
        for login in logins
        if login.session_key not in keys or hashes.get(login.user_id) != login.password_hash
    }
