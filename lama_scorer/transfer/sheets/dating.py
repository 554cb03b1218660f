"""When a sheet's games were played: by their own dates, by a title, or by asking."""

import re
from collections import defaultdict
from collections.abc import Sequence
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from lama_scorer.i18n import _
from lama_scorer.scorebook.clock import checked_start, night_of, tonight
from lama_scorer.storage.values import Start

from ..dates import Calendar, dates_in, lacks_year, parse_date, with_year, written_day
from ..errors import excerpt
from ..findings import Findings, FoundGame
from ..questions import ColumnRole as Role
from ..questions import ImpossibleAnswer, Question
from ..rows import Cell, Row
from .proving import SheetGame

_HALF_A_YEAR, _TEN_MONTHS = timedelta(days=183), timedelta(days=304)


class _Undated(NamedTuple):
    """Games that have all this in common share one question about their date."""

    tab: str
    reason: str
    unclear: Cell | None  # A date in this cell is proposed, unless there is a day above.
    day_above: date | None = None


class Dater:
    """Dates the games of one file in their order, as a date without a year follows the last."""

    def __init__(self, findings: Findings, rows: Sequence[Row]) -> None:
        texts = dict.fromkeys(text for row in rows for text in row.cells)
        self._written = [found[0] for text in texts for found in dates_in(text)]
        self.findings, self.calendar = findings, Calendar(findings, self._written)
        self._last: date | None = None
        self._title_year: int | None = None
        self._direction = 0  # Once two dates show it, this is 1, or -1 with the newest first.
        self._has_times_of_day = False
        self._titled: list[FoundGame] = []
        self._waiting: dict[_Undated, list[FoundGame]] = defaultdict(list)

    def set_date(self, game: SheetGame, found: FoundGame) -> None:
        own, titles = game.detail(Role.DATE), game.lines[0].titles
        first = min(game.lines[0].hands.values())
        if titles.year != self._title_year:
            self._last, self._title_year = None, titles.year
        found.lacks_own_date = not (own and any(map(str.isdigit, own.text)))
        if own and not found.lacks_own_date:
            found.started = self._read(titles.only_date(own) or own, found)
            if clock := game.detail(Role.TIME):
                found.started = self._with_time(found.started, clock, found)
        elif not own and (footer := titles.footer_below(first)):
            reason = _("When was it played? “%(text)s” stands below it.", text=excerpt(footer.text))
            self._waiting[_Undated(first.tab, reason, footer)].append(found)
        elif not own and titles.dated and (written := titles.only_date(titles.dated)):
            found.started = self._read(written, found)
            self._titled.append(found)
        else:
            unclear = own or titles.dated
            reason = _("When was it played? The sheet gives no date for it.")
            reason = _unclear(unclear.text) if unclear else reason
            self._waiting[_Undated(first.tab, reason, unclear, self._last)].append(found)

    def ask_for_the_rest(self) -> None:
        given = self.findings.options.date
        # Where it answers no question, the option can only be meant to overrule the titles.
        is_an_answer = any(one.option == "date" for one in self.findings.questions.values())
        if given and not (is_an_answer or self._waiting):
            for found in self._titled:
                found.started = given
        for (_tab, reason, unclear, day_above), games in self._waiting.items():
            hints = [one[0] for one in dates_in(unclear.text)] if unclear else self._written
            hinted = (one.day_first or one.month_first for one in map(parse_date, hints) if one)
            proposal = self.findings.known.earlier_night(games) or day_above or next(hinted, None)
            day = self._ask(games[0], reason, proposal or tonight(self.findings.timezone), given)
            for found in games:
                found.started = day

    def _ask(self, found: FoundGame, reason: str, proposal: date, given: date | None) -> date:
        options, answer = self.findings.options, given.isoformat() if given else None
        question = Question("date", found.where, reason, proposal.isoformat(), answer=answer)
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

    def _read(self, cell: Cell, found: FoundGame) -> Start:
        written = re.sub(r"^\d+\.\d$", r"\g<0>.", cell.text)  # Here 14.2 is no fraction.
        if lacks_year(written):
            year = self._year_of(cell._replace(text=written), found)
            found.warnings.append(_("Dates without a year are taken to be in %(year)s.", year=year))
            written = with_year(written, year)
        started = self.calendar.read(written, cell.address)
        day = started.date() if isinstance(started, datetime) else started
        if self._last and day != self._last:
            self._direction = 1 if day > self._last else -1
        self._last = day
        # Spreadsheets write a bare day as midnight, which would belong to the night before.
        return day if isinstance(started, datetime) and started.time() == time() else started

    def _with_time(self, day: Start, clock: Cell, found: FoundGame) -> Start:
        """An early hour may belong to either night, or be how long the game took."""
        written = f"{day} {clock.text}"
        started = self.calendar.read(written) if parse_date(written) else day
        if started == day or not isinstance(started, datetime):
            return day
        night = night_of(started, self.findings.timezone)
        if night == day:
            self._has_times_of_day = True
            return started
        if started.hour == 0 and not self._has_times_of_day:
            return day
        reason, given = _unclear(f"{written_day(day)} {clock.text}"), self.findings.options.date
        answer = self._ask(found, reason, night, given if given in (day, night) else None)
        return started if answer == night else answer

    def _year_of(self, cell: Cell, found: FoundGame) -> int:
        """Goes by the date above, with a turn at New Year, or by the title, or else asks."""
        day = self.calendar.read(with_year(cell.text, 2000), cell.address)
        today, last = tonight(self.findings.timezone), self._last
        year = self._title_year or today.year - ((day.month, day.day) > (today.month, today.day))
        if last:
            step = date(2000, day.month, day.day) - last.replace(year=2000)
            direction = self._direction or 1
            turn = direction if step * direction < -_HALF_A_YEAR else 0
            if self._title_year:  # After a long gap, the list may run backwards within that year.
                is_open = bool(turn) and abs(step) < _TEN_MONTHS
            else:  # A long step forwards may be a short one back, until the direction shows.
                is_open = step > _HALF_A_YEAR and not self._direction
            if not is_open:
                return last.year + turn
            year = self._title_year or last.year
        elif self._title_year:
            return year
        proposal = date(year, day.month, 1) + timedelta(days=day.day - 1)
        reason = _("When was it played? “%(text)s” has no year.", text=excerpt(cell.text))
        return self._ask(found, reason, proposal, self.findings.options.date).year


def _unclear(text: str) -> str:
    return _("When was it played? “%(text)s” is no clear date.", text=excerpt(text))
