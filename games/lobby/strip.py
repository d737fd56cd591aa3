"""Telling someone who has wandered off from a lobby that they have company there."""

from collections.abc import Collection

from django.db.models import OuterRef, Subquery
from django.urls import reverse

from accounts.prepared import Query, prepared
from games.models import Seat, Table
from games.models.tables import SLOW_CLOCKS
from games.personal.strips import Strip, strip_source


@strip_source
def company_strips(user_ids: Collection[int]) -> dict[int, Strip]:
    return {
        user_id: Strip("lobby/strip.html", (code, name), leads_to=reverse("table", args=[code]))
        for user_id, code, name in _company(set(user_ids))
        if name
    }


@prepared
def _company(user_ids: set[int]) -> Query:
    """A slow table starts without them."""
    seats = Seat.objects.filter(table__status=Table.Status.LOBBY, online=False, user__in=user_ids)
    seats = seats.exclude(table__clock__gte=SLOW_CLOCKS.start).order_by("pk")
    waiting = Seat.objects.filter(table=OuterRef("table"), online=True).values("user__name")
    return seats.values_list("user", "table__code", Subquery(waiting[:1]))
