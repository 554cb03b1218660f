"""Dates as people and spreadsheets write them, in English, Norwegian and German."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from functools import lru_cache
from typing import NamedTuple

from babel.dates import get_day_names, get_month_names

from lama_scorer.i18n import LANGUAGES, _
from lama_scorer.scorebook.clock import NOON, checked_instant

from .errors import BadGame, excerpt
from .findings import Findings
from .questions import Question, choices_of

_LOCALES = (*LANGUAGES, "de_AT")


def _beginnings(name: str, shortest: int) -> set[str]:
    name = name.lower().rstrip(".")
    spellings = (name, name.replace("ä", "ae"))
    return {text[:length] for text in spellings for length in range(shortest, len(text) + 1)}


_MONTHS = {"mrz": 3} | {  # German Excel's own short form
    start: number
    for locale in _LOCALES
    for number, name in get_month_names(locale=locale).items()
    for start in _beginnings(name, 3)
}
_WEEKDAYS = [name for locale in _LOCALES for name in get_day_names(locale=locale).values()]
_FILLERS = {"st", "nd", "rd", "th", "of", "the", "at", "den", "kl", "um", "uhr"}.union(
    *(_beginnings(name, 2) for name in (*_WEEKDAYS, "sonnabend"))
)
_DAY = r"\d{1,2}(?:st|nd|rd|th|\.)?"
_MONTH = rf"(?:{'|'.join(_MONTHS)})\.?"
_DATE_IN_TEXT = re.compile(
    r"(?<![\w.])(?:\d{4}[-./]\d\d?[-./]\d\d?|(?:19|20)\d{6}|\d\d?-\d\d?-(?:\d{4}|\d\d)"
    r"|\d\d?(?:\. ?\d\d?\. ?\d{4}|\.\d\d?\.(?:\d\d)?|\.\d\d(?!:)"
    r"|/\d\d?(?:[-/](?:\d{4}|\d\d)| \d{4})?)"
    rf"|{_DAY}[ -]?(?:of )?{_MONTH}(?:,?[ -]\d{{4}}|-\d\d)?|{_MONTH} {_DAY}(?:,? \d{{4}})?)"
    r"(?!\.?\d|(?!t\d)[^\W\d_])",  # Only the T of an ISO time may follow directly.
    re.IGNORECASE,
)
_CLOCK = re.compile(
    r"(?:(?<=\d)t|[ ,]+)(\d{1,2})[:.](\d\d)(?:[:.](\d\d)(?:[.,](\d{1,9}))?)?"
    r" ?([ap]m)? ?(z|utc|gmt|[+-]\d\d(?::?\d\d)?)?(?: uhr)?$"
)
_EXCEL_EPOCH = date(1899, 12, 30)
_LONGEST = 60


class WrittenDate(NamedTuple):
    """Both readings of a date. They differ only where slashes or dashes leave the order open."""

    day_first: date | None
    month_first: date | None
    clock: time | None = None

    @property
    def days(self) -> tuple[date | None, date | None]:
        return self.day_first, self.month_first

    @property
    def is_open(self) -> bool:
        return None not in self.days and self.day_first != self.month_first


def parse_date(written: str) -> WrittenDate | None:
    return _parse(" ".join(written.lower().split())) if len(written) <= _LONGEST else None


def is_date(written: str) -> bool:
    return parse_date(written) is not None or lacks_year(written)


@lru_cache(maxsize=4096)
def lacks_year(written: str) -> bool:
    """As in "14.feb", "14.02." and "14/2"."""
    is_figure = re.fullmatch(r"-?\d+(?:\.\d|-\d+)?", written)
    return not (is_figure or parse_date(written)) and bool(parse_date(with_year(written, 2000)))


def is_filler(word: str) -> bool:
    """Whether it is a weekday, or another word that merely goes with a date."""
    return word.lower() in _FILLERS


def has_weekday(text: str) -> bool:
    return any(name.lower() in text.lower() for name in _WEEKDAYS)


def with_year(written: str, year: int) -> str:
    return f"{written}/{year}" if "/" in written else f"{written} {year}"


def dates_in(text: str) -> list[re.Match[str]]:
    return [found for found in _DATE_IN_TEXT.finditer(text) if is_date(found[0])]


@lru_cache(maxsize=1024)
def _parse(text: str) -> WrittenDate | None:
    if serial := re.fullmatch(r"([3-7]\d{4})([.,]\d+)?", text):  # Excel's count of days
        day = _EXCEL_EPOCH + timedelta(days=int(serial[1]))
        minutes = min(round(float((serial[2] or "0").replace(",", ".")) * 1440), 1439)
        return WrittenDate(day, day, time(*divmod(minutes, 60)) if minutes else None)
    if (found := _CLOCK.search(text)) and any(days := _read_days(text[: found.start()])):
        with suppress(ValueError):
            return WrittenDate(*days, _read_clock(found))
        return None
    days = _read_days(text)
    return WrittenDate(*days) if any(days) else None


def _read_clock(found: re.Match[str]) -> time:
    hour, minute, second, fraction, half, zone = found.groups("")
    hours = int(hour) % 12 + 12 * (half == "pm") if half else int(hour)
    offset = "Z" if zone.isalpha() else zone
    return time.fromisoformat(f"{hours:02}:{minute}:{second or '00'}.{fraction or 0}{offset}")


def _read_days(text: str) -> tuple[date | None, date | None]:
    numbers = re.findall(r"\d+", text)
    words = [word for word in re.findall(r"[^\W\d_]+", text) if word not in _FILLERS]
    if len(numbers) == 1 and len(numbers[0]) == 8:
        numbers = [numbers[0][:4], numbers[0][4:6], numbers[0][6:]]
    if len(words) == 1 and words[0] in _MONTHS and len(numbers) == 2:
        day, year = reversed(numbers) if len(numbers[0]) == 4 else numbers
        return (_day(year, str(_MONTHS[words[0]]), day),) * 2
    if words or len(numbers) != 3:
        return None, None
    first, second, third = numbers
    if len(first) == 4:
        return (_day(first, second, third),) * 2
    if re.search(r"/\d+[- ]", text):  # 14/2-25 is Nordic handwriting, and always day first.
        return (_day(third, second, first),) * 2
    if "/" in text or "-" in text:
        return _day(third, second, first), _day(third, first, second)
    return (_day(third, second, first) if "." in text else None,) * 2


def _day(year: str, month: str, day: str) -> date | None:
    if len(year) not in (2, 4) or len(month) > 2 or len(day) > 2:
        return None
    century = 0 if len(year) == 4 else 1900 if int(year) >= 70 else 2000
    with suppress(ValueError):
        return date(century + int(year), int(month), int(day))
    return None


class Calendar:
    """Reads the dates of one file. A date such as 24/12/2025 settles the order for all of them."""

    def __init__(self, findings: Findings, written: Iterable[str] = ()) -> None:
        self.findings = findings
        texts = (with_year(text, 2000) if lacks_year(text) else text for text in set(written))
        dates = list(filter(None, map(parse_date, texts)))
        orders = {"day_first" for parsed in dates if not parsed.month_first}
        orders |= {"month_first" for parsed in dates if not parsed.day_first}
        self.order = findings.options.date_order or (orders.pop() if len(orders) == 1 else None)

    def read(self, written: str, cell: str | None = None) -> datetime | date:
        """A day, or an instant if there is a time of day."""
        parsed = parse_date(written)
        if parsed is None:
            reason = _("“%(text)s” is not a date. Write it as 24.12.2025.", text=excerpt(written))
            raise BadGame(reason, cell)
        if parsed.is_open and not self.order:
            reason = _("Does the day or the month come first in “%(text)s”?", text=excerpt(written))
            choices = choices_of("date_order")
            question = Question("date_order", cell or written, reason, "day_first", choices)
            self.order = self.findings.ask(question)
        days = parsed.days[::-1] if self.order == "month_first" else parsed.days
        day = next(filter(None, days))
        moment = checked_instant(
            datetime.combine(day, parsed.clock or NOON), self.findings.timezone
        )
        return day if parsed.clock is None else moment


def written_day(day: date) -> str:
    return f"{day:%d.%m.%Y}"
