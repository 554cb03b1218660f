"""Cutting a tab into tables: at each new header, and at blank columns."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from ..dates import is_date
from ..questions import ColumnRole as Role
from ..rows import Cell, Row
from .cells import (
    entries_in,
    heading_role,
    is_known,
    is_score,
    label_number,
    may_be_name,
    mentions_lama,
    number_in,
    numbers_a_line,
)


@dataclass
class Table:
    above: list[Row]  # titles and notes, and perhaps the upper rows of the header
    header: Row  # without cells, if the table has none
    rows: list[Row]  # the scores, and the notes among and under them

    @property
    def width(self) -> int:
        return max(len(row.cells) for row in (self.header, *filter(has_scores, self.rows)))

    @property
    def where(self) -> str:
        last = next(filter(has_scores, reversed(self.rows)))
        return self.header.cell(0).range_to(last.cell(self.width - 1))


def has_scores(row: Row) -> bool:
    """A detail such as "Players: 3" is a note, though it holds a number."""
    filled = row.filled
    if (
        len(filled) == 2
        and (heading_role(filled[0]) or mentions_lama(filled[0]))
        and not entries_in(filled[0])
    ):
        return False
    hands = sum(bool(entries_in(text)) for text in filled)  # "L" and "out" have no digits.
    return any(map(is_score, filled)) or (hands > 1 and hands >= len(filled) - 1)


def note_in(row: Row) -> Cell:
    return row.cell(0)._replace(text=" ".join(row.filled))


def counts_up(numbers: Sequence[int]) -> bool:
    """Whether these run 1, 2, 3, and perhaps start again."""
    return list(numbers[:1]) in ([0], [1]) and all(b in (a + 1, 1) for a, b in pairwise(numbers))


def cut(rows: list[Row], known: Container[str]) -> Iterator[Table]:
    for table in _under_each_other(rows, known):
        spans = _spans(table)
        whole = [*table.above, table.header, *table.rows]
        if len(spans) > 1:
            for left, right in spans:
                parts = (row.between(left, right) for row in whole)
                yield from cut([part for part in parts if part.cells], known)
        else:
            yield _with_corner(_without_margin(table))


def _under_each_other(rows: list[Row], known: Container[str]) -> list[Table]:
    tables: list[Table] = []
    notes: list[Row] = []  # the rows since the last one with scores
    for row, below in zip(rows, [*rows[1:], None], strict=False):
        if not has_scores(row) or _numbers_the_columns(row, below, known):
            notes.append(row)
            continue
        header = next((note for note in reversed(notes) if _is_header(note, row, known)), None)
        # A printed sheet repeats its header on each page, in the middle of a game.
        if tables and header and header.cells == tables[-1].header.cells and _goes_on(header, row):
            tables[-1].rows.append(row)
        elif header:
            place = notes.index(header)
            tables.append(Table(notes[:place], header, [*notes[place + 1 :], row]))
        elif tables:
            tables[-1].rows += [*notes, row]
        else:
            tables.append(Table(notes, row._replace(cells=[]), [row]))
        notes = []
    if tables:
        tables[-1].rows += notes
    return tables


def _numbers_the_columns(row: Row, below: Row | None, known: Container[str]) -> bool:
    """As in "Name, 1, 2, 3", over a line for each player."""
    numbers = [number for text in row.cells if (number := number_in(text)) is not None]
    corner = row.cells[0]
    if numbers[:2] != [1, 2] or not counts_up(numbers) or is_known(corner, known):
        return False
    if is_score(corner):
        return bool(below and may_be_name(below.cells[0]) and len(below.cells) > len(row.cells))
    is_heading = any(heading_role(text) in (Role.ROUND, Role.GAME, Role.NAME) for text in row.cells)
    return is_heading or bool(below and may_be_name(below.filled[0]))


def _is_header(note: Row, scores: Row, known: Container[str]) -> bool:
    """It has a word for about each score, and is no remark such as "Winner: Kari"."""
    filled = note.filled
    if sum(is_known(text, known) for text in filled) > 1 and not filled[0].endswith(":"):
        return len(filled) <= 2 * len(scores.cells)
    is_detail = len(filled) == 2 and (filled[0].endswith(":") or is_date(filled[1]))
    is_detail |= len(filled) == 2 and heading_role(filled[0]) is Role.IGNORE
    has_unnamed_columns = heading_role(filled[0]) is Role.NAME
    is_wide = len(filled) >= sum(map(is_score, scores.cells)) / 2 or has_unnamed_columns
    return len(filled) > 1 and is_wide and not is_detail


def _goes_on(header: Row, row: Row) -> bool:
    is_numbered = heading_role(header.text(0)) is Role.ROUND
    return is_numbered and (label_number(row.text(0), Role.ROUND) or 0) > 1


def _spans(table: Table) -> list[tuple[int, int]]:
    """The columns of each table that stands beside another."""
    header, scored = table.header, list(filter(has_scores, table.rows))
    used = {place for row in (header, *scored) for place, text in enumerate(row.cells) if text}
    scores = {place for row in scored for place, text in enumerate(row.cells) if is_score(text)}
    named = {place for place in scores if heading_role(header.text(place)) is None}
    words = {p for row in scored for p, text in enumerate(row.cells) if may_be_name(text)}
    starts = []
    for is_used, run in groupby(range(max(used) + 1), used.__contains__):
        places = list(run)
        has_names = bool(words.intersection(places[:1]) and scores.intersection(places))
        # A blank column may also just set the dates or the notes apart from the scores.
        if is_used and (len(named.intersection(places)) > 1 or has_names):
            starts.append(places[0])
    return list(pairwise([0, *starts[1:], max(used) + 1]))


def _without_margin(table: Table) -> Table:
    rows = [row for row in (table.header, *filter(has_scores, table.rows)) if row.cells]
    left = min(next(place for place, text in enumerate(row.cells) if text) for row in rows)

    def moved(row: Row) -> Row:
        return row if any(row.cells[:left]) else row.between(left, len(row.cells))

    return Table(list(map(moved, table.above)), moved(table.header), list(map(moved, table.rows)))


def _with_corner(table: Table) -> Table:
    """Under "Kari, Ola", the lines "1, 20, 2" and "Sum, 41, 5" begin with a cell too many."""
    header, scored = table.header, list(filter(has_scores, table.rows))
    wider = [row for row in scored if len(row.cells) == len(header.cells) + 1]
    labels = [row.cells[0] for row in wider if is_score(row.cells[-1])]
    numbers = [number_in(label) for label in labels if is_score(label)]
    is_counting = counts_up([number or 0 for number in numbers]) and len(labels) == len(scored)
    if not labels or (numbers and not is_counting) or not header.text(0):
        return table
    if heading_role(header.text(0)) and not all(map(numbers_a_line, header.cells[1:2])):
        return table

    def moved(row: Row) -> Row:
        is_labelled = len(row.cells) > len(header.cells) and is_score(row.cells[-1])
        return row if is_labelled else row._replace(cells=["", *row.cells], left=row.left - 1)

    return Table(table.above, moved(header), list(map(moved, table.rows)))
