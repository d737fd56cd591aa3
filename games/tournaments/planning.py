"""Who will sit where in the next round."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import combinations
from random import Random

from django.utils.translation import gettext as _

from accounts.blocks import blocks_among
from accounts.errors import Refusal
from games.engine.rules import MAX_DRAFT_SEATS, MAX_SEATS, MIN_SEATS
from games.models import Round, RoundSeat, RoundTable, Tournament
from games.tournaments.changes import changing, require_not_over
from games.tournaments.pairing import pair
from games.tournaments.queries import next_number, playing_ids, rules_of
from games.tournaments.results import standings_of

Seating = list[list[int]]  # the entrants' ids, table by table


def plan_round(code: str, number: int) -> None:
    """Draw the tables of this round, or draw them again, for the organisers to look at."""
    seating = draw(Tournament.objects.get(code=code), number)
    with changing(code) as tournament:
        require_next(tournament, number)
        store(tournament, number, seating)


def swap(code: str, entrant_ids: Sequence[int]) -> None:
    with changing(code) as tournament:
        planned = tournament.rounds.filter(status=Round.Status.PLANNED)
        if not planned.exists():
            raise Refusal(_("People can be swapped only before their round starts."), status=409)
        seats = list(RoundSeat.objects.filter(table__round__in=planned, entrant__in=entrant_ids))
        if len(seats) != 2:
            raise Refusal(_("Tick exactly two people to swap them."))
        seats[0].entrant_id, seats[1].entrant_id = seats[1].entrant_id, seats[0].entrant_id
        RoundSeat.objects.bulk_update(seats, ["entrant"])


def require_next(tournament: Tournament, number: int) -> None:
    require_not_over(tournament)
    if tournament.rounds.filter(status=Round.Status.RUNNING).exists():
        raise Refusal(_("A round is still being played."), status=409)
    if number != next_number(tournament):
        raise Refusal(_("That is not the next round. Reload the page."), status=409)


def draw(tournament: Tournament, number: int) -> Seating:
    """It only reads, and may take a second: call it before taking the lock where you can."""
    require_next(tournament, number)
    entrants = field(tournament, number)
    if len(entrants) < MIN_SEATS:
        raise Refusal(_("A round needs at least two players."), status=409)
    if number > tournament.round_count:
        return [entrants]
    is_swiss = tournament.pairing == Tournament.Pairing.SWISS and number > 1
    met, short = _history(tournament)
    return pair(
        _best_first(tournament, entrants) if is_swiss else entrants,
        size=tournament.table_size,
        limits=(MIN_SEATS, most_seats(rules_of(tournament).dealing)),
        met=met,
        apart=_blocked_pairs(tournament),
        short=short,
        swiss=is_swiss,
        random=Random(),
    )


def most_seats(dealing: str) -> int:
    return MAX_DRAFT_SEATS if dealing == "draft" else MAX_SEATS


def field(tournament: Tournament, number: int) -> list[int]:
    """Who plays in this round: all who are there, or in the final the best of them."""
    entrants = playing_ids(tournament)
    if number > tournament.round_count:
        return _best_first(tournament, entrants)[: tournament.table_size]
    return entrants


def fits(tournament: Tournament, number: int, seating: Seating) -> bool:
    """Whether nobody has come or gone since these tables were drawn."""
    seated = {entrant for table in seating for entrant in table}
    return bool(seated) and seated == set(field(tournament, number))


def planned_seating(tournament: Tournament) -> Seating:
    planned = tournament.rounds.filter(status=Round.Status.PLANNED)
    tables = defaultdict(list)
    seats = RoundSeat.objects.filter(table__round__in=planned).order_by("table__number", "position")
    for table, entrant in seats.values_list("table", "entrant"):
        tables[table].append(entrant)
    return list(tables.values())


def store(tournament: Tournament, number: int, seating: Seating) -> Round:
    """As the planned round, in place of any other."""
    tournament.rounds.filter(status=Round.Status.PLANNED).delete()
    planned = tournament.rounds.create(number=number, is_final=number > tournament.round_count)
    tables = RoundTable.objects.bulk_create(
        RoundTable(round=planned, number=index + 1) for index in range(len(seating))
    )
    RoundSeat.objects.bulk_create(
        RoundSeat(table=table, position=position, entrant_id=entrant)
        for table, entrants in zip(tables, seating, strict=True)
        for position, entrant in enumerate(entrants)
    )
    return planned


def _best_first(tournament: Tournament, entrants: list[int]) -> list[int]:
    order = {each.entrant: index for index, each in enumerate(standings_of(tournament))}
    return sorted(entrants, key=lambda entrant: order.get(entrant, len(order)))


def _history(tournament: Tournament) -> tuple[Counter[frozenset[int]], Counter[int]]:
    """How often each two have met, and how often each sat at one of a round's smaller tables."""
    rounds: dict[object, dict[object, list[int]]] = defaultdict(lambda: defaultdict(list))
    played = tournament.rounds.filter(status=Round.Status.OVER)
    seats = RoundSeat.objects.filter(table__round__in=played)
    for round_id, table, entrant in seats.values_list("table__round", "table", "entrant"):
        rounds[round_id][table].append(entrant)
    met, short = Counter[frozenset[int]](), Counter[int]()
    for tables in rounds.values():
        largest = max(map(len, tables.values()))
        for entrants in tables.values():
            met.update(map(frozenset, combinations(entrants, 2)))
            short.update(entrants if len(entrants) < largest else ())
    return met, short


def _blocked_pairs(tournament: Tournament) -> set[frozenset[int]]:
    entrant_of = dict(tournament.entrants.exclude(user=None).values_list("user", "pk"))
    return {frozenset(entrant_of[pk] for pk in pair) for pair in blocks_among(entrant_of)}
