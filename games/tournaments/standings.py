"""Ranks from results. Figures are exact fractions, so that equal results tie."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal

WIN = 100

Criterion = Literal["final", "points", "hand", "relative", "heads", "played"]


@dataclass(frozen=True)
class Played:
    """One table's result: each seat's entrant and heads, in seat order."""

    round: int
    is_final: bool
    seats: tuple[tuple[int, int], ...]


@dataclass(frozen=True)
class Result:
    """`place` is among `field` people: the table, or with `by_hand` the holders of one hand.

    `relative` is the heads above the table's average, and `hand` those above the field's.
    """

    heads: int
    place: int
    field: int
    by_hand: bool
    points: Fraction
    relative: Fraction
    hand: Fraction


@dataclass(frozen=True)
class Standing:
    """The totals leave out the final, and count a missed round as that round's worst result.

    `rival` is the closer of the neighbours in the list, and `decided_by` what parts the two:
    nothing, if they share the rank.
    """

    entrant: int
    points: Fraction
    heads: int
    relative: Fraction
    hand: Fraction
    results: Mapping[int, Result]
    missed: int
    final: Result | None
    rank: int = 1
    rival: int | None = None
    decided_by: Criterion | None = None


def standings(
    entrants: Sequence[int],
    tables: Sequence[Played],
    *,
    by: Literal["points", "heads"],
    same_cards: bool,
) -> list[Standing]:
    """Best first. Someone who played but is not in `entrants` still counts as an opponent."""
    rounds: defaultdict[int, list[Played]] = defaultdict(list)
    for table in tables:
        if not table.is_final:
            rounds[table.round].append(table)
    results = {number: _results(rounds[number], same_cards) for number in sorted(rounds)}
    worst = {number: _worst(each.values()) for number, each in results.items()}
    final = _results([table for table in tables if table.is_final], same_cards=False)

    unranked = []
    for entrant in entrants:
        own = {number: each[entrant] for number, each in results.items() if entrant in each}
        counted = (worst | own).values()
        unranked.append(
            Standing(
                entrant,
                points=sum((result.points for result in counted), Fraction()),
                heads=sum(result.heads for result in counted),
                relative=sum((result.relative for result in counted), Fraction()),
                hand=sum((result.hand for result in counted), Fraction()),
                results=own,
                missed=len(results) - len(own),
                final=final.get(entrant),
            )
        )
    return _ranked(unranked, criteria(by, same_cards))


def criteria(by: Literal["points", "heads"], same_cards: bool) -> tuple[Criterion, ...]:
    """What is compared, in order."""
    if by == "points":
        return "final", "points", "relative", "heads", "played"
    if same_cards:
        return "final", "hand", "relative", "heads", "played"
    return "final", "heads", "relative", "played"


def _results(tables: Sequence[Played], same_cards: bool) -> dict[int, Result]:
    holders: defaultdict[tuple[int, int], list[int]] = defaultdict(list)
    for table in tables:
        for position, (_entrant, heads) in enumerate(table.seats):
            holders[len(table.seats), position].append(heads)

    results = {}
    for table in tables:
        at_table = [heads for _entrant, heads in table.seats]
        for position, (entrant, heads) in enumerate(table.seats):
            same_hand = holders[len(at_table), position]
            # The only table of its size has nobody to be compared with but itself.
            by_hand = same_cards and len(same_hand) > 1
            field = same_hand if by_hand else at_table
            better, level = sum(other < heads for other in field), field.count(heads) - 1
            lost = Fraction(2 * better + level, 2 * max(1, len(field) - 1))
            results[entrant] = Result(
                heads,
                place=better + 1,
                field=len(field),
                by_hand=by_hand,
                points=WIN * (1 - lost),
                relative=heads - Fraction(sum(at_table), len(at_table)),
                hand=heads - Fraction(sum(field), len(field)),
            )
    return results


def _worst(results: Iterable[Result]) -> Result:
    heads, relative, hand = zip(*((r.heads, r.relative, r.hand) for r in results), strict=True)
    return Result(max(heads), 0, 0, False, Fraction(), max(relative), max(hand))


def _figures(standing: Standing) -> dict[Criterion, Fraction | float]:
    """Less is better."""
    return {
        "final": standing.final.place if standing.final else float("inf"),
        "points": -standing.points,
        "hand": standing.hand,
        "relative": standing.relative,
        "heads": standing.heads,
        "played": standing.missed,
    }


def _ranked(unranked: list[Standing], order: tuple[Criterion, ...]) -> list[Standing]:
    keys = {each.entrant: [*map(_figures(each).get, order)] for each in unranked}
    listed = sorted(unranked, key=lambda each: keys[each.entrant])

    def level_for(one: Standing, other: Standing) -> int:
        pairs = enumerate(zip(keys[one.entrant], keys[other.entrant], strict=True))
        return next((index for index, (a, b) in pairs if a != b), len(order))

    ranked: list[Standing] = []
    for index, each in enumerate(listed):
        above, below = ranked[-1:], listed[index + 1 : index + 2]
        shares = above and level_for(each, above[0]) == len(order)
        depth, rival = max(
            ((level_for(each, other), other.entrant) for other in above + below),
            key=lambda found: found[0],
            default=(len(order), None),
        )
        ranked.append(
            replace(
                each,
                rank=above[0].rank if shares else index + 1,
                rival=rival,
                decided_by=order[depth] if depth < len(order) else None,
            )
        )
    return ranked
