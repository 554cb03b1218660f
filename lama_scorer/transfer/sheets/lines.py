"""A table's scores as lines that look alike for every shape.

A line is a round, a game's result or a sum, with a cell for each player. Where the names stand on
top, each row is a line. Where they stand in a column, the rows of one table of players are taken
together, and each column of scores is a line: one in a long table, and several in a turned one.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

from lama_scorer.i18n import _
from lama_scorer.scorebook.text import name_key
from lama_scorer.scoring import Edition

from ..dates import dates_in, is_date
from ..errors import excerpt
from ..findings import player_key
from ..questions import ColumnRole as Role
from ..rows import Cell, Row
from .cells import (
    edition_in,
    hand_and_total,
    heading_role,
    is_known,
    is_lama,
    label_number,
    may_be_name,
    number_in,
    numbers_a_line,
    subject_of,
)
from .columns import Layout, role_of_labels
from .tables import has_scores, note_in

_ABOUT = (Role.ROUND, Role.GAME, Role.DATE, Role.TIME, Role.EDITION, Role.LOCATION)
_YEAR = re.compile(r"\b(?:19|20)\d\d(?:[-–/]\d\d\b(?![-/]))?")


@dataclass(frozen=True)
class Titles:
    """What the titles and notes have said so far, from the top of a tab."""

    dated: Cell | None = None  # the latest that holds a date
    subject: str = ""  # of the latest, which may name the game or the occasion
    year: int | None = None
    edition: Edition | None = None

    def after(self, note: Cell) -> "Titles":
        titles, years = self, set(_YEAR.findall(note.text))
        if years:
            titles = Titles(year=int(min(years)) if len("".join(years)) == 4 else None)
        if dates_in(note.text) or is_date(note.text):
            titles = replace(titles, dated=note)
        edition = edition_in(note.text)
        return replace(titles, edition=edition or (None if is_lama(note.text) else self.edition))


class Score(NamedTuple):
    name: Cell
    hand: Cell
    total: Cell | None = None  # as the sheet has it, after this hand


@dataclass(slots=True)
class Line:
    scores: dict[str, Score]  # by player key
    about: dict[Role, Cell]
    titles: Titles
    label: str = ""  # a word in front of the scores that means nothing to us
    is_sum: bool = False  # by its label
    is_after_gap: bool = False
    is_after_note: bool = False
    is_first: bool = False  # the names begin again here
    is_odd: bool = False  # a word labels it, such as "Wins", where the others have numbers or dates
    doubt: str | None = None  # why it may be misread

    @property
    def numbers(self) -> dict[str, int]:
        written = ((key, number_in(score.hand.text)) for key, score in self.scores.items())
        return {key: number for key, number in written if number is not None}

    @property
    def round_number(self) -> int | None:
        return label_number(self.text(Role.ROUND), Role.ROUND)

    def text(self, role: Role) -> str:
        return self.about[role].text if role in self.about else ""


# Rows of scores, each with a line that says all about it but the scores.
_Rows = list[tuple[Row, Line]]


def lines_of(layout: Layout, titles: Titles) -> tuple[list[Line], Titles]:
    """The table's lines, and the titles that hold below it."""
    rows, titles = _described_rows(layout, titles)
    if len(layout.places(Role.NAME)) == 1:
        return list(_lines_by_column(layout, rows)), titles
    names, points = layout.places(Role.NAME), layout.places(Role.POINTS)
    beside = [place + 1 for place in names]
    pairs = list(zip(names, beside if set(beside) <= set(points) else points, strict=False))
    players, totals = layout.places(Role.PLAYER), layout.places(Role.TOTAL)
    totals_of = dict(zip(players, totals, strict=True)) if len(totals) == len(players) else {}
    for row, line in rows:
        for place in players:
            total = row.cell(totals_of[place]) if place in totals_of else None
            _add_score(line, layout.headings[place], row.cell(place), total)
        for name, hand in pairs:
            if row.text(name) or row.text(hand):
                _add_score(line, row.cell(name), row.cell(hand))
    return [line for _row, line in rows], titles


def _described_rows(layout: Layout, titles: Titles) -> tuple[_Rows, Titles]:
    rows: _Rows = []
    about: dict[Role, Cell] = {}
    described = [(layout.roles[place], place) for place in reversed(layout.places(*_ABOUT))]
    first_score = min(layout.places(Role.PLAYER, Role.POINTS, Role.NAME), default=0)
    # A sum is labelled in front of its scores or after them, but not inside a comment.
    last = layout.places(Role.IGNORE)[-1:] if not layout.headings[-1].text else []
    labels = sorted({*range(first_score), *layout.places(*_ABOUT), *last})
    steps = [below.number - row.number for row, below in pairwise(layout.table.rows)]
    spacing, is_after_note = min(steps, default=1), False
    # Where the first row has a number or a date, a word marks a line of another kind.
    first = next(filter(has_scores, layout.table.rows))
    counting = {*range(first_score)[:1], *layout.places(Role.ROUND, Role.GAME, Role.DATE)}
    counting = {place for place in counting if not _is_word(first.text(place))}
    for row, step in zip(layout.table.rows, [0, *steps], strict=True):
        if not has_scores(row):
            earlier, titles, is_after_note = titles, titles.after(note_in(row)), True
            titles = replace(titles, subject=subject_of(note_in(row).text, layout.known))
            about = about if titles.dated == earlier.dated else {}
            continue
        line = Line({}, {}, titles, is_after_gap=step > spacing, is_after_note=is_after_note)
        line.is_sum = any(heading_role(row.text(place)) is Role.TOTAL for place in labels)
        line.is_odd = any(_is_word(row.text(place)) for place in counting)
        own = {role: row.cell(place) for role, place in described if row.text(place)}
        line.about = about | own
        if first_score and may_be_name(row.text(0)) and not is_known(row.text(0), layout.known):
            line.label = row.text(0)
        if not (line.is_sum or line.is_odd):
            # An empty date or game repeats the one above. In a long table, so does a round.
            repeated = (Role.DATE, Role.GAME, *[Role.ROUND] * (Role.NAME in layout.roles))
            about = {role: line.about[role] for role in repeated if role in line.about}
        rows.append((row, line))
        is_after_note = False
    return rows, titles


