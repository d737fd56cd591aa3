"""One result among everyone's."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

# Each column of the chart runs from one of these to just below the next.
COLUMN_STARTS = (0, 1, 5, 10, 15, 20, 25)


class Column(NamedTuple):
    label: str
    people: int
    height: int  # In per cent of the tallest.
    is_own: bool


@dataclass(frozen=True)
class Field:
    tally: Counter[int]  # How many people took each number of heads.
    own: int | None = None
    own_counts: bool = False  # Whether `own` is in the tally, as practice is not.

    @property
    def people(self) -> int:
        return self.tally.total()

    @property
    def others(self) -> Counter[int]:
        return self.tally - Counter([self.own or 0] * self.own_counts)

    @property
    def other_people(self) -> int:
        return self.others.total()

    @property
    def others_average(self) -> float | None:
        return sum(self.others.elements()) / self.other_people if self.other_people else None

    @property
    def beaten(self) -> int:
        return sum(people for heads, people in self.tally.items() if heads > (self.own or 0))

    @property
    def columns(self) -> list[Column]:
        people = Counter(map(_column_of, self.tally.elements()))
        tallest = max(people.values(), default=1)
        own = None if self.own is None else _column_of(self.own)
        return [
            Column(_label(start), people[start], round(100 * people[start] / tallest), start == own)
            for start in COLUMN_STARTS
        ]


def _column_of(heads: int) -> int:
    return max(start for start in COLUMN_STARTS if start <= heads)


def _label(start: int) -> str:
    last = next((other - 1 for other in COLUMN_STARTS if other > start), None)
    if last is None:
        return f"{start}+"
    return str(start) if last == start else f"{start}\N{EN DASH}{last}"
