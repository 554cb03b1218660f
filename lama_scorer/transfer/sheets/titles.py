"""What the titles and notes above some scores say: the date, the edition and the subject."""

import re
from bisect import bisect
from collections.abc import Container, Sequence, Set
from dataclasses import dataclass, replace

from lama_scorer.scoring import Edition

from ..dates import dates_in, has_weekday, is_date, is_filler
from ..rows import Cell, Row
from .cells import (
    edition_in,
    edition_named,
    heading_role,
    is_known,
    is_lama,
    known_in,
    label_role,
    may_be_name,
    mentions_lama,
    without_lama,
)

_YEAR = re.compile(r"\b(?:19|20)\d\d(?:[-–/]\d\d\b(?![-/]))?")
# A date after one of these ends a period or tells when the file was made.
_NO_DAY_OF_PLAY = re.compile(
    r"\d(?:\. ?)?[-–—/] ?$|\d\.? ?(?:[&+]|to|til|bis|and|og|und) ?$"
    r"|\b(?:since|siden|seit|ab|as of|per|stand)\b"
    r"|\b(?:export|eksport|print|utskr|skrevet|(?:aus)?gedruckt|saved|lagret|gespeichert|gener[aei]"
    r"|created|opprettet|erstellt|update|oppdatert|aktualisiert|modified|endret|geändert|download)",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Titles:
    known: Container[str]
    of_tab: Cell | None = None  # This is the tab's name, if that holds a date.
    dated: Cell | None = None  # This is the latest note that holds one.
    footers: tuple[Cell, ...] = ()  # These are the tab's dates, if they may follow their games.
    year: int | None = None
    edition: Edition | None = None
    subject: str = ""  # It may name the game or the occasion, as "Lama" and "Easter" do.

    def after(self, notes: Sequence[Row], header: Row | None = None) -> "Titles":
        """Returns what holds below these notes. A header may hold a title or a date too."""
        rows = list(notes)
        if header and header.cells:
            corner, *others = header.filled
            title = [] if is_known(corner, self.known) else [corner]
            rows.append(header._replace(cells=[*title, *filter(is_date, others)]))
        if not rows:
            return self
        text = "; ".join(" ".join(row.filled) for row in rows if row.cells)
        note = rows[0].cell(0)._replace(text=text)
        subject = self._subject(notes[-1]) if notes else self.subject
        titles, years = replace(self, subject=subject), set(_YEAR.findall(note.text))
        if years:
            titles = replace(titles, year=int(min(years)) if len("".join(years)) == 4 else None)
        if dates_in(note.text) or is_date(note.text):
            titles = replace(titles, dated=note)
        elif years or any(map(self._may_be_another_day, notes)):
            titles = replace(titles, dated=self.of_tab)
        edition = edition_in(note.text) or (None if is_lama(subject) and subject else self.edition)
        return replace(titles, edition=edition)

    def with_footers(self, rows: Sequence[Row], scored: Set[int]) -> "Titles":
        """Dates may follow their games if the first scores have none and one ends the tab."""
        first, last = min(scored, default=0), max(scored, default=0)
        top = self.after([row for row in rows if row.number <= first]).dated
        end = self.after([row for row in rows if row.number > last]).dated
        if top or not (end and self.only_date(end)):
            return self
        notes = (self.after([row]).dated for row in rows if row.number not in scored)
        return replace(self, footers=tuple(filter(None, notes)))

    def footer_below(self, cell: Cell) -> Cell | None:
        place = bisect(self.footers, cell)
        return self.footers[place] if place < len(self.footers) else None

    def only_date(self, cell: Cell) -> Cell | None:
        """Returns the date in a text, if it names one day on which games were played."""
        if is_date(cell.text):
            return cell
        found = dates_in(cell.text)
        if len({one[0] for one in found}) != 1:
            return None
        cues = _NO_DAY_OF_PLAY.findall(cell.text[: found[0].start()])
        are_names = all(cue.istitle() and is_known(cue, self.known) for cue in cues)  # Per is one.
        return cell._replace(text=found[0][0]) if are_names else None

    def _may_be_another_day(self, note: Row) -> bool:
        """A date holds across "Game 2" or "Kari won", but not across "Saturday" or "Night 2"."""
        text = " ".join(re.findall(r"\w+", without_lama(" ".join(note.filled))))
        is_a_label = label_role(text) or heading_role(text) or edition_named(text)
        return has_weekday(text) or not (is_a_label or known_in(text, self.known))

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
