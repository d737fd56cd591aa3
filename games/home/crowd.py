"""How many are here, playing and waiting."""

from functools import lru_cache
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import mark_safe
from django.utils.translation import get_language

from accounts.prepared import Query, prepared
from games.live.topics import Drawing
from games.matchmaking.queries import waiting_counts
from games.models import Seat, Table
from games.notifications.here import who_is_here


class Crowd(NamedTuple):
    here: int
    playing: int
    waiting: int
    waiting_rated: int


def count_crowd() -> Crowd:
    """Whoever reads it is here, even before their socket is."""
    waiting: dict[bool, int] = dict(waiting_counts())
    playing = len(_players())
    here = max(1, who_is_here().count, playing, sum(waiting.values()))
    return Crowd(here, playing, waiting.get(False, 0), waiting.get(True, 0))


def draw_crowd(crowd: Crowd | None) -> Drawing:
    """None is for a visitor from whom a closed site hides its people."""
    return _draw(crowd, get_language())


@lru_cache(maxsize=16)
def _draw(crowd: Crowd | None, _language: str) -> Drawing:
    return Drawing(mark_safe(render_to_string("home/crowd.html", {"crowd": crowd}).strip()))


@prepared
def _players() -> Query:
    seats = Seat.objects.filter(online=True, covered=False, table__status=Table.Status.PLAYING)
    return seats.order_by().values_list("user").distinct()
