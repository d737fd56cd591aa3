"""What may be reported, who may read it, and the figures on the admin's front page."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Count, F, Q, QuerySet

from accounts import second_factor
from accounts.models import Appeal, User
from games.models import ChatMessage, Match, Report, Table


def reportable_message(reader: User, message_id: int) -> ChatMessage | None:
    """Ids can be counted through, so a reader finds only what they could read at their table."""
    seated = Q(table__seats__user=reader)
    removed = Q(table__removed=reader) & (
        Q(table__status=Table.Status.LOBBY) | Q(table__spectators=True)
    )
    played_then = Q(
        table__matches__players__user=reader, table__matches__ended_at__gte=F("sent_at")
    )
    messages = ChatMessage.objects.filter(
        seated | removed | played_then, pk=message_id, hidden=False
    )
    return messages.select_related("author", "table").first()


def match_to_report(reader: User, accused: User, slug: str) -> Match | None:
    """The accused's match with that slug or, with none given, the last that the two shared."""
    theirs = Match.objects.filter(players__user=accused)
    if slug:
        return theirs.filter(slug=slug).first() if slug.isalnum() else None
    return theirs.filter(players__user=reader).order_by("pk").last()


def reports_for(moderator: User) -> QuerySet[Report]:
    """Only operators read reports about staff, who must not learn who reported them."""
    reports = Report.objects.select_related("accused").annotate(voices=Count("complaints"))
    if moderator.is_superuser:
        return reports
    return reports.filter(accused__is_staff=False, accused__is_superuser=False)


ROWS = 10


@dataclass(frozen=True)
class Top:
    """The first rows of a list, and its whole length."""

    rows: list[Any]
    count: int


def dashboard(moderator: User) -> dict[str, Any]:
    reports = reports_for(moderator).filter(status=Report.Status.OPEN)
    appeals = Appeal.objects.waiting().select_related("sanction__user")
    tables = Table.objects.filter(status__in=(Table.Status.LOBBY, Table.Status.PLAYING))
    here = Count("seats", filter=Q(seats__online=True))
    return {
        "reports": _top(reports.order_by("-voices", "pk")),
        "appeals": _top(appeals.order_by("pk")),
        "tables": _top(tables.select_related("host").annotate(here=here).order_by("-active_at")),
        "accounts": _top(User.objects.filter(is_guest=False).order_by("-date_joined")),
        "has_second_factor": second_factor.is_on(moderator),
    }


def _top(rows: QuerySet[Any]) -> Top:
    return Top(list(rows[:ROWS]), rows.count())
