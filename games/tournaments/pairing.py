"""Who sits with whom in a round.

In order of weight: blocked pairs sit apart, people who have met do not meet again, the smaller
tables go round, and in a Swiss round each sits with those nearest in the standings.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import islice
from random import Random

# What a seating costs. Sitting n places from one's table in the standings costs n².
BLOCKED = 10**15
MET_AGAIN = 10**7
# Times the cube of one's lead in rounds at a smaller table: a lead of one may spare a repeat.
SHORT_AGAIN = MET_AGAIN * 3 // 4
# The search is bounded by work and not by time, so that a seed always gives the same tables.
MOST_SWAPS_WEIGHED = 600_000
STEPS_AN_ENTRANT = 40
NEARBY = 30


def table_sizes(count: int, size: int, limits: tuple[int, int]) -> list[int]:
    """Seats for everyone, as near to `size` a table as the game allows, largest first.

    >>> table_sizes(23, 5, (2, 10))
    [5, 5, 5, 4, 4]
    """
    fewest, most = limits
    possible = [n for n in range(1, count + 1) if n * fewest <= count <= n * most]
    if not possible:
        raise ValueError(f"{count} cannot sit at tables of {fewest} to {most}.")
    tables = min(possible, key=lambda n: (abs(count / n - size), -n))
    smaller, larger_ones = divmod(count, tables)
    return [smaller + 1] * larger_ones + [smaller] * (tables - larger_ones)


def pair(
    entrants: Sequence[int],
    *,
    size: int,
    limits: tuple[int, int],
    met: Mapping[frozenset[int], int],
    apart: Collection[frozenset[int]],
    short: Mapping[int, int],
    swiss: bool,
    random: Random,
) -> list[list[int]]:
    """The tables, each in seat order. With `swiss`, entrants come best first, and so do tables.

    `met` counts each pair's meetings, and `short` each one's rounds at a smaller table.
    """
    order = list(entrants) if swiss else random.sample(entrants, len(entrants))
    rank = {entrant: index for index, entrant in enumerate(order)}
    clashes: list[dict[int, int]] = [{} for _entrant in order]
    weights = {both: times * MET_AGAIN for both, times in met.items() if times}
    for both, weight in (weights | dict.fromkeys(apart, BLOCKED)).items():
        if len(both) == 2 and both <= rank.keys():
            one, other = (rank[entrant] for entrant in both)
            clashes[one][other] = clashes[other][one] = weight

    sizes = table_sizes(len(order), size, limits)
    seating = _Seating(sizes, clashes, [short.get(entrant, 0) for entrant in order], swiss)
    tables: list[list[int]] = [[] for _size in sizes]
    for index, table in enumerate(seating.search(random)):
        tables[table].append(index)
    # Seats are drawn by lot, because with the same cards a seat is a hand.
    return [[order[i] for i in random.sample(table, len(table))] for table in sorted(tables)]


class _Seating:
    """A local search by swaps. People are known by their rank, from 0."""

    def __init__(
        self, sizes: list[int], clashes: list[dict[int, int]], short: list[int], swiss: bool
    ) -> None:
        self.clashes = clashes
        self.people = range(len(clashes))
        self.table_of = [0] * len(clashes)
        self.weighed = 0

        small_seats = sum(size for size in sizes if size < sizes[0])
        by_turn = sorted(self.people, key=lambda person: (-short[person], person))
        lead = [turns - short[by_turn[-1]] for turns in short]
        split = len(by_turn) - small_seats
        queue = iter(sorted(by_turn[:split]) + sorted(by_turn[split:]))
        # For each table and person: what it costs to sit there, and with those who do.
        self.seat_cost: list[list[int]] = []
        self.clash_cost = [[0] * len(clashes) for _size in sizes]
        for table, size in enumerate(sizes):
            seated = list(islice(queue, size))
            middle = sum(seated) // size
            again = SHORT_AGAIN * (size < sizes[0])
            self.seat_cost.append(
                [again * lead[each] ** 3 + swiss * (each - middle) ** 2 for each in self.people]
            )
            for person in seated:
                self._seat(person, table)

    def search(self, random: Random) -> list[int]:
        """Each one's table. A swap for the worse is taken too, as the way out of a dead end."""
        best, above_best = self.table_of.copy(), 0
        just_moved: tuple[int, ...] = ()
        clashing: list[int] = []
        for _step in range(STEPS_AN_ENTRANT * len(self.people)):
            if not clashing:
                clashing = [person for person in self.people if self._clash(person)]
                random.shuffle(clashing)
            if not clashing or self.weighed > MOST_SWAPS_WEIGHED:
                break
            person = clashing.pop()
            if not self._clash(person):
                continue
            for others in (self._near(person), self.people):
                change, other = self._best_swap(person, (o for o in others if o not in just_moved))
                if change < -MET_AGAIN / 2:
                    break
            if change < MET_AGAIN / 2 or (change < MET_AGAIN * 2.5 and random.random() < 0.03):
                self._swap(person, other)
                just_moved = person, other
                above_best += change
                if above_best < 0:
                    best, above_best = self.table_of.copy(), 0

        for person, table in enumerate(best):
            self._move(person, table)
        # Swaps that only bring neighbours in the standings together again.
        for person in [*self.people] * 3:
            change, other = self._best_swap(person, self._near(person))
            if change < 0:
                self._swap(person, other)
        return self.table_of

    def _clash(self, person: int) -> int:
        return self.clash_cost[self.table_of[person]][person]

    def _near(self, person: int) -> range:
        """At least as far as there are people to avoid."""
        reach = NEARBY + len(self.clashes[person])
        return self.people[max(0, person - reach) : person + reach + 1]

    def _best_swap(self, person: int, others: Iterable[int]) -> tuple[int, int]:
        """The change in cost, and with whom."""
        here = self.table_of[person]
        seat, clash, own = self.seat_cost, self.clash_cost, self.clashes[person]
        now = seat[here][person] + clash[here][person]
        swaps = [
            (
                (seat[there][person] + clash[there][person] - now)
                + (seat[here][other] + clash[here][other])
                - (seat[there][other] + clash[there][other])
                - 2 * own.get(other, 0),
                other,
            )
            for other in others
            if (there := self.table_of[other]) != here
        ]
        self.weighed += len(swaps)
        return min(swaps, default=(BLOCKED, person))

    def _swap(self, person: int, other: int) -> None:
        here, there = self.table_of[person], self.table_of[other]
        self._move(person, there)
        self._move(other, here)

    def _move(self, person: int, table: int) -> None:
        left = self.clash_cost[self.table_of[person]]
        for other, weight in self.clashes[person].items():
            left[other] -= weight
        self._seat(person, table)

    def _seat(self, person: int, table: int) -> None:
        self.table_of[person] = table
        for other, weight in self.clashes[person].items():
            self.clash_cost[table][other] += weight
