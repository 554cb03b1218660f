"""When a sheet's games were played: by their own dates, by a title, or by asking."""

import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, datetime, time, timedelta

from lama_scorer.i18n import _
from lama_scorer.scorebook.clock import checked_start, tonight
from lama_scorer.storage.values import Start

from ..dates import Calendar, dates_in, is_date, lacks_year, parse_date, with_year, written_day
from ..errors import excerpt
from ..findings import Findings, FoundGame
from ..questions import ColumnRole as Role
from ..questions import ImpossibleAnswer, Question
from ..rows import Cell
from .proving import SheetGame

# A date after one of these begins a period or tells when the file was made.
_NO_DAY_OF_PLAY = re.compile(
    r"\d(?:\. ?)?[-–—/] ?$|\d\.? ?(?:[&+]|to|til|bis|and|og|und) ?$"
    r"|\b(?:since|siden|seit|ab|as of|per|stand)\b"
    r"|\b(?:export|eksport|print|utskr|skrevet|(?:aus)?gedruckt|saved|lagret|gespeichert|gener[aei]"
    r"|created|opprettet|erstellt|update|oppdatert|aktualisiert|modified|endret|geändert|download)",
    re.IGNORECASE,
)
_HALF_A_YEAR = timedelta(days=183)


class Dater:
    """Dates the games of one file in their order, as a date without a year follows the last."""

    def __init__(self, findings: Findings, calendar: Calendar) -> None:
        self.findings, self.calendar = findings, calendar
        self._last: date | None = None
        self._last_title_year: int | None = None
        self._is_newest_first = False
        self._titled: list[FoundGame] = []
        # The games that must be asked about, by tab and by the cell that leaves their date unclear.
        self._waiting: dict[tuple[str, Cell | None], list[FoundGame]] = defaultdict(list)

    def set_date(self, game: SheetGame, found: FoundGame) -> None:
        own, titles = game.about(Role.DATE), game.lines[0].titles
        if own and any(map(str.isdigit, own.text)):
            found.started = self._read(own, titles.year, found, game.about(Role.TIME))
            return
        found.is_undated = True
        title = titles.dated
        if title and not own and (written := _only_date(title)):
            found.started = self._read(written, titles.year, found)
            self._titled.append(found)
        else:
            self._waiting[game.names[0].tab, own or title].append(found)

    def finish(self, any_date: Cell | None) -> None:
        """Asks for the missing dates. `any_date` is a note that holds one, wherever it stands."""
        given = self.findings.options.date
        # Where every game has a date, the option can only be meant to overrule the titles.
        for found in self._titled if given and not self._waiting else ():
            found.started = given
        for (_tab, unclear), games in self._waiting.items():
            day = self._ask_for_date(games, unclear, unclear or any_date)
            for found in games:
                found.started = day

    def _ask_for_date(
        self, games: Sequence[FoundGame], unclear: Cell | None, hint: Cell | None
    ) -> date:
        reason = _("When was it played? The sheet gives no date.")
        if unclear:
            reason = _(
                "When was it played? “%(text)s” is no clear date.", text=excerpt(unclear.text)
            )
        hinted = [parse_date(found[0]) for found in dates_in(hint.text)] if hint else []
        proposal = (
            self.findings.known.earlier_night(games)
            or next((one.day_first or one.month_first for one in hinted if one), None)
            or self._last
            or tonight(self.findings.timezone)
        )
        return self._ask(games[0], reason, proposal)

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

    def _read(
        self, cell: Cell, title_year: int | None, found: FoundGame, clock: Cell | None = None
    ) -> Start:
        written = re.sub(r"^\d+\.\d$", r"\g<0>.", cell.text)  # Here 14.2 is no fraction.
        if not is_date(written) and len(within := dates_in(written)) == 1:
            written = within[0][0]
        if title_year != self._last_title_year:
            self._last, self._last_title_year = None, title_year
        if lacks_year(written):
            year = self._year_of(written, cell, title_year, found)
            found.warnings.append(_("Dates without a year are taken to be in %(year)s.", year=year))
            written = with_year(written, year)
        # A time such as 0:25 is more likely how long the game took.
        timed = parse_date(f"{written} {clock.text}") if clock else None
        if clock and timed and timed.clock and timed.clock.hour:
            written = f"{written} {clock.text}"
        started = self.calendar.read(written, cell.address)
        day = started.date() if isinstance(started, datetime) else started
        if self._last and day != self._last:
            self._is_newest_first = day < self._last
        self._last = day
        # Spreadsheets write a bare day as midnight, which would belong to the night before.
        return day if isinstance(started, datetime) and started.time() == time() else started

    def _year_of(self, written: str, cell: Cell, title_year: int | None, found: FoundGame) -> int:
        """The year of the date above, which turns at New Year; else the title's; else asked."""
        day = self.calendar.read(with_year(written, 2000), cell.address)
        if last := self._last:
            step = date(2000, day.month, day.day) - last.replace(year=2000)
            if self._is_newest_first:
                return last.year - (step > _HALF_A_YEAR)
            return last.year + (-step > _HALF_A_YEAR)
        if title_year:
            return title_year
        today = tonight(self.findings.timezone)
        year = today.year - ((day.month, day.day) > (today.month, today.day))
        with suppress(ValueError):  # on 29 February
            today = date(year, day.month, day.day)
        reason = _("When was it played? “%(text)s” has no year.", text=excerpt(written))
        return self._ask(found, reason, today).year


def _only_date(title: Cell) -> Cell | None:
    """The date in a title, if it names one day on which games were played."""
    if is_date(title.text):
        return title
    found = dates_in(title.text)
    if len({one[0] for one in found}) != 1 or _NO_DAY_OF_PLAY.search(
        title.text[: found[0].start()]
    ):
        return None
    return title._replace(text=found[0][0])
