"""Rows of cells, from delimited text or from an Excel workbook, within the limits."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime, time
from itertools import chain
from typing import Any, NamedTuple

from lama_scorer.i18n import N_

from .decoding import UNKNOWN_FORMAT, parse_xml
from .errors import (
    MAX_COLUMNS,
    MAX_FORMATTING,
    MAX_SHEET_CELLS,
    MAX_SHEET_LINES,
    MAX_TEXT_LENGTH,
    MAX_UNPACKED_BYTES,
    MAX_ZIP_ENTRIES,
    OverTheLimit,
    UnreadableFile,
    excerpt,
)

# openpyxl warns of styles and extensions that it would drop on saving. Nothing is saved here.
warnings.filterwarnings("ignore", module=r"openpyxl\.")

_RULER = re.compile(r"[-=_:+| –—─]*")
_LINE = re.compile(r"(?!\Z)([^\r\n]*)(?:\r\n?|\n)?")
_INVISIBLE = dict.fromkeys((0xFEFF, 0x200B))
_EXCELS_LAST_ROW = 1_048_576
_USUAL_ATTRIBUTES = 10  # An element with more counts as several.
_STRICT = b"purl.oclc.org/ooxml/spreadsheetml/main"
_USUAL_PACKING = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_TOO_LONG = N_(
    "The sheet has more than %(lines)s lines or %(cells)s cells. Split it, and import the parts."
)


class Cell(NamedTuple):
    text: str
    row: int
    column: int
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
        return Cell(self.text(place), self.number, self.left + place, self.tab)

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
                raise _too_long()
            rows.append(row)
        read.append(tab._replace(rows=rows))
    return read


def lines_of(text: str) -> Iterator[str]:
    """One at a time, as StringIO would copy the text at four bytes a character."""
    for number, found in enumerate(_LINE.finditer(text), 1):
        if number > _EXCELS_LAST_ROW:
            raise _too_long()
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


def workbook_tabs(data: bytes) -> Iterator[Tab]:
    """The visible tabs. Formulas are never evaluated: their saved values are read."""
    from openpyxl import load_workbook  # slow to import, and seldom needed

    with _faults_as_damage():
        _check_archive(data)
        book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    with closing(book):
        sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        for sheet in sheets:
            name = excerpt(sheet.title) if len(sheets) > 1 else ""
            yield Tab(sheet.title, rows_of(_lines_in(sheet), name))


def _check_archive(data: bytes) -> None:
    """zipfile never unpacks more than an entry declares, so the declared sizes are a bound."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        entries = archive.infolist()
        if len(entries) > MAX_ZIP_ENTRIES or sum(e.file_size for e in entries) > MAX_UNPACKED_BYTES:
            raise OverTheLimit(
                N_("The workbook unpacks to more than %(megabytes)s MB or %(parts)s parts."),
                megabytes=MAX_UNPACKED_BYTES // 2**20,
                parts=MAX_ZIP_ENTRIES,
            )
        is_usual = all(entry.compress_type in _USUAL_PACKING for entry in entries)
        if not is_usual or "xl/workbook.xml" not in archive.namelist():
            raise UnreadableFile(UNKNOWN_FORMAT)
        count = _ElementCount()
        for entry in entries:
            # openpyxl never opens the list of formulas, which is as long as they are many.
            if entry.filename.endswith((".xml", ".rels")) and entry.filename != "xl/calcChain.xml":
                count.add(entry.filename, archive.read(entry))
        if _STRICT in archive.read("xl/workbook.xml"):
            raise UnreadableFile(
                N_("This workbook is saved as Strict Open XML. Save it as a usual Excel workbook.")
            )


class _ElementCount:
    """openpyxl reads rows and shared texts one by one, but makes an object of everything else."""

    def __init__(self) -> None:
        self.formatting = self.cells = self.in_row = 0
        self.row_tag, self.is_in_row = "", False

    def add(self, name: str, part: bytes) -> None:
        self.row_tag = "row" if name.startswith("xl/worksheets/") else ""
        if name.endswith("sharedStrings.xml"):
            self.row_tag = "si"
        parse_xml(part, self._start, self._end)

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        size = 1 + len(attributes) // _USUAL_ATTRIBUTES
        self.is_in_row |= tag == self.row_tag
        if self.is_in_row:
            self.in_row += size
        else:
            self.formatting += size
        self.cells += tag in ("c", "si", "row")
        if self.cells > 2 * MAX_SHEET_CELLS:
            raise _too_long()
        if max(self.formatting, self.in_row) > MAX_FORMATTING:
            raise OverTheLimit(
                N_("The workbook holds too many styles or too much formatting. Save it as CSV.")
            )

    def _end(self, tag: str) -> None:
        if tag == self.row_tag:
            self.is_in_row, self.in_row = False, 0


def _lines_in(sheet: Any) -> Iterator[list[str]]:
    sheet.reset_dimensions()  # Some programs declare too few rows, and others a million.
    cells = 0
    with _faults_as_damage():
        for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
            # One formatted cell far to the right makes openpyxl fill in all the empty ones.
            cells += len(values)
            if number > _EXCELS_LAST_ROW or cells > 10 * MAX_SHEET_CELLS:
                raise _too_long()
            yield ["" if value is None else _text(value) for value in values]


def _text(value: object) -> str:
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


@contextmanager
def _faults_as_damage() -> Iterator[None]:
    """zipfile and openpyxl answer a damaged file with exceptions of a dozen kinds."""
    try:
        yield
    except UnreadableFile:
        raise
    except Exception as error:
        raise UnreadableFile(N_("The workbook is damaged. Save it afresh, or as CSV.")) from error


def _without_empty_end(cells: list[str]) -> list[str]:
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _trimmed(cell: str) -> str:
    return " ".join(cell[:MAX_TEXT_LENGTH].translate(_INVISIBLE).split())


def _too_long() -> OverTheLimit:
    return OverTheLimit(_TOO_LONG, lines=MAX_SHEET_LINES, cells=MAX_SHEET_CELLS)


def _too_wide(line: int) -> OverTheLimit:
    return OverTheLimit(
        N_("Line %(line)s has more than %(limit)s columns. Delete those not needed."),
        line=line,
        limit=MAX_COLUMNS,
    )
