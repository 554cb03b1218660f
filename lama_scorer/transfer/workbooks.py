"""The tabs of an Excel workbook, within the limits."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime, time
from typing import Any

from lama_scorer.i18n import N_

from .decoding import UNKNOWN_FORMAT, parse_xml
from .errors import (
    MAX_FORMATTING,
    MAX_SHEET_CELLS,
    MAX_UNPACKED_BYTES,
    MAX_ZIP_ENTRIES,
    OverTheLimit,
    UnreadableFile,
    excerpt,
)
from .rows import EXCELS_LAST_ROW, Tab, rows_of, too_long

# openpyxl warns of styles and extensions that it would drop on saving. Nothing is saved here.
warnings.filterwarnings("ignore", module=r"openpyxl\.")

_USUAL_ATTRIBUTES = 10  # An element with more counts as several.
_STRICT = b"purl.oclc.org/ooxml/spreadsheetml/main"
_USUAL_PACKING = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)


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
            raise too_long()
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
            if number > EXCELS_LAST_ROW or cells > 10 * MAX_SHEET_CELLS:
                raise too_long()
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
