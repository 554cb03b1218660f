"""A table's scores as lines that look alike for every shape.

A line is a round, a game's result or a sum, with a cell for each player. Where the names stand on
top, each row is a line. Where they stand in a column, the rows of those who sat together are taken
as one, and each column of scores is a line: one in a long table, and several in a turned one.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from itertools import pairwise

from lama_scorer.i18n import _
from lama_scorer.scoring.editions import USUAL_RULES, Rules

from ..dates import dates_in, is_date
from ..findings import player_key
from ..questions import ColumnRole as Role
from ..rows import Cell, Row
from .cells import (
    heading_role,
    is_blank,
    is_known,
    label_number,
    label_role,
    number_in,
    without_unit,
)
from .columns import Layout
from .titles import Titles

_COUNTING = (Role.GAME, Role.ROUND, Role.DATE)
_ABOUT = (*_COUNTING, Role.TIME, Role.EDITION, Role.LOCATION)


class Break(Enum):
    """What sets a line apart from the one above."""

    BLANK_LINE = auto()
    NOTE = auto()  # A new date counts as a note.
    NEW_GAME = auto()


@dataclass(slots=True, eq=False)
class Line:
    titles: Titles
    about: dict[Role, Cell]
    after: Break | None = None
    names: dict[str, Cell] = field(default_factory=dict)  # Both are keyed by `player_key`.
    hands: dict[str, Cell] = field(default_factory=dict)
    is_sum: bool = False  # A sum without a label is found later, by the rules.
    label: str = ""  # This is a word such as "Wins" or "Azul" in place of a number or a date.
    doubt: str | None = None
    rules: Rules = USUAL_RULES

    @property
    def numbers(self) -> dict[str, int]:
        written = ((key, number_in(hand.text)) for key, hand in self.hands.items())
        return {key: number for key, number in written if number is not None}

    @property
    def highest(self) -> int:
        return max(self.numbers.values(), default=0)

    @property
    def round_number(self) -> int | None:
        return label_number(self.text(Role.ROUND), Role.ROUND)

    @property
    def day(self) -> str:
        """The date as it is written, without a time of day."""
        return next((found[0] for found in dates_in(self.text(Role.DATE))), self.text(Role.DATE))

    def text(self, role: Role) -> str:
        return self.about[role].text if role in self.about else ""

    def add(self, name: Cell, hand: Cell) -> None:
        key = player_key(name.text)
        key += str(name.column) if key in self.names else ""  # A repeated name is reported later.
        self.names[key], self.hands[key] = name, hand

    def describe(self, role: Role | None, cell: Cell) -> None:
        """Takes in a cell that stands beside the scores, or over them in a turned table."""
        if heading_role(cell.text) is Role.TOTAL:
            self.is_sum = True
        elif role in _ABOUT and cell.text:
            self.about = self.about | {role: cell}
        if role in (None, *_COUNTING) and _is_word(cell.text):
            self.label = cell.text


_Rows = list[tuple[Row, Line]]  # Each line says all about its row but the scores.


def lines_of(layout: Layout, titles: Titles) -> tuple[list[Line], Titles]:
    """Returns the table's lines, and the titles that hold below it."""
    rows = list(zip(layout.table.rows, _described(layout, titles), strict=True))
    shape = _by_column if len(layout.places(Role.NAME)) == 1 else _by_row
    return list(shape(layout, rows)), rows[-1][1].titles


def without(lines: list[Line], keys: set[str]) -> list[Line]:
    """Leaves out these players, and the lines of a template that nobody filled in."""
    kept = []
    for line in lines:
        hands = {key: hand for key, hand in line.hands.items() if key not in keys}
        if not all(map(is_unused, hands.values())):
            kept.append(replace(line, hands=hands) if keys else line)
    return kept


def is_unused(cell: Cell) -> bool:
    return is_blank(cell.text) or number_in(cell.text) == 0


def _is_word(text: str) -> bool:
    is_ours = label_role(text) or heading_role(text) in _COUNTING
    return any(map(str.isalpha, text)) and not is_ours and without_unit(text) == text


