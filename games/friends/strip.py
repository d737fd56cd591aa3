"""The latest invitation, on every page. Earlier ones are behind the bell."""

from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple

from django.utils import timezone

from accounts.prepared import Query, prepared
from games.models import Notice
from games.notifications.notices import open_notices
from games.personal.strips import Strip, strip_source


class Invited(NamedTuple):
    notice_id: int
    sender: str


@strip_source
def invitation_strips(user_ids: Collection[int]) -> dict[int, Strip]:
    rows = _open(timezone.now(), set(user_ids))
    return {
        user_id: Strip("friends/strip.html", Invited(pk, sender), leads_to=path, notice_id=pk)
        for user_id, pk, sender, path in sorted(rows)
    }


@prepared
def _open(now: datetime, user_ids: set[int]) -> Query:
    invitations = open_notices(now).filter(kind=Notice.Kind.INVITATION, user__in=user_ids)
    return invitations.values_list("user", "pk", "sender__name", "path")
