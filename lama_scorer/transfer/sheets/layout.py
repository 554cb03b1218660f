"""What each column of a table holds, and its scores as lines that look alike for every shape.

A line is a round, a game's result or a sum, with a cell for each player. Where the names stand on
top, each row is a line. Where they stand in a column, the rows of one table of players are taken
together, and each column of scores is a line: one in a long table, and several in a turned one.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby, pairwise
from typing import NamedTuple

from lama_scorer.scorebook.text import name_key
from lama_scorer.scoring import Edition

from ..dates import dates_in, is_date
from ..findings import player_key
from ..questions import ColumnRole as Role
from ..rows import Cell, Row
from .cells import (
    edition_in,
    hand_and_total,
    heading_role,
    is_blank,
    is_known,
    is_lama,
    is_score,
    label_number,
    may_be_name,
    number_in,
    numbers_a_line,
    without_unit,
)
from .tables import Table, counts_up, has_scores, note_in

_ABOUT = (Role.ROUND, Role.GAME, Role.DATE, Role.TIME, Role.EDITION, Role.LOCATION)
_SAMPLE_ROWS = 200
# A player may well score 1, 2 and 3, but a column that counts further numbers the lines.
_SURE_COUNT = 4
_YEAR = re.compile(r"\b(?:19|20)\d\d(?:[-–/]\d\d\b(?![-/]))?")


@dataclass(frozen=True)
class Titles:
    """What the titles and notes have said so far, from the top of a tab."""

    dated: Cell | None = None  # the latest that holds a date
    is_far: bool = False  # another title stands between that one and the games
    year: int | None = None
    edition: Edition | None = None

    def after(self, note: Cell) -> "Titles":
        titles, years = self, set(_YEAR.findall(note.text))
        if years:
            titles = Titles(year=int(min(years)) if len("".join(years)) == 4 else None)
        if dates_in(note.text) or is_date(note.text):
            titles = replace(titles, dated=note, is_far=False)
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
    is_sum: bool = False  # by its label
    is_after_gap: bool = False
    is_after_note: bool = False
    is_first: bool = False  # the names begin again here
    is_odd: bool = False  # a word labels it, such as "Wins", where the others have numbers or dates
    is_guessed: bool = False  # nothing shows which rows belong together

    @property
    def numbers(self) -> dict[str, int]:
        written = ((key, number_in(score.hand.text)) for key, score in self.scores.items())
        return {key: number for key, number in written if number is not None}

    @property
    def round_number(self) -> int | None:
        return label_number(self.text(Role.ROUND), Role.ROUND)

    def text(self, role: Role) -> str:
        return self.about[role].text if role in self.about else ""


@dataclass
class Layout:
    table: Table
    known: Container[str]
    chosen: Callable[[Cell], Role | None]  # the role that the user has given to a heading
    headings: list[Cell] = field(init=False)
    roles: list[Role] = field(init=False)

    def __post_init__(self) -> None:
        scored = list(filter(has_scores, self.table.rows))
        self.headings = list(map(self._heading, range(self.table.width)))
        self._columns = [
            [row.text(place) for row in scored[:_SAMPLE_ROWS]] for place in range(self.table.width)
        ]
        self._has_scores = {
            place for row in scored for place, text in enumerate(row.cells) if is_score(text)
        }
        names = self._name_columns()
        self.roles = []
        for place, heading in enumerate(self.headings):
            role = Role.NAME if place in names else self.chosen(heading)
            self.roles.append(role or self._role(place, names))
        if names:
            self._choose_score_columns(names)

    def places(self, *roles: Role) -> list[int]:
        return [place for place, role in enumerate(self.roles) if role in roles]

    @property
    def is_turned(self) -> bool:
        return len(self.places(Role.NAME)) == 1 < len(self.places(Role.POINTS))

    def counts_up(self, place: int) -> bool:
        numbers = [label_number(text, Role.ROUND) for text in self._columns[place]]
        counted = [number for number in numbers if number is not None]
        return counts_up(counted) and counted[1:2] != [1]

    def _heading(self, place: int) -> Cell:
        """In a header of two rows, a name stands over "Points" and "Total"."""
        header, upper = self.table.header, self.table.above[-1:]
        cell = header.cell(place)
        is_repeated = heading_role(cell.text) is Role.POINTS and header.cells.count(cell.text) > 1
        if is_repeated and upper and may_be_name(upper[0].text(place)):
            cell = upper[0].cell(place)
        return cell._replace(text=without_unit(cell.text))

    def _name_columns(self) -> list[int]:
        """Empty where the names stand on top."""
        chosen = [self.chosen(heading) for heading in self.headings]
        if Role.NAME in chosen:
            return [place for place, role in enumerate(chosen) if role is Role.NAME]
        on_top = [self.headings[place].text for place in self._has_scores]
        known_on_top = sum(is_known(text, self.known) for text in on_top)
        columns = [
            place
            for place, texts in enumerate(self._columns)
            if chosen[place] is None
            and place not in self._has_scores
            and heading_role(self.headings[place].text) is not Role.IGNORE
            and any(map(may_be_name, texts))
        ]
        if known_on_top > 1 or not columns or chosen.count(Role.PLAYER) > 1:
            return []
        # A line may name each player beside the score: "Kari 41, Ola 5", or a form's "Score 1".
        header = self.table.header
        pairs = [
            place
            for place in columns
            if place + 1 in self._has_scores
            and (not header.cells or heading_role(header.text(place + 1)) is Role.POINTS)
        ]
        if len(pairs) > 1:
            return pairs

        def evidence(place: int) -> tuple[bool, int]:
            is_called_so = heading_role(self.headings[place].text) is Role.NAME
            return is_called_so, sum(is_known(t, self.known) for t in set(self._columns[place]))

        best = max(columns, key=lambda place: (*evidence(place), len(set(self._columns[place]))))
        has_names_on_top = known_on_top or sum(map(may_be_name, on_top)) > 1
        return [best] if any(evidence(best)) or not has_names_on_top else []

    def _role(self, place: int, names: list[int]) -> Role:
        heading = self.headings[place].text
        texts = [text for text in self._columns[place] if not is_blank(text)]
        role, has_scores = heading_role(heading), place in self._has_scores
        if role is not Role.DATE and self._is_running_total(place):
            return Role.TOTAL
        if is_known(heading, self.known) and not names and not any(map(is_date, texts)):
            return Role.PLAYER
        dates = sum(is_date(text) or bool(dates_in(text)) for text in texts)
        if role is Role.DATE or (2 * dates > len(texts) and role is not Role.TIME):
            return Role.IGNORE if Role.DATE in self.roles else Role.DATE
        if role in (Role.ROUND, Role.GAME, Role.TIME, Role.EDITION, Role.TOTAL):
            return role
        if not has_scores and not names and any(is_known(w, self.known) for w in heading.split()):
            return Role.PLAYER if any(map(str.isdigit, "".join(texts))) else Role.IGNORE
        if not has_scores:
            return role if role is Role.LOCATION else _role_of_labels(texts)
        if names:
            return (
                Role.POINTS
                if role is Role.POINTS or numbers_a_line(heading) or (place > names[0] and not role)
                else (Role.ROUND if _numbers_groups(texts) else Role.IGNORE)
            )
        is_a_name = may_be_name(heading)
        if self.counts_up(place) and (not is_a_name or len(texts) >= _SURE_COUNT):
            return Role.IGNORE if Role.ROUND in self.roles else Role.ROUND
        if not is_a_name and place == 0 and _rises_by_steps(texts):
            return Role.GAME
        # Scores under no name get this role too, so that they are reported and not dropped.
        return Role.PLAYER if is_a_name or not heading else Role.IGNORE

    def _is_running_total(self, place: int) -> bool:
        """Whether the column adds up one further left, and is not another player's."""
        heading = self.headings[place].text
        is_repeated = heading in (earlier.text for earlier in self.headings[:place])
        if (is_known(heading, self.known) and not is_repeated) or place not in self._has_scores:
            return False
        totals = list(map(number_in, self._columns[place]))
        return any(
            _adds_up(list(map(number_in, self._columns[other])), totals)
            for other in self.places(Role.PLAYER)[:8]
        )

    def _choose_score_columns(self, names: list[int]) -> None:
        """Beside "Points" or numbered rounds, a column such as "Rank" is no score."""
        free = [place for place, cell in enumerate(self.headings) if not self.chosen(cell)]
        scores = self.places(Role.POINTS)
        unknown = [place for place in scores if may_be_name(self.headings[place].text)]
        if len(unknown) < len(scores) or self.places(Role.TOTAL):
            highest = {p: max(number_in(t) or 0 for t in self._columns[p]) for p in unknown}
            is_long = len(scores) - len(unknown) < 2
            for place in set(unknown).intersection(free):
                if is_long or highest[place] <= len(self._columns[place]) or place == scores[-1]:
                    self.roles[place] = Role.IGNORE
        called_so = [p for p in self.places(Role.POINTS) if heading_role(self.headings[p].text)]
        for place in called_so[:-1] if len(names) == 1 and len(called_so) == 2 else ():
            self.roles[place] = Role.IGNORE  # "Cards" and "Points" tell of the same hand.
        if not self.places(Role.POINTS) and (totals := self.places(Role.TOTAL)):
            self.roles[totals[0]] = Role.POINTS
        for place in set(self.places(Role.ROUND, Role.GAME)).intersection(free):
            if len(set(self._columns[place])) == len(self._columns[place]) and len(names) == 1:
                self.roles[place] = Role.IGNORE  # It numbers the rows, and so no rounds or games.

    def lines(self, titles: Titles) -> tuple[list[Line], Titles]:
        """The table's lines, and the titles that hold below it."""
        rows, titles = self._described_rows(titles)
        if len(self.places(Role.NAME)) == 1:
            return list(self._lines_by_column(rows)), titles
        pairs = [(place, place + 1) for place in self.places(Role.NAME)]
        players, totals = self.places(Role.PLAYER), self.places(Role.TOTAL)
        totals_of = dict(zip(players, totals, strict=True)) if len(totals) == len(players) else {}
        for row, line in rows:
            for place in players:
                total = row.cell(totals_of[place]) if place in totals_of else None
                _add_score(line, self.headings[place], row.cell(place), total)
            for name, hand in pairs:
                if row.text(name) or row.text(hand):
                    _add_score(line, row.cell(name), row.cell(hand))
        return [line for _row, line in rows], titles

    def _described_rows(self, titles: Titles) -> tuple[list[tuple[Row, Line]], Titles]:
        """Each row of scores, with a line that says all about it but the scores."""
        rows: list[tuple[Row, Line]] = []
        about: dict[Role, Cell] = {}
        described = [(self.roles[place], place) for place in reversed(self.places(*_ABOUT))]
        first_score = min(self.places(Role.PLAYER, Role.POINTS, Role.NAME), default=0)
        # A sum is labelled in front of its scores or after them, but not inside a comment.
        last = self.places(Role.IGNORE)[-1:] if not self.headings[-1].text else []
        labels = sorted({*range(first_score), *self.places(*_ABOUT), *last})
        steps = [below.number - row.number for row, below in pairwise(self.table.rows)]
        spacing, is_after_note, has_word_labels = min(steps, default=1), False, None
        for row, step in zip(self.table.rows, [0, *steps], strict=True):
            if not has_scores(row):
                earlier, titles, is_after_note = titles, titles.after(note_in(row)), True
                about = about if titles.dated == earlier.dated else {}
                continue
            label = next(filter(None, row.cells[:first_score]), "")
            is_word = may_be_name(label) or is_lama(label) or bool(heading_role(label))
            has_word_labels = is_word if has_word_labels is None else has_word_labels
            line = Line({}, {}, titles, is_after_gap=step > spacing, is_after_note=is_after_note)
            line.is_sum = any(heading_role(row.text(place)) is Role.TOTAL for place in labels)
            line.is_odd = is_word and not has_word_labels
            own = {role: row.cell(place) for role, place in described if row.text(place)}
            line.about = about | own
            if not (line.is_sum or line.is_odd):
                # An empty date or game repeats the one above. In a long table, so does a round.
                repeated = (Role.DATE, Role.GAME, *[Role.ROUND] * (Role.NAME in self.roles))
                about = {role: line.about[role] for role in repeated if role in line.about}
            rows.append((row, line))
            is_after_note = False
        return rows, titles

    def _lines_by_column(self, rows: list[tuple[Row, Line]]) -> Iterator[Line]:
        (name,), scores = self.places(Role.NAME), self.places(Role.POINTS)
        totals = self.places(Role.TOTAL)

        def is_a_players(row: Row, line: Line) -> bool:
            """Not so the rows of details, nor a sum over all players."""
            text = row.text(name)
            is_label = heading_role(text) or (line.is_sum and not text)
            return is_known(text, self.known) or not is_label

        rows = [(row, line) for row, line in rows if is_a_players(row, line)]
        # A total beside a single score is a running one, and after several it is their sum.
        beside = totals[0] if totals and len(scores) == 1 else None
        places = scores if len(scores) == 1 else sorted(scores + totals)
        about, earlier = self._about_columns(name, places), None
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

    def _about_columns(self, name: int, places: list[int]) -> dict[int, dict[Role, Cell]]:
        """What the rows on top say of each column of scores. A date holds until the next one."""
        header, about, dated = self.table.header, {}, {}
        upper = [row for row in self.table.above if len(row.filled) > 2 or not row.text(0)]
        for place in places:
            own: dict[Role, Cell] = {}
            for row in (*upper, header):
                cell, called = row.cell(place), heading_role(row.text(name))
                if is_date(cell.text):
                    dated = {Role.DATE: cell}
                elif cell.text and called in (Role.GAME, Role.EDITION, Role.LOCATION):
                    own[called] = cell
                elif numbers_a_line(cell.text):
                    own[_role_of_labels([cell.text])] = cell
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


