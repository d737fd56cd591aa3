"""The numbers behind templates/charts/, which draw SVG and say the same in a table.

Places are percentages of the plot, so that a chart stretches while its words keep their size.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import count

from django.utils.formats import number_format

COLOURS = 6
MOST_GRID_STEPS = 5
MOST_X_LABELS = 6

# A time is shown as its day in the reader's zone.
Label = str | datetime


@dataclass(frozen=True)
class Series:
    name: str
    values: Sequence[float]
    strong: bool = False  # the viewer's own


@dataclass(frozen=True)
class Tick:
    at: str
    label: Label


@dataclass(frozen=True)
class Line:
    name: str
    css: str
    points: str
    end: str  # the height of its last point


@dataclass(frozen=True)
class LineChart:
    """`steps` names each point for the table. `marks` labels some, by index, on the axis."""

    title: str
    step_heading: str
    steps: Sequence[Label]
    series: Sequence[Series]
    marks: Sequence[tuple[int, Label]] = ()
    from_zero: bool = True
    decimals: int = 0
    axis: str = ""  # what the marks count

    @property
    def y_ticks(self) -> list[Tick]:
        grid = self._grid()
        return [Tick(_place(value, grid[-1], grid[0]), _figure(value, 0)) for value in grid]

    @property
    def x_ticks(self) -> list[Tick]:
        stride = math.ceil(len(self.marks) / MOST_X_LABELS) or 1
        last = len(self.steps) - 1
        return [Tick(_place(index, 0, last), label) for index, label in self.marks[::stride]]

    @property
    def lines(self) -> list[Line]:
        grid, last = self._grid(), len(self.steps) - 1
        lines = []
        for number, series in enumerate(self.series):
            heights = [_place(value, grid[-1], grid[0]) for value in series.values]
            points = " ".join(f"{_place(x, 0, last)},{y}" for x, y in enumerate(heights))
            # Ten seats share six colours, so the dashes differ too.
            css = f"chart-{number % COLOURS + 1} dash-{number % 5}{' strong' * series.strong}"
            lines.append(Line(series.name, css, points, heights[-1]))
        return lines

    @property
    def rows(self) -> Iterator[tuple[Label, list[str]]]:
        for index, step in enumerate(self.steps):
            yield step, [_figure(series.values[index], self.decimals) for series in self.series]

    def _grid(self) -> range:
        values = [value for series in self.series for value in series.values]
        return grid_for(values + [0] * self.from_zero)


@dataclass(frozen=True)
class Bar:
    label: str
    value: float
    note: str = ""
    colour: int = 1  # 1 to 6


@dataclass(frozen=True)
class BarChart:
    """Bars that run from zero, to the left for a negative value. It is its own table."""

    title: str
    bars: Sequence[Bar]
    decimals: int = 1
    signed: bool = False

    @property
    def rows(self) -> Iterator[tuple[Bar, str, str, str]]:
        """Each bar with its left edge, its width and its figure."""
        values = [0, *(bar.value for bar in self.bars)]
        low, high = min(values), max(values)
        for bar in self.bars:
            left, width = _place(min(bar.value, 0), low, high), abs(bar.value)
            figure = _figure(bar.value, self.decimals, signed=self.signed)
            yield bar, left, _place(width, 0, high - low), figure


def grid_for(values: Sequence[float]) -> range:
    """Round whole numbers that span the values.

    >>> list(grid_for([0, 71])), list(grid_for([1488.2, 1531])), list(grid_for([0]))
    ([0, 20, 40, 60, 80], [1480, 1500, 1520, 1540], [0, 1])
    """
    for step in (digit * 10**power for power in count() for digit in (1, 2, 5)):
        low, high = math.floor(min(values) / step), math.ceil(max(values) / step)
        if high - low <= MOST_GRID_STEPS:
            break
    return range(low * step, max(high, low + 1) * step + 1, step)


def signed_figure(value: float, decimals: int = 0) -> str:
    """With a plus, or a true minus sign."""
    return _figure(value, decimals, signed=True)


def _figure(value: float, decimals: int, *, signed: bool = False) -> str:
    rounded = round(value, decimals)
    sign = "\N{MINUS SIGN}" if rounded < 0 else "+" * (signed and rounded > 0)
    return sign + number_format(f"{abs(rounded):.{decimals}f}", decimals)


def _place(value: float, start: float, end: float) -> str:
    """As text, because a template would give a German reader's SVG a decimal comma."""
    return f"{abs(100 * (value - start) / ((end - start) or 1)):.4g}"
