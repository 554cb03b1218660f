"""When a sheet's games were played: by their own dates, by a title, or by asking."""

import re
from collections import defaultdict
from collections.abc import Sequence
from datetime import date, datetime, time, timedelta

from lama_scorer.i18n import _
from lama_scorer.scorebook.clock import checked_start, tonight
from lama_scorer.storage.values import Start

from ..dates import Calendar, dates_in, is_date, lacks_year, parse_date, with_year, written_day
from ..errors import excerpt
from ..findings import Findings, FoundGame
from ..questions import ColumnRole as Role
from ..questions import ImpossibleAnswer, Question
from ..rows import Cell, Row
from .proving import SheetGame

# A date after one of these ends a period or tells when the file was made.
_NO_DAY_OF_PLAY = re.compile(
    r"\d(?:\. ?)?[-–—/] ?$|\d\.? ?(?:[&+]|to|til|bis|and|og|und) ?$"
    r"|\b(?:since|siden|seit|ab|as of|per|stand)\b"
    r"|\b(?:export|eksport|print|utskr|skrevet|(?:aus)?gedruckt|saved|lagret|gespeichert|gener[aei]"
    r"|created|opprettet|erstellt|update|oppdatert|aktualisiert|modified|endret|geändert|download)",
    re.IGNORECASE,
)
_HALF_A_YEAR, _TEN_MONTHS = timedelta(days=183), timedelta(days=304)


class Dater:
    """Dates the games of one file in their order, as a date without a year follows the last."""

    def __init__(self, findings: Findings, rows: Sequence[Row]) -> None:
        texts = dict.fromkeys(text for row in rows for text in row.cells)
        self._written = [found[0] for text in texts for found in dates_in(text)]
        self.findings, self.calendar = findings, Calendar(findings, self._written)
        self._last: date | None = None
        self._title_year: int | None = None
        self._is_newest_first = False
        self._titled: list[FoundGame] = []
        # These must be asked about, once for each tab and each cell that leaves the date unclear.
        self._waiting: dict[tuple[str, Cell | None], list[FoundGame]] = defaultdict(list)

    def set_date(self, game: SheetGame, found: FoundGame) -> None:
        own, titles = game.detail(Role.DATE), game.lines[0].titles
        if titles.year != self._title_year:
            self._last, self._title_year = None, titles.year
        found.is_undated = not (own and any(map(str.isdigit, own.text)))
        if own and not found.is_undated:
            found.started = self._read(_only_date(own) or own, found, game.detail(Role.TIME))
        elif titles.dated and not own and (written := _only_date(titles.dated)):
            found.started = self._read(written, found)
            self._titled.append(found)
        else:
            self._waiting[min(game.names.values()).tab, own or titles.dated].append(found)

    def ask_for_the_rest(self) -> None:
        given = self.findings.options.date
        # Where every game has a date, the option can only be meant to overrule the titles.
        if given and not self._waiting:
            for found in self._titled:
                found.started = given
        for (_tab, unclear), games in self._waiting.items():
            reason, hints = _("When was it played? The sheet gives no date."), self._written
            if unclear:
                text, hints = excerpt(unclear.text), [one[0] for one in dates_in(unclear.text)]
                reason = _("When was it played? “%(text)s” is no clear date.", text=text)
            hinted = (one.day_first or one.month_first for one in map(parse_date, hints) if one)
            proposal = self.findings.known.earlier_night(games) or self._last or next(hinted, None)
            day = self._ask(games[0], reason, proposal or tonight(self.findings.timezone))
            for found in games:
                found.started = day

    def _ask(self, found: FoundGame, reason: str, proposal: date) -> date:
        options = self.findings.options
        given = options.date.isoformat() if options.date else None
        question = Question("date", found.where, reason, proposal.isoformat(), answer=given)
        answer = self.findings.ask(question)
        if options.accept and not given and question.id not in options.answers:
            warning = _("No clear date was found, so it is %(date)s.", date=written_day(proposal))
            found.warnings.append(warning)
        try:
            day = date.fromisoformat(answer)
        except ValueError as error:
            raise ImpossibleAnswer(question, answer) from error
        checked_start(day, self.findings.timezone)
        return day

    def _read(self, cell: Cell, found: FoundGame, clock: Cell | None = None) -> Start:
        written = re.sub(r"^\d+\.\d$", r"\g<0>.", cell.text)  # Here 14.2 is no fraction.
        if lacks_year(written):
            year = self._year_of(cell._replace(text=written), found)
            found.warnings.append(_("Dates without a year are taken to be in %(year)s.", year=year))
            written = with_year(written, year)
        # A time such as 0:25 is more likely how long the game took.
        if clock and not re.match(r"0+\D", clock.text) and parse_date(f"{written} {clock.text}"):
            written = f"{written} {clock.text}"
        started = self.calendar.read(written, cell.address)
        day = started.date() if isinstance(started, datetime) else started
        if self._last and day != self._last:
            self._is_newest_first = day < self._last
        self._last = day
        # Spreadsheets write a bare day as midnight, which would belong to the night before.
        return day if isinstance(started, datetime) and started.time() == time() else started

    def _year_of(self, cell: Cell, found: FoundGame) -> int:
        """Goes by the date above, with a turn at New Year, or by the title, or else asks."""
        day = self.calendar.read(with_year(cell.text, 2000), cell.address)
        today, last = tonight(self.findings.timezone), self._last
        year = self._title_year or today.year - ((day.month, day.day) > (today.month, today.day))
        if last:
            step = date(2000, day.month, day.day) - last.replace(year=2000)
            turn = -(step > _HALF_A_YEAR) if self._is_newest_first else -step > _HALF_A_YEAR
            # After a long gap, a list under a year may as well run backwards within it.
            if not (turn and self._title_year and abs(step) < _TEN_MONTHS):
                return last.year + turn
        elif self._title_year:
            return year
        proposal = date(year, day.month, 1) + timedelta(days=day.day - 1)
        reason = _("When was it played? “%(text)s” has no year.", text=excerpt(cell.text))
        return self._ask(found, reason, proposal).year


def _only_date(cell: Cell) -> Cell | None:
    """Returns the date in a text, if it names one day on which games were played."""
    if is_date(cell.text):
        return cell
    found = dates_in(cell.text)
    is_one = len({one[0] for one in found}) == 1
    if is_one and not _NO_DAY_OF_PLAY.search(cell.text[: found[0].start()]):
        return cell._replace(text=found[0][0])
    return None
