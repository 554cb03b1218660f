"""What the titles and notes above some scores say: the date, the edition and the subject."""

import re
from collections.abc import Container, Sequence
from dataclasses import dataclass, replace

from lama_scorer.scoring import Edition

from ..dates import dates_in, is_date, is_filler
from ..rows import Cell, Row
from .cells import edition_in, is_lama, known_in, may_be_name, mentions_lama

_YEAR = re.compile(r"\b(?:19|20)\d\d(?:[-–/]\d\d\b(?![-/]))?")


@dataclass(frozen=True)
class Titles:
    known: Container[str]
    of_tab: Cell | None = None  # This is the tab's name, if that holds a date.
    dated: Cell | None = None  # This is the latest note that holds one.
    year: int | None = None
    edition: Edition | None = None
    subject: str = ""  # It may name the game or the occasion, as "Lama" and "Easter" do.

    def after(self, notes: Sequence[Row], header: Row | None = None) -> "Titles":
        """Returns what holds below these notes. A header may hold a title or a date too."""
        rows = list(notes)
        if header and header.cells:
            corner, *others = header.filled
            rows.append(header._replace(cells=[corner, *filter(is_date, others)]))
        if not rows:
            return self
        note = rows[0].cell(0)._replace(text="; ".join(" ".join(row.filled) for row in rows))
        subject = self._subject(notes[-1]) if notes else self.subject
        titles, years = replace(self, subject=subject), set(_YEAR.findall(note.text))
        is_numbered = re.search(r"\d \d", subject)  # It may be a date that we cannot read.
        if years:
            titles = replace(titles, year=int(min(years)) if len("".join(years)) == 4 else None)
        if dates_in(note.text) or is_date(note.text):
            titles = replace(titles, dated=note)
        elif years or (header and notes and (titles.may_be_another_game or is_numbered)):
            titles = replace(titles, dated=self.of_tab)  # The last date may no longer hold.
        edition = edition_in(note.text) or (None if is_lama(subject) and subject else self.edition)
        return replace(titles, edition=edition)

    def _subject(self, note: Row) -> str:
        """Returns what a title says beside its date. A remark about a player is no title."""
        text = " ".join(note.filled)
        for found in dates_in(text):
            text = text.replace(found[0], " ")
        words = [word for word in re.findall(r"\w+", text) if not is_filler(word)]
        return "" if known_in(text, self.known) else " ".join(words)

    @property
    def may_be_another_game(self) -> bool:
        has_digits = any(map(str.isdigit, self.subject))  # "Table 2" names no game.
        return may_be_name(self.subject) and not (has_digits or mentions_lama(self.subject))
