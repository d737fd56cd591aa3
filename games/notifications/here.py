"""Who is on the site now. Each web process keeps one row, so a thousand pages are one write."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from django.utils import timezone

from accounts.prepared import Query, prepared
from games.models import Attendance

LEASE = timedelta(seconds=30)


@dataclass(frozen=True)
class Here:
    """`users` have a page open. Each has the paths of those that are in view and in use."""

    users: Mapping[int, frozenset[str]] = field(default_factory=dict)
    strangers: int = 0

    @property
    def count(self) -> int:
        return len(self.users) + self.strangers

    def is_looking(self, user_id: int, path: str = "") -> bool:
        """At this page, or without `path` at any."""
        paths = self.users.get(user_id, frozenset())
        return path in paths if path else bool(paths)


def who_is_here() -> Here:
    """In all processes, as of two seconds ago. It is one query."""
    users: dict[int, frozenset[str]] = {}
    rows = _attendances(timezone.now())
    for own, _strangers in rows:
        for user_id, paths in own:
            users[user_id] = users.get(user_id, frozenset()).union(paths)
    return Here(users, sum(strangers for _own, strangers in rows))


def record(process: str, here: Here) -> None:
    users = [[user_id, sorted(paths)] for user_id, paths in here.users.items()]
    until = timezone.now() + LEASE
    Attendance.objects.bulk_create(
        [Attendance(process=process, until=until, strangers=here.strangers, users=users)],
        update_conflicts=True,
        unique_fields=["process"],
        update_fields=["until", "strangers", "users"],
    )


@prepared
def _attendances(now: datetime) -> Query:
    return Attendance.objects.filter(until__gt=now).values_list("users", "strangers")
