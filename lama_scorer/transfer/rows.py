"""Cells, rows and tabs, and how lines of text become them within the limits."""

import csv
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain
from typing import NamedTuple

from lama_scorer.i18n import N_

from .errors import (
    MAX_COLUMNS,
    MAX_SHEET_CELLS,
    MAX_SHEET_LINES,
    MAX_TEXT_LENGTH,
    OverTheLimit,
    UnreadableFile,
)

_RULER = re.compile(r"[-=_:+| –—─]*")
_LINE = re.compile(r"(?!\Z)([^\r\n]*)(?:\r\n?|\n)?")
_INVISIBLE = dict.fromkeys((0xFEFF, 0x200B))
EXCELS_LAST_ROW = 1_048_576
_TOO_LONG = N_(
    "The sheet has more than %(lines)s lines or %(cells)s cells. Split it, and import the parts."
)


class Cell(NamedTuple):
    row: int
    column: int
    text: str = ""
    tab: str = ""

    @property
    def address(self) -> str:
        """As a spreadsheet has it: C3, or Easter!C3."""
        from openpyxl.utils import get_column_letter  # slow to import, and seldom needed

        address = f"{get_column_letter(max(self.column, 0) + 1)}{self.row}"
        return f"{self.tab}!{address}" if self.tab else address

    def range_to(self, last: "Cell") -> str:
        return f"{self.address}:{last._replace(tab='').address}"


class Row(NamedTuple):
    number: int
    cells: list[str]
    tab: str = ""
    left: int = 0  # the column of the sheet in which `cells` begin

    @property
    def filled(self) -> list[str]:
        return list(filter(None, self.cells))

    def text(self, place: int) -> str:
        """Also beyond the row's end, where it is empty."""
        return self.cells[place] if place < len(self.cells) else ""

    def cell(self, place: int) -> Cell:
        return Cell(self.number, self.left + place, self.text(place), self.tab)

    def between(self, left: int, right: int) -> "Row":
        return self._replace(
            cells=_without_empty_end(self.cells[left:right]), left=self.left + left
        )


class Tab(NamedTuple):
    """One sheet of a workbook, or a whole text."""

    title: str
    rows: Iterable[Row]
    has_empty_cells: bool = True  # false where only spaces part the cells


def rows_of(lines: Iterable[list[str]], tab: str = "") -> Iterator[Row]:
    """The rows that hold more than ruled lines, trimmed, under their numbers in the file."""
    for number, line in enumerate(lines, 1):
        cells = [_trimmed(cell) for cell in _without_empty_end(line)[: MAX_COLUMNS + 1]]
        if len(cells) > MAX_COLUMNS:
            raise _too_wide(number)
        if not _RULER.fullmatch("".join(cells)):
            yield Row(number, _without_empty_end(cells), tab)


def within_limits(tabs: Iterable[Tab]) -> list[Tab]:
    """Reads the tabs of a score sheet into memory, and stops as soon as they are too large."""
    read, lines, cells = [], 0, 0
    for tab in tabs:
        rows = []
        for row in tab.rows:
            lines, cells = lines + 1, cells + len(row.cells)
            if lines > MAX_SHEET_LINES or cells > MAX_SHEET_CELLS:
                raise too_long()
            rows.append(row)
        read.append(tab._replace(rows=rows))
    return read


def lines_of(text: str) -> Iterator[str]:
    """One at a time, as StringIO would copy the text at four bytes a character."""
    for number, found in enumerate(_LINE.finditer(text), 1):
        if number > EXCELS_LAST_ROW:
            raise too_long()
        if len(found[1]) > MAX_COLUMNS * MAX_TEXT_LENGTH:
            raise _too_wide(number)
        yield found[1]


def split_at(lines: Iterable[str], separator: str) -> Iterator[list[str]]:
    """An open quotation mark swallows the rest of the file, and so the blank line added to it."""
    ended = (f"{line}\n" for line in chain(lines, [""]))
    reader = csv.reader(ended, delimiter=separator, skipinitialspace=True)
    first_line = 1
    with suppress(csv.Error):
        line = next(reader)
        lines_read = reader.line_num
        for following in reader:
            yield line
            line, first_line, lines_read = following, lines_read + 1, reader.line_num
        if not line:
            return
    raise UnreadableFile(
        N_("A cell near line %(line)s never ends. Look for a stray quotation mark."),
        line=first_line,
    )


def _without_empty_end(cells: list[str]) -> list[str]:
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _trimmed(cell: str) -> str:
    return " ".join(cell[:MAX_TEXT_LENGTH].translate(_INVISIBLE).split())


def too_long() -> OverTheLimit:
    return OverTheLimit(_TOO_LONG, lines=MAX_SHEET_LINES, cells=MAX_SHEET_CELLS)


def _too_wide(line: int) -> OverTheLimit:
    return OverTheLimit(
        N_("Line %(line)s has more than %(limit)s columns. Delete those not needed."),
        line=line,
        limit=MAX_COLUMNS,
    )
