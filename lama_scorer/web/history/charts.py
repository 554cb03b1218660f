"""Where everything in a line chart goes. The `line_chart` macro draws it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import count, groupby, pairwise
from math import ceil
from typing import NamedTuple

from .colours import distinct
from .labels import short_names, width_of

WIDTH, HEIGHT = 320, 220
LEFT, TOP, BOTTOM = 34, 12, 196
_LABEL_HEIGHT = 14
# The dot before a label, and the least room for labels, into which the last date also reaches.
_LABEL_INDENT, _LEAST_LABEL_WIDTH = 16, 40
_MOST_GRID_LINES = 5


class Series(NamedTuple):
    player_id: str
    name: str
    values: Sequence[int | None]


class Line(NamedTuple):
    path: str
    end: tuple[float, float]
    label: str
    label_y: float
    colour: int


@dataclass(frozen=True)
class Chart:
    lines: list[Line]
    grid: list[tuple[int, float]]
    x: Callable[[int], float]
    y: Callable[[int], float]
    plot: tuple[int, int, int, int]
    size = WIDTH, HEIGHT


def line_chart(
    series: Sequence[Series],
    steps: Sequence[int],
    colours: Mapping[str, int],
    including: Sequence[int] = (),
) -> Chart:
    """Each series has a value or None for each of the rising `steps`, and at least one value."""
    known = [value for one in series for value in one.values if value is not None]
    grid = _round_numbers(min([*known, *including]), max([*known, *including]))
    labels = short_names([one.name for one in series])
    right = WIDTH - _LABEL_INDENT - ceil(max(_LEAST_LABEL_WIDTH, *map(width_of, labels)))
    own_colours = distinct({one.player_id: colours[one.player_id] for one in series})

    def x(step: int) -> float:
        return _scaled(step, steps[0], steps[-1], LEFT, right)

    def y(value: int) -> float:
        return _scaled(value, grid[0], grid[-1], BOTTOM, TOP)

    points = [
        [None if v is None else (x(step), y(v)) for step, v in zip(steps, one.values, strict=True)]
        for one in series
    ]
    ends = [next(filter(None, reversed(own))) for own in points]
    label_heights = _spread([end[1] for end in ends])
    lines = [
        Line(_path(own), end, label, label_y, own_colours[one.player_id])
        for one, own, end, label, label_y in zip(
            series, points, ends, labels, label_heights, strict=True
        )
    ]
    return Chart(lines, [(value, y(value)) for value in grid], x, y, (LEFT, right, TOP, BOTTOM))


def _scaled(value: int, low: int, high: int, start: float, end: float) -> float:
    return round(start + (end - start) * (value - low) / max(1, high - low), 1)


def _round_numbers(low: int, high: int) -> range:
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if step * _MOST_GRID_LINES >= high - low)
    return range(low - low % step, max(high, low + 1) + step, step)


def _path(points: Sequence[tuple[float, float] | None]) -> str:
    """The line breaks where a value is missing."""
    runs = (filter(None, run) for is_known, run in groupby(points, bool) if is_known)
    return "".join("M" + " ".join(f"{x},{y}" for x, y in run) for run in runs)


def _spread(wanted: Sequence[float]) -> list[float]:
    """Labels as near to their heights as they can be, without covering each other."""
    room = min(_LABEL_HEIGHT, (BOTTOM - TOP) / len(wanted))
    order = sorted(range(len(wanted)), key=wanted.__getitem__)
    heights = list(wanted)
    for above, below in pairwise(order):
        heights[below] = max(heights[below], heights[above] + room)
    for from_bottom, index in enumerate(reversed(order)):
        heights[index] = round(min(heights[index], BOTTOM - from_bottom * room), 1)
    return heights
