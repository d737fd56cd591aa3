"""A tournament at one version, read once for all who look at it."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

from games.models import Entrant, Round, RoundSeat, Tournament
from games.tournaments.access import topic_key
from games.tournaments.queries import last_number


@dataclass(frozen=True)
class Place:
    """All that one visitor's own panel shows of them."""

    is_organiser: bool
    entrant: int | None = None
    name: str = ""
    status: str = ""
    table_number: int | None = None  # in the running round
    table_address: str = ""  # while that table has no result


@dataclass(frozen=True, eq=False)
class Overview:
    """Threads share it, so nothing in it is changed or loaded later."""

    tournament: Tournament
    organiser_ids: frozenset[int]
    entrants: tuple[Entrant, ...]
    rounds: tuple[Round, ...]
    running_seats: dict[int, RoundSeat]  # by entrant

    @cached_property
    def key(self) -> str:
        return topic_key(self.tournament.code)

    @cached_property
    def by_user(self) -> dict[int | None, Entrant]:
        return {entrant.user_id: entrant for entrant in self.entrants if entrant.user_id}

    @property
    def running(self) -> Round | None:
        return next((each for each in self.rounds if each.status == Round.Status.RUNNING), None)

    @property
    def planned(self) -> Round | None:
        return next((each for each in self.rounds if each.status == Round.Status.PLANNED), None)

    @property
    def rounds_over(self) -> int:
        return sum(each.status == Round.Status.OVER for each in self.rounds)

    @property
    def number(self) -> int:
        """Of the round that is running, or else of the next."""
        return min(self.rounds_over + 1, last_number(self.tournament))

    @property
    def is_final(self) -> bool:
        return self.number > self.tournament.round_count

    @property
    def is_over(self) -> bool:
        return self.tournament.status == Tournament.Status.OVER

    @property
    def player_count(self) -> int:
        return sum(entrant.status == Entrant.Status.PLAYING for entrant in self.entrants)

    def is_awaited(self, entrant: Entrant) -> bool:
        """A listed name that nobody has joined under. With real cards, nobody needs to."""
        is_playing = entrant.status == Entrant.Status.PLAYING
        return entrant.is_vacant and is_playing and not self.tournament.real_cards

    def place_of(self, user_id: int | None) -> Place:
        is_organiser, entrant = user_id in self.organiser_ids, self.by_user.get(user_id)
        if entrant is None:
            return Place(is_organiser)
        number, address = None, ""
        if (
            seat := self.running_seats.get(entrant.pk)
        ) and entrant.status != Entrant.Status.REMOVED:
            table = seat.table
            number = table.number
            if (played_at := table.table or table.pad) and seat.heads is None and not table.voided:
                address = played_at.get_absolute_url()
        return Place(is_organiser, entrant.pk, entrant.name, entrant.status, number, address)


@lru_cache(maxsize=64)
def overview_at(code: str, _version: int) -> Overview:
    """At this version or a later one."""
    tournament = Tournament.objects.get(code=code)
    running = tournament.rounds.filter(status=Round.Status.RUNNING)
    seats = RoundSeat.objects.filter(table__round__in=running).select_related(
        "table__table", "table__pad"
    )
    return Overview(
        tournament,
        frozenset(tournament.organisers.values_list("pk", flat=True)),
        rounds=tuple(tournament.rounds.all()),
        running_seats={seat.entrant_id: seat for seat in seats},
        entrants=tuple(tournament.entrants.all()),
    )
