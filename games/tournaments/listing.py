"""The tournaments on the home page."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from django.db.models import F, Q

from accounts.models import Block
from games.models import Entrant, Tournament
from games.tournaments.queries import current_tournaments

MOST_LISTED = 6


class Event(NamedTuple):
    code: str
    name: str
    status: str
    starts_at: datetime | None

    def status_in_words(self) -> str:
        return str(Tournament.Status(self.status).label)


@dataclass(frozen=True)
class Events:
    """Each list has the soonest first. `own` and `closed_to` are by a user's id."""

    public: tuple[Event, ...] = ()
    own: dict[int | None, list[Event]] = field(default_factory=dict)
    closed_to: dict[int | None, set[Event]] = field(default_factory=dict)

    def shown_to(self, user_id: int | None, *, may_browse: bool) -> tuple[Event, ...]:
        """The visitor's own, then the public ones."""
        own, closed = self.own.get(user_id, [])[:MOST_LISTED], self.closed_to.get(user_id, ())
        others = [each for each in self.public if each not in own and each not in closed]
        return (*own, *others[: MOST_LISTED * may_browse])


def current_events(user_id: int | None = None) -> Events:
    """For everyone in four queries, or for the user with this id; 0 is nobody's."""
    current = current_tournaments().order_by(F("starts_at").asc(nulls_first=True), "-pk")
    rows = list(current.values_list("pk", "listed", *Event._fields))
    if not rows:
        return Events()
    events = {pk: Event(*columns) for pk, _listed, *columns in rows}
    public = [pk for pk, listed, *_columns in rows if listed]
    links = Tournament.organisers.through.objects.filter(tournament__in=current.values("pk"))
    organisers = list(links.values_list("tournament", "user"))
    whose = Q(user__isnull=False) if user_id is None else Q(user=user_id)
    entrants = Entrant.objects.filter(whose, tournament__in=current.values("pk"))
    entries = entrants.exclude(status=Entrant.Status.REMOVED).values_list("tournament", "user")

    people: dict[int, set[int]] = defaultdict(set)
    for pk, user in (*organisers, *entries):
        people[pk].add(user)
    own: dict[int | None, list[Event]] = defaultdict(list)
    for pk, event in events.items():
        for user in people[pk]:
            own[user].append(event)
    run_by = defaultdict(set)
    for pk, user in organisers:
        if pk in public:
            run_by[user].add(events[pk])
    return Events(tuple(events[pk] for pk in public), own, _closed_by_blocks(run_by))


def _closed_by_blocks(run_by: dict[int, set[Event]]) -> dict[int | None, set[Event]]:
    closed: dict[int | None, set[Event]] = defaultdict(set)
    blocks = Block.objects.filter(Q(blocker__in=run_by) | Q(blocked__in=run_by))
    for pair in blocks.values_list("blocker", "blocked"):
        for one, other in (pair, pair[::-1]):
            closed[one] |= run_by.get(other, set())
    return closed