def _described(layout: Layout, titles: Titles) -> Iterator[Line]:
    table, about = layout.table, layout.places(*_ABOUT)
    first = min(layout.places(Role.PLAYER, Role.POINTS, Role.NAME), default=0)
    # A column in front labels the lines, unless it gives each of them a word beside its date.
    front = [p for p in range(first) if not (about and _is_word(table.rows[0].text(p)))]
    labels = dict.fromkeys(front) | {p: layout.roles[p] for p in reversed(about)}
    # An empty date or game repeats the one above. In a long table, so does a round.
    repeated = _COUNTING if Role.NAME in layout.roles else (Role.GAME, Role.DATE)
    steps = [below.number - row.number for row, below in pairwise(table.rows)]
    spacing, above = min(steps, default=1), Line(titles, {})
    titles = titles.after(table.notes[0], table.header)
    for row, notes, step in zip(table.rows, [[], *table.notes[1:]], [0, *steps], strict=True):
        titles = titles.after(notes) if notes else titles
        after = Break.NOTE if notes else Break.BLANK_LINE if step > spacing else None
        line = Line(titles, {}, after)
        for place, role in labels.items():
            if not is_known(row.text(place), layout.known):
                line.describe(role, row.cell(place))
        for role in repeated if titles.dated == above.titles.dated else ():
            if role in above.about and role not in line.about:
                line.describe(role, above.about[role])
        above = above if line.is_sum else line
        yield line


def _by_row(layout: Layout, rows: _Rows) -> Iterator[Line]:
    players, totals = layout.places(Role.PLAYER), layout.places(Role.TOTAL)
    pairs = list(zip(layout.places(Role.NAME), layout.places(Role.POINTS), strict=False))
    for row, line in rows:
        for place in players:
            line.add(layout.headings[place], row.cell(place))
        for name, hand in pairs:
            line.add(row.cell(name), row.cell(hand))
        yield line
        if len(totals) == len(players):  # Running totals are sums after each round.
            hands = dict(zip(line.names, map(row.cell, totals), strict=False))
            yield replace(line, hands=hands, is_sum=True, after=None)


def _by_column(layout: Layout, rows: _Rows) -> Iterator[Line]:
    (name,), header = layout.places(Role.NAME), layout.table.header
    places = layout.places(Role.POINTS, Role.TOTAL)
    if not layout.is_turned:  # A total beside a single score is a running one.
        places = layout.places(Role.POINTS) + layout.places(Role.TOTAL)[:1]

    def is_a_players(row: Row, line: Line) -> bool:
        """A row such as "Winner" or "Total" is about all players."""
        is_about_all = heading_role(row.text(name)) or line.is_sum
        return is_known(row.text(name), layout.known) or not is_about_all

    dates = [row for row in layout.table.notes[0] if sum(map(is_date, row.cells)) > 1]
    seated: set[str] = set()
    for group in _seatings([pair for pair in rows if is_a_players(*pair)], name):
        first, earlier = group[0][1], seated
        seated = {player_key(row.text(name)) for row, _line in group}
        is_new = layout.is_turned or (seated != earlier and first.round_number in (None, 1))
        for place in places:
            after = None if place != places[0] else Break.NEW_GAME if is_new else first.after
            line, top = replace(first, names={}, hands={}, after=after), header.cell(place)
            for row, _line in group:
                line.add(row.cell(name), row.cell(place))
            for row in dates:
                line.describe(Role.DATE, row.cell(place))
            if not heading_role(top.text):
                line.describe(label_role(top.text), top)
            is_a_total = all(hand.text.startswith("=") for hand in line.hands.values())
            line.is_sum = is_a_total or layout.roles[place] is Role.TOTAL
            yield line


def _seatings(rows: _Rows, name: int) -> list[_Rows]:
    """Groups the rows of those who sat together: on one occasion, and each of them once.

    A blank line, a note or a time of day may or may not part two groups. It is clear only if
    that makes no difference, or if one of the two ways leaves a name alone or over.
    """
    clear = []
    for is_parting in (True, False):
        groups: dict[object, _Rows] = defaultdict(list)
        times: dict[object, Counter[str]] = defaultdict(Counter)
        breaks = 0
        for row, line in rows:
            breaks += bool(line.after) and Role.ROUND not in line.about
            when = (breaks, line.text(Role.DATE)) if is_parting else (line.titles.dated, line.day)
            occasion = when, line.text(Role.GAME), line.text(Role.ROUND)
            times[occasion][key := player_key(row.text(name))] += 1
            groups[occasion, times[occasion][key]].append((row, line))
        if all(len(set(counts.values())) == 1 < len(counts) for counts in times.values()):
            clear.append(list(groups.values()))
    for _row, line in rows if len(set(map(len, clear))) != 1 else ():
        line.doubt = _("It is unclear which lines belong to which game.")
    has_notes = any(line.after is Break.NOTE for _row, line in rows)
    return clear[0 if has_notes else -1] if clear else list(groups.values())
