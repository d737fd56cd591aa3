"""Lists of a player's past matches."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _

from accounts.folding import fold
from games.board.rules_summary import VARIANTS
from games.history.past import PastMatch, ended_matches
from games.models import Match, Player
from games.models.matches import PROGRAM
from games.tables.names import BOT_NAMES

BY_RULES = {
    line.anchor: Q((f"match__rules__{key}", value)) for (key, value), line in VARIANTS.items()
} | {
    "classic": ~Q(match__rules__has_any_keys=sorted({key for key, _value in VARIANTS})),
    "trimmed": Q(match__rules__has_key="deck") & ~Q(match__rules__has_key="dealing"),
    "open-hands": Q(match__rules__has_key="hands"),
    "one-deal": Q(match__rules__deals=1),
    "rated": Q(match__rated=True),
}
BY_RESULT = {
    "won": Q(place=1),
    "lost": Q(place__gt=1),
    "abandoned": Q(abandoned=True) | Q(place=None),
}


@dataclass(frozen=True)
class Filter:
    opponent: str = ""
    rules: str = ""
    result: str = ""
    since: datetime | None = None
    until: datetime | None = None


def history_of(user_id: int, wanted: Filter | None = None) -> QuerySet[Player, int]:
    """The ids of the ended matches that the user sat in, latest first."""
    wanted = wanted or Filter()
    seats = Player.objects.filter(
        BY_RULES.get(wanted.rules, Q()),
        BY_RESULT.get(wanted.result, Q()),
        user=user_id,
        ended_at__isnull=False,
    )
    if wanted.since:
        seats = seats.filter(ended_at__gte=wanted.since)
    if wanted.until:
        seats = seats.filter(ended_at__lte=wanted.until)
    if wanted.opponent:
        seats = seats.filter(_against(wanted.opponent))
    return seats.order_by("-ended_at", "pk").values_list("match", flat=True)


def uploads_of(user_id: int) -> QuerySet[Match, int]:
    return Match.objects.filter(uploader=user_id).order_by("-pk").values_list("pk", flat=True)


def matches_with_ids(ids: Iterable[int], *, with_state: bool = False) -> list[PastMatch]:
    """In the order given, by two queries."""
    ids = list(ids)
    found = (ended_matches() if with_state else ended_matches().defer("state")).in_bulk(ids)
    return [PastMatch(found[pk]) for pk in ids if pk in found]


def in_batches(ids: Sequence[int], size: int = 200) -> Iterator[list[PastMatch]]:
    """For a list of any length: a query takes only so many ids, and memory so many matches."""
    for start in range(0, len(ids), size):
        yield matches_with_ids(ids[start : start + size])


def _against(name: str) -> Q:
    """By the name that the list shows, where namesakes are numbered: “Kim 2”."""
    table = Player.objects.filter(match=OuterRef("match"))
    others = table.exclude(seat=OuterRef("seat"))
    found = Q(Exists(others.filter(_called(name))))
    if bot := re.fullmatch(r"(.+) \((.+)\)", name):  # “Pip (Easy bot)”
        found |= Q(Exists(others.filter(_called(bot[1]), _called(bot[2]))))
    if numbered := re.fullmatch(r"(.+) (10|[1-9])", name):
        namesakes, number = _called(numbered[1]), int(numbered[2])
        enough = table.filter(namesakes).values("match").annotate(count=Count("*"))
        found |= Exists(others.filter(namesakes)) & Exists(enough.filter(count__gte=max(number, 2)))
    return found


def _called(name: str) -> Q:
    key = fold(name)
    levels = [level for level, title in BOT_NAMES.items() if key in (level, fold(str(title)))]
    # Only an account has a folded name, and SQLite ignores case only in ASCII.
    spellings = {name.lower(), name.upper(), name.title()}
    guest = Q(user__name__iexact=name) | Q(user__name__in=spellings)
    deleted = Q(user=None, bot="", name="") if key == fold(_("Deleted player")) else Q()
    given = Q(name__iexact=name) | Q(name__in=spellings)
    bots = Q(bot__in=levels) | (Q(user__owner__isnull=False) if PROGRAM in levels else Q())
    return Q(Q(user__username=key) | guest, name="") | given | bots | deleted
