"""The topic `me:PATH`, which every page of a known user follows."""

import time
from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from functools import cache, lru_cache
from typing import Any, NamedTuple

from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language

from accounts.prepared import Query, prepared
from games.live.topics import Drawing, Subscription, Topic, register
from games.models import Notice
from games.models.tables import SLOW_CLOCKS
from games.notifications.notices import open_notices
from games.notifications.wording import words_of
from games.personal.awaiting import Game, games_awaiting, running_tables
from games.personal.strips import SOURCES, Strip

LONGEST_PATH = 100
MOST_NOTICES = 20
# People are waiting at such a notice's table, unless it is slow, so the bell is not enough.
CALLS = (Notice.Kind.READY, Notice.Kind.ROUND)


class Call(NamedTuple):
    notice_id: int
    path: str
    round: int | None


class Summary(NamedTuple):
    """All that a drawing depends on, but for the language."""

    page: str
    games: tuple[Game, ...] = ()
    notices: tuple[tuple[int, str | None], ...] = ()  # each id, and its sender's name
    strips: tuple[Strip, ...] = ()


def summaries(pages: Sequence[tuple[int, str]]) -> list[Summary]:
    """For each user's id and page: in two queries, and one for each source of strips."""
    user_ids = {user_id for user_id, _page in pages}
    tables = running_tables(user_ids)
    rows, notices, calls = _listed(timezone.now(), user_ids), defaultdict(list), {}
    for user_id, pk, sender, path, kind, table_id, clock, details in sorted(rows):
        is_start, is_slow = kind in CALLS and table_id, (clock or 0) >= SLOW_CLOCKS.start
        notices[user_id].append((pk, sender, path, is_start and is_slow))
        if is_start and not is_slow:
            call = Call(pk, path, details.get("round"))
            is_urgent = bool(clock or call.round)
            calls[user_id] = Strip("personal/call.html", call, is_urgent, path, notice_id=pk)
    strips = [calls, *(source(user_ids) for source in SOURCES)]
    concerned = set(tables).union(notices, *strips)

    def summary(user_id: int, page: str) -> Summary:
        games = games_awaiting(user_id, tables.get(user_id, []), page)
        # That a slow game has started is old news beside "your move" in it.
        awaiting = {game.path for game in games}
        elsewhere = [
            (pk, sender)
            for pk, sender, path, is_slow_start in notices[user_id]
            if path != page and not (is_slow_start and path in awaiting)
        ]
        own = [each[user_id] for each in strips if user_id in each]
        own.sort(key=lambda strip: not strip.is_urgent)
        return Summary(
            page,
            games,
            tuple(sorted(elsewhere, reverse=True)[:MOST_NOTICES]),
            tuple(strip for strip in own if not page or strip.leads_to != page),
        )

    empty = cache(Summary)
    return [summary(pk, page) if pk in concerned else empty(page) for pk, page in pages]


@prepared
def _listed(now: datetime, user_ids: set[int]) -> Query:
    """A move is shown as its game."""
    notices = open_notices(now).filter(user__in=user_ids).exclude(kind=Notice.Kind.MOVE)
    return notices.values_list(
        "user", "pk", "sender__name", "path", "kind", "table", "table__clock", "details"
    )


def draw(summary: Summary) -> Drawing:
    if summary.notices or summary.games:
        return _draw(summary)
    return _draw_shared(summary, get_language(), int(time.time()) if summary.strips else 0)


@lru_cache(maxsize=256)
def _draw_shared(summary: Summary, _language: str, _second: int) -> Drawing:
    """A crowd that waits shares one drawing, but only for a second: a strip may count down."""
    return _draw(summary)


def _draw(summary: Summary) -> Drawing:
    notices = Notice.objects.select_related("sender").in_bulk(dict(summary.notices))
    unlisted = sorted(notices.keys() - {strip.notice_id for strip in summary.strips}, reverse=True)
    worded = [(notices[pk], words_of(notices[pk])) for pk in unlisted]
    context = summary._asdict() | {"notices": worded, "notice_count": len(notices)}
    return Drawing(render_to_string("personal/personal.html", context).strip())


def html_for(user_id: int, page: str) -> SafeString:
    return mark_safe(draw(summaries([(user_id, page[:LONGEST_PATH])])[0]).html)


def context(request: HttpRequest) -> dict[str, Any]:
    """A template calls these, so a fragment without the header costs no query."""
    return {
        "personal": lambda: html_for(request.user.pk or 0, request.path),
        "login_mark": lambda: salted_hmac(__name__, request.session.session_key or "").hexdigest(),
    }


class Personal(Topic):
    def stamps(self, subscriptions: Sequence[Subscription]) -> Sequence[object]:
        return summaries(
            [(each.viewer.user_id or 0, each.argument[:LONGEST_PATH]) for each in subscriptions]
        )

    def draw(self, subscription: Subscription, stamp: Any) -> Drawing:
        return draw(stamp)


PERSONAL = Personal()
register("me", PERSONAL)