def _seatings(rows: list[tuple[Row, Line]], name: int) -> list[list[tuple[Row, Line]]]:
    """The rows of those who sat together: on one occasion, and each of them once.

    A blank line or a note parts two tables of players, unless it is better taken for a stray one.
    """
    groups, is_clear = _grouped(rows, name, by_pauses=True)
    if not is_clear and (without_pauses := _grouped(rows, name, by_pauses=False))[1]:
        groups, is_clear = without_pauses
    for _row, line in rows:
        line.is_guessed = not is_clear
    return groups


def _grouped(
    rows: list[tuple[Row, Line]], name: int, *, by_pauses: bool
) -> tuple[list[list[tuple[Row, Line]]], bool]:
    """Also says whether that is clear: no name stands alone, or comes more often than the rest."""
    groups: dict[object, list[tuple[Row, Line]]] = defaultdict(list)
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


def _role_of_labels(texts: list[str]) -> Role:
    """For a column without a known heading, whose cells are such as "R1", "Game 2" or "Lama"."""
    for role in (Role.ROUND, Role.GAME):
        if 2 * sum(label_number(text, role) is not None for text in texts) > len(texts):
            return role
    names_games = any(is_lama(text) for text in texts)
    return Role.GAME if names_games else Role.IGNORE


def _rises_by_steps(texts: list[str]) -> bool:
    numbers = [number for text in texts if (number := number_in(text)) is not None]
    steps = {b - a for a, b in pairwise(numbers)}
    return len(numbers) > 1 and (steps <= {0, 1} or steps == {-1})


def _numbers_groups(texts: list[str]) -> bool:
    """As in 1, 1, 1, 2, 2, 2."""
    runs = [(number_in(text) or 0, len(list(run))) for text, run in groupby(texts)]
    return counts_up([number for number, _length in runs]) and all(n > 1 for _number, n in runs)


def _adds_up(points: list[int | None], totals: list[int | None]) -> bool:
    """Only hands that cost points are compared, as going out may or may not return a token."""
    steps = [
        (hand, total - (before or 0), total)
        for hand, total, before in zip(points, totals, [0, *totals], strict=False)
        if hand is not None and hand > 0 and total is not None and total != before
    ]
    has_grown = any(hand != total for hand, _step, total in steps)
    return len(steps) > 1 and has_grown and all(hand in rest for hand, *rest in steps)
