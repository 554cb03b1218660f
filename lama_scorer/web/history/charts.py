"""Where everything in a line chart goes. The `line_chart` macro draws it."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import count, cycle, groupby, pairwise
from typing import NamedTuple

from lama_scorer.history.standings import StandingsRow
from lama_scorer.scorebook.players import COLOURS

WIDTH, HEIGHT = 320, 220
LEFT, RIGHT, TOP, BOTTOM = 34, 288, 12, 196
MAX_LINES = 8
_MARK_HEIGHT = 22
_MAX_GRID_LINES = 5


class Series(NamedTuple):
    player_id: str
    name: str
    colour: str | None  # This is None unless the player has chosen one.
    values: Sequence[int | None]


class ChartLine(NamedTuple):
    series: Series
    path: str
    end: tuple[float, float]
    mark: str  # The initial at the line's end and in the legend makes colour unnecessary.
    mark_y: float
    colour: str


@dataclass(frozen=True)
class Chart:
    lines: list[ChartLine]
    grid: list[tuple[int, float]]
    x: Callable[[int], float]
    y: Callable[[int], float]
    plot = LEFT, RIGHT, TOP, BOTTOM
    size = WIDTH, HEIGHT


class RatingChart(NamedTuple):
    nights: list[date]
    chart: Chart
    shown: ChartLine


def line_chart(
    series: Sequence[Series], steps: Sequence[int], including: Sequence[int] = ()
) -> Chart:
    """Each series has a value or None for each of the rising `steps`, and at least one value."""
    known = [value for one in series for value in one.values if value is not None]
    grid = _round_numbers(min([*known, *including]), max([*known, *including]))

    def x(step: int) -> float:
        return _scaled(step, steps[0], steps[-1], LEFT, RIGHT)

    def y(value: int) -> float:
        return _scaled(value, grid[0], grid[-1], BOTTOM, TOP)

    points = [
        [None if v is None else (x(step), y(v)) for step, v in zip(steps, one.values, strict=True)]
        for one in series
    ]
    ends = [next(filter(None, reversed(own))) for own in points]
    marks, heights = marks_for([one.name for one in series]), _spread([end[1] for end in ends])
    colours = colours_for({one.player_id: one.colour for one in series})
    lines = [
        ChartLine(one, _path(own), end, mark, mark_y, colours[one.player_id])
        for one, own, end, mark, mark_y in zip(series, points, ends, marks, heights, strict=True)
    ]
    return Chart(lines, [(value, y(value)) for value in grid], x, y)


def rating_chart(table: Sequence[StandingsRow], player_id: str) -> RatingChart | None:
    """Charts one player's rating against the first few players who have enough games for one."""
    table = [row for row in table if not row.provisional]
    series = [
        Series(
            row.player.id,
            row.name,
            row.player.colour,
            [point.rating for point in row.rating_course],
        )
        for place, row in enumerate(table)
        # Whoever has left all of their games early has no rating to draw.
        if (place < MAX_LINES or row.player.id == player_id) and row.rating_course[-1].rating
    ]
    nights = [point.night for row in table[:1] for point in row.rating_course]
    if len(nights) < 2 or all(one.player_id != player_id for one in series):
        return None
    chart = line_chart(series, [night.toordinal() for night in nights])
    shown = next(line for line in chart.lines if line.series.player_id == player_id)
    return RatingChart(nights, chart, shown)


def colours_for(chosen: Mapping[str, str | None]) -> dict[str, str]:
    """Gives each player a colour. Those who have not chosen get one that nobody else has."""
    spare = cycle([colour for colour in COLOURS if colour not in chosen.values()] or COLOURS)
    return {player: chosen[player] or next(spare) for player in sorted(chosen)}


def marks_for(names: Sequence[str]) -> list[str]:
    """Returns the initials, and numbers those that several players share."""
    initials = [name[0].upper()[0] for name in names]
    shared = {initial for initial, times in Counter(initials).items() if times > 1}
    return [
        f"{initial}{initials[: place + 1].count(initial)}" if initial in shared else initial
        for place, initial in enumerate(initials)
    ]


def _scaled(value: int, low: int, high: int, start: float, end: float) -> float:
    return round(start + (end - start) * (value - low) / max(1, high - low), 1)


def _round_numbers(low: int, high: int) -> range:
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if step * _MAX_GRID_LINES >= high - low)
    return range(low - low % step, max(high, low + 1) + step, step)


def _path(points: Sequence[tuple[float, float] | None]) -> str:
    """The line breaks where a value is missing."""
    runs = (filter(None, run) for is_known, run in groupby(points, bool) if is_known)
    return "".join("M" + " ".join(f"{x},{y}" for x, y in run) for run in runs)


def _spread(wanted: Sequence[float]) -> list[float]:
    """Moves the marks as little as it takes to keep them from covering each other."""
    room = min(_MARK_HEIGHT, (BOTTOM - TOP) / len(wanted))
    order = sorted(range(len(wanted)), key=wanted.__getitem__)
    heights = list(wanted)
    for above, below in pairwise(order):
        heights[below] = max(heights[below], heights[above] + room)
    for from_bottom, index in enumerate(reversed(order)):
        heights[index] = round(min(heights[index], BOTTOM - from_bottom * room), 1)
    return heights
