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
    is_known,
    label_number,
    label_role,
    mentions_lama,
    number_in,
    without_unit,
)
from .columns import Layout
from .titles import Titles

_COUNTING = (Role.GAME, Role.ROUND, Role.DATE)
_DETAILS = (*_COUNTING, Role.TIME, Role.EDITION, Role.LOCATION)


class Break(Enum):
    """What sets a line apart from the one above."""

    BLANK_LINE = auto()
    NOTE = auto()  # A new date counts as a note.
    NEW_GAME = auto()


@dataclass(slots=True, eq=False)
class Line:
    titles: Titles
    details: dict[Role, Cell]
    break_above: Break | None = None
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
        return self.details[role].text if role in self.details else ""

    def add(self, name: Cell, hand: Cell) -> None:
        key = player_key(name.text)
        key += str(name.column) if key in self.names else ""  # A repeated name is reported later.
        self.names[key], self.hands[key] = name, hand

    def add_detail(self, role: Role | None, cell: Cell) -> None:
        """Takes in a cell that stands beside the scores, or over them in a turned table."""
        is_a_label = role in (None, *_COUNTING)
        if is_a_label and heading_role(cell.text) is Role.TOTAL:
            self.is_sum = True
        elif role in _DETAILS and cell.text:
            self.details = self.details | {role: cell}
        if is_a_label and _is_word(cell.text):
            self.label = cell.text


_Rows = list[tuple[Row, Line]]  # Each line says all about its row but the scores.


def lines_of(layout: Layout, titles: Titles) -> tuple[list[Line], Titles]:
    """Returns the table's lines, and the titles that hold below it."""
    rows = list(zip(layout.table.rows, _described(layout, titles), strict=True))
    shape = _by_column if len(layout.places(Role.NAME)) == 1 else _by_row
    return list(shape(layout, rows)), rows[-1][1].titles


def _is_word(text: str) -> bool:
    is_ours = label_role(text) or heading_role(text) in _COUNTING or mentions_lama(text)
    return any(map(str.isalpha, text)) and not is_ours and without_unit(text) == text


def _described(layout: Layout, titles: Titles) -> Iterator[Line]:
    table, details = layout.table, layout.places(*_DETAILS)
    first = min(layout.places(Role.PLAYER, Role.POINTS, Role.NAME), default=0)
    # Columns left of the scores hold labels such as "Wins". One that has words from the top, as
    # the weekday or the dealer has, is passed over if other columns describe the lines.
    front = [p for p in range(first) if not (details and _is_word(table.rows[0].text(p)))]
    labels = dict.fromkeys(front) | {p: layout.roles[p] for p in reversed(details)}
    # An empty date or game repeats the one above. In a long table, so does a round.
    repeated = _COUNTING if Role.NAME in layout.roles else (Role.GAME, Role.DATE)
    steps = [below.number - row.number for row, below in pairwise(table.rows)]
    spacing, above = min(steps, default=1), Line(titles, {})
    titles = titles.after(table.notes[0], table.header)
    for row, notes, step in zip(table.rows, [[], *table.notes[1:]], [0, *steps], strict=True):
        titles = titles.after(notes)
        after = Break.NOTE if notes else Break.BLANK_LINE if step > spacing else None
        line = Line(titles, {}, after)
        for place, role in labels.items():
            if not is_known(row.text(place), layout.known):
                line.add_detail(role, row.cell(place))
        for role in repeated:
            if role in above.details.keys() - line.details and titles.dated == above.titles.dated:
                line.add_detail(role, above.details[role])
        above = above if line.is_sum else line
        yield line


def _by_row(layout: Layout, rows: _Rows) -> Iterator[Line]:
    players, totals = layout.places(Role.PLAYER), layout.totals_of_players()
    pairs = list(zip(layout.places(Role.NAME), layout.places(Role.POINTS), strict=False))
    for row, line in rows:
        for place in players:
            line.add(layout.headings[place], row.cell(place))
        for name, hand in pairs:
            line.add(row.cell(name), row.cell(hand))
        yield line
        if totals:  # Running totals are sums after each round.
            seats = zip(line.names, players, strict=False)
            hands = {key: row.cell(totals[place]) for key, place in seats if place in totals}
            yield replace(line, hands=hands, is_sum=True, break_above=None)


def _by_column(layout: Layout, rows: _Rows) -> Iterator[Line]:
    (name,), header = layout.places(Role.NAME), layout.table.header
    places = layout.places(Role.POINTS, Role.TOTAL)
    if not layout.is_turned:  # A total beside a single score is a running one.
        places = layout.places(Role.POINTS) + layout.places(Role.TOTAL)[:1]

    def is_a_players(row: Row, line: Line) -> bool:
        """A row such as "Winner" or "Total" is about all players."""
        is_about_all = heading_role(row.text(name)) or line.is_sum
        return is_known(row.text(name), layout.known) or not is_about_all

    dates = max([header, *layout.table.notes[0]], key=lambda row: sum(map(is_date, row.cells)) > 1)
    dated = [place for place in range(name + 1, len(dates.cells)) if is_date(dates.text(place))]
    seated: set[str] = set()
    for group in _seatings([pair for pair in rows if is_a_players(*pair)], name):
        first, earlier = group[0][1], seated
        seated = {player_key(row.text(name)) for row, _line in group}
        is_new = layout.is_turned or (seated != earlier and first.round_number in (None, 1))
        for place in places:
            after = None if place != places[0] else Break.NEW_GAME if is_new else first.break_above
            line, top = replace(first, names={}, hands={}, break_above=after), header.cell(place)
            for row, _line in group:
                line.add(row.cell(name), row.cell(place))
            if written := [p for p in dated if p <= place]:
                line.add_detail(Role.DATE, dates.cell(written[-1]))  # It holds until the next one.
            # An unknown heading such as "Age" leaves a doubt. A total beside it settles that, and
            # so does the user's choice of the column, if the lines have dates or numbered games.
            is_chosen = layout.chosen[place] and first.details
            if layout.is_turned or not (heading_role(top.text) or is_chosen or len(places) > 1):
                line.add_detail(label_role(top.text), top)
            is_a_total = all(hand.text.startswith("=") for hand in line.hands.values())
            line.is_sum = (is_a_total and layout.is_turned) or layout.roles[place] is Role.TOTAL
            yield line


def _seatings(rows: _Rows, name: int) -> list[_Rows]:
    """Groups the rows of those who sat together: on one occasion, and each of them once.

    They are grouped with and without regard to the breaks and the other cells in front of the
    names. A grouping is valid if it has two or more players at a time, each equally often. Unless
    the valid ones agree, the games are asked about.
    """
    valid = []
    in_front = [place for place in range(name) if all(row.text(place) for row, _line in rows)]
    for is_strict in (True, False):
        groups: dict[object, _Rows] = defaultdict(list)
        times: dict[object, Counter[str]] = defaultdict(Counter)
        breaks = 0
        for row, line in rows:
            breaks += bool(line.break_above) and Role.ROUND not in line.details
            occasion = line.titles.dated, line.day, line.text(Role.GAME), line.text(Role.ROUND)
            sitting = (occasion, breaks, *map(row.text, in_front)) if is_strict else occasion
            times[sitting][key := player_key(row.text(name))] += 1
            groups[sitting, times[sitting][key]].append((row, line))
        if all(len(set(counts.values())) == 1 < len(counts) for counts in times.values()):
            valid.append(list(groups.values()))
    if len(set(map(len, valid))) != 1:
        for _row, line in rows:
            line.doubt = _("It is unclear which lines belong to which game.")
    return valid[0] if valid else list(groups.values())
