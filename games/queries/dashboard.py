"""What a moderator sees first."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Count, Q, QuerySet

from accounts import second_factor
from accounts.models import Appeal, User
from games.models import Report, Table
from games.queries.reports import reports_for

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