def _is_word(text: str) -> bool:
    return may_be_name(text) or is_lama(text) or bool(heading_role(text))


def _lines_by_column(layout: Layout, rows: _Rows) -> Iterator[Line]:
    (name,), scores = layout.places(Role.NAME), layout.places(Role.POINTS)
    totals = layout.places(Role.TOTAL)

    def is_a_players(row: Row, line: Line) -> bool:
        """Not so the rows of details, nor a sum over all players."""
        text = row.text(name)
        is_label = heading_role(text) or (line.is_sum and not text)
        return is_known(text, layout.known) or not is_label

    rows = [(row, line) for row, line in rows if is_a_players(row, line)]
    # A total beside a single score is a running one, and after several it is their sum.
    beside = totals[0] if totals and len(scores) == 1 else None
    places = scores if len(scores) == 1 else sorted(scores + totals)
    if len(scores) == 1 and may_be_name(heading := layout.headings[scores[0]].text):
        doubt = _("“%(text)s” may be something other than points.", text=excerpt(heading))
        rows = [(row, replace(line, doubt=doubt)) for row, line in rows]
    about, earlier = _about_columns(layout, name, places), None
    for group in _seatings(rows, name):
        first = group[0][1]
        seated = {name_key(row.text(name)) for row, _line in group}
        for place in places:
            line = replace(first, scores={}, about=first.about | about[place])
            for row, _line in group:
                total = None if beside is None else row.cell(beside)
                _add_score(line, row.cell(name), row.cell(place), total)
            hands = [score.hand.text for score in line.scores.values()]
            line.is_sum |= place in totals or all(hand.startswith("=") for hand in hands)
            if place != places[0]:
                line.is_after_gap = line.is_after_note = False
            is_new_table = seated != earlier and line.round_number in (None, 1)
            line.is_first = place == places[0] and (len(places) > 1 or is_new_table)
            yield line
        earlier = seated


def _about_columns(layout: Layout, name: int, places: list[int]) -> dict[int, dict[Role, Cell]]:
    """What the rows on top say of each column of scores. A date holds until the next one."""
    header, about, dated = layout.table.header, {}, {}
    upper = [row for row in layout.table.above if len(row.filled) > 2 or not row.text(0)]
    for place in places:
        own: dict[Role, Cell] = {}
        for row in (*upper, header):
            cell, called = row.cell(place), heading_role(row.text(name))
            if is_date(cell.text):
                dated = {Role.DATE: cell}
            elif cell.text and called in (Role.GAME, Role.EDITION, Role.LOCATION):
                own[called] = cell
            elif numbers_a_line(cell.text):
                own[role_of_labels([cell.text])] = cell
        about[place] = dated | own
    return about


def _add_score(line: Line, name: Cell, written: Cell, total: Cell | None = None) -> None:
    hand, in_brackets = hand_and_total(written.text)
    if hand != written.text:
        written = written._replace(text=hand)
    total = written._replace(text=in_brackets) if in_brackets else total
    key = player_key(name.text)
    # A name that stands twice must stay in the line, to be reported.
    if key in line.scores:
        key += str(name.column)
    line.scores[key] = Score(name, written, total if total and total.text else None)


def _seatings(rows: _Rows, name: int) -> list[_Rows]:
    """The rows of those who sat together: on one occasion, and each of them once.

    A blank line or a note parts two tables of players, unless it is better taken for a stray one.
    """
    groups, is_clear = _grouped(rows, name, by_pauses=True)
    if not is_clear and (without_pauses := _grouped(rows, name, by_pauses=False))[1]:
        groups, is_clear = without_pauses
    for _row, line in () if is_clear else rows:
        line.doubt = _("It is unclear which lines belong to which game.")
    return groups


def _grouped(rows: _Rows, name: int, *, by_pauses: bool) -> tuple[list[_Rows], bool]:
    """Also says whether that is clear: no name stands alone, or comes more often than the rest."""
    groups: dict[object, _Rows] = defaultdict(list)
    times: dict[object, Counter[str]] = defaultdict(Counter)
    pauses = 0
    for row, line in rows:
        is_pause = line.is_after_gap or line.is_after_note
        pauses += by_pauses and is_pause and Role.ROUND not in line.about
        occasion = pauses, *(line.text(role) for role in (Role.DATE, Role.GAME, Role.ROUND))
        key = name_key(row.text(name))
        times[occasion][key] += 1
        groups[occasion, times[occasion][key]].append((row, line))
    is_clear = all(len(set(counts.values())) == 1 < len(counts) for counts in times.values())
    return list(groups.values()), is_clear
