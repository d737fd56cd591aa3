"""A tournament's stored results, and the standings that follow from them."""

from dataclasses import dataclass
from itertools import groupby

from games.models.tournaments import Entrant, Round, RoundSeat, Tournament
from games.tournaments.names import names_of
from games.tournaments.standings import Criterion, Played, Standing, criteria, standings


@dataclass(frozen=True)
class Sitting:
    """Where an entrant sat in a round. `slug` is the match's, if the site dealt the cards."""

    round: int
    is_final: bool
    table: int
    position: int
    heads: int | None
    voided: bool
    slug: str | None


@dataclass(frozen=True)
class Results:
    """`rounds` are those that are over, without the final. `sittings` are by entrant."""

    standings: list[Standing]
    criteria: tuple[Criterion, ...]
    rounds: list[int]
    entrants: dict[int, Entrant]
    names: dict[int, str]
    sittings: dict[int, list[Sitting]]

    @property
    def has_begun(self) -> bool:
        return any(self.sittings.values())


def standings_of(tournament: Tournament) -> list[Standing]:
    return results_of(tournament).standings


def results_of(tournament: Tournament) -> Results:
    """A round counts once it is over, so that a quick table does not lead for being quick."""
    seats = list(
        RoundSeat.objects.filter(
            table__round__tournament=tournament, table__round__status=Round.Status.OVER
        )
        .order_by("table__round__number", "table__number", "position")
        .values_list(
            *("entrant_id", "table__round__number", "table__round__is_final", "table__number"),
            *("position", "heads", "table__voided", "table__match__slug"),
        )
    )
    entrants = {entrant.pk: entrant for entrant in tournament.entrants.all()}
    sittings: dict[int, list[Sitting]] = {pk: [] for pk in entrants}
    played = []
    for (number, is_final, _table), rows in groupby(seats, key=lambda row: row[1:4]):
        table = [(row[0], Sitting(*row[1:])) for row in rows]
        for pk, sitting in table:
            sittings[pk].append(sitting)
        heads = tuple((pk, at.heads) for pk, at in table if at.heads is not None and not at.voided)
        if len(heads) == len(table):
            played.append(Played(number, is_final, heads))

    ranked = [pk for pk, each in entrants.items() if each.status != Entrant.Status.REMOVED]
    by_heads = tournament.scoring == Tournament.Scoring.HEADS
    same_cards = tournament.same_cards
    return Results(
        standings(ranked, played, by="heads" if by_heads else "points", same_cards=same_cards),
        criteria("heads" if by_heads else "points", same_cards),
        sorted({row[1] for row in seats if not row[2]}),
        entrants,
        names_of(list(entrants.values())),
        sittings,
    )
