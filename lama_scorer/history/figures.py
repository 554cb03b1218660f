"""The shapes that every statistic shares."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from lama_scorer.scorebook.paging import Page, PageQuery, page_of, read_cursor

MAX_COURSE_POINTS = 24
Item = TypeVar("Item")


@dataclass(frozen=True)
class Rate:
    """A share or an average, with the numbers behind it."""

    count: int
    of: int

    @property
    def value(self) -> float | None:
        return round(self.count / self.of, 4) if self.of else None


def average(numbers: Iterable[int | None]) -> Rate:
    known = [number for number in numbers if number is not None]
    return Rate(sum(known), len(known))


def thinned(steps: Sequence[Item]) -> list[Item]:
    """As many as a chart can show: evenly picked, always with the first and the last."""
    if len(steps) <= MAX_COURSE_POINTS:
        return list(steps)
    gaps = MAX_COURSE_POINTS - 1
    return [steps[gap * (len(steps) - 1) // gaps] for gap in range(gaps + 1)]


def page_by_position(items: Sequence[Item], page: PageQuery) -> Page[Item]:
    start = max(0, read_cursor(page.cursor, int)[0]) if page.cursor else 0
    return page_of(items[start:], page.limit, lambda _last: [start + page.limit])
