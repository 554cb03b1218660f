"""The date in a title such as "Lama 24.12.2024", for the games under it."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from lama_scorer.i18n import _
from lama_scorer.scorebook.errors import DateOutOfRange

from ..dates import Calendar, parse_date
from ..errors import BadGame
from ..findings import Findings
from ..tables import Cell, Row

_DAY = r"\d{1,2}(?:st|nd|rd|th|\.)?"
_MONTH = r"(?:jan|jän|feb|m[aä]r|apr|ma[iye]|ju[nl]|aug|sep|o[ck]t|nov|de[csz])[a-z]{0,6}\.?"
_DATE = re.compile(
    r"(?<![\w.])(?:\d{4}[-./]\d\d?[-./]\d\d?|\d\d?-\d\d?-\d{4}"
    r"|\d\d?(?:\. ?\d\d?\. ?|/\d\d?/)(?:\d{4}|\d\d)"
    rf"|{_DAY}[ -]?(?:of )?{_MONTH},?[ -]\d{{4}}|{_MONTH} {_DAY},? \d{{4}})(?!\.?\d)"
)
_RANGE = re.compile(r"\d\.? ?(?:[-–—/&+]|to|til|bis|and|og|und) ?$")
# Such a date tells when the file was made, not when the games were played.
_ABOUT_THE_FILE = re.compile(
    r"\b(?:export|eksport|print|utskr|skrevet|(?:aus)?gedruckt|saved|lagret|gespeichert|gener[aei]"
    r"|created|opprettet|erstellt|updated|oppdatert|aktualisiert|modified|endret|geändert"
    r"|download|lastet|heruntergeladen|as of\b|stand\b)"
)
_LONGEST = 500


class Title(NamedTuple):
    cell: Cell
    date: str | None  # as written; None where it names several days


def title_of(row: Row, table: str = "") -> Title | None:
    """None unless the row tells when games were played."""
    text = " ".join(filter(None, row.cells))[:_LONGEST].lower()
    found = [match for match in _DATE.finditer(text) if parse_date(match[0])]
    if not found or _ABOUT_THE_FILE.search(text):
        return None
    is_range = _RANGE.search(text[: found[0].start()])
    is_clear = len({parse_date(match[0]) for match in found}) == 1 and not is_range
    column = next(place for place, cell in enumerate(row.cells) if cell)
    return Title(Cell(text, row.number, column, table), found[0][0] if is_clear else None)


def as_one(titles: Sequence[Title]) -> list[Title]:
    """Titles above the same names must agree."""
    days = {title.date and parse_date(title.date) for title in titles}
    return [title._replace(date=None) if len(days) > 1 else title for title in titles[-1:]]


def title_above(row: int, titles: Sequence[Title]) -> Title | None:
    place = bisect_left(titles, row, key=lambda title: title.cell.row)
    return titles[place - 1] if place else None


class TitleDates:
    """Reads each title once. One that is unclear skips no game: it is left unused, and told of."""

    def __init__(self, findings: Findings, calendar: Calendar) -> None:
        self.findings, self.calendar = findings, calendar
        self.days: dict[Title, date | None] = {}

    def read(self, title: Title) -> date | None:
        if title not in self.days and not self.findings.options.date:
            self.days[title] = self._day(title)
        return self.days.get(title)

    def _day(self, title: Title) -> date | None:
        if title.date:
            with suppress(BadGame, DateOutOfRange):
                return self.calendar.read(title.date, title.cell.address)
        reason = _("The date in the title is unclear, and was not used.")
        self.findings.warn(title.cell.address, reason)
        return None
