"""Tells the other processes whose pages this one holds."""

import math
import secrets
import time

from games.live.hub import hub
from games.models import Recipient
from games.notifications.here import LEASE, Here, record
from games.notifications.notices import close_seen
from games.personal.topic import LONGEST_PATH, PERSONAL
from games.runtime import database

# A user's id, the path that they look at, and its language.
Look = tuple[int, str, str]


class Attendant:
    def __init__(self) -> None:
        self._process = secrets.token_hex(8)
        self._recorded = Here()
        self._recorded_at = -math.inf
        self._looks: set[Look] = set()

    async def note_who_is_here(self) -> None:
        """It writes if anyone has come, gone or looked away, and before the lease is half over."""
        looks = {
            (each.viewer.user_id, each.argument[:LONGEST_PATH], each.viewer.language)
            for each in PERSONAL.subscriptions
            if each.is_looking and each.viewer.user_id and each.argument.isprintable()
        }
        logins = [page.login for page in hub.pages]
        users = {login.user_id: frozenset[str]() for login in logins if login}
        for user_id, path, _language in looks:
            users[user_id] = users.get(user_id, frozenset()) | {path}
        here, now = Here(users, logins.count(None)), time.monotonic()
        is_ageing = here.count and now - self._recorded_at > LEASE.total_seconds() / 2
        if here != self._recorded or is_ageing:
            await database.write(record, self._process, here)
            self._recorded, self._recorded_at = here, now
        if new := looks - self._looks:
            await database.write(_note_arrivals, new)
        self._looks = looks


def _note_arrivals(looks: set[Look]) -> None:
    close_seen({(user_id, path) for user_id, path, _language in looks})
    languages = {user_id: language for user_id, _path, language in looks}
    recipients = Recipient.objects.filter(user__in=languages)
    for user_id, language in recipients.values_list("user", "language"):
        if language != languages[user_id]:
            Recipient.objects.filter(user=user_id).update(language=languages[user_id])
