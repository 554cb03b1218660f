"""Cutting a tab into tables: at each new header, and at blank columns."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, groupby, pairwise

from ..questions import ColumnRole as Role
from ..rows import Row
from .cells import hands_in, heading_role, is_known, is_score, label_role, may_be_name, number_in


@dataclass
class Table:
    header: Row  # It has no cells if the table has none.
    rows: list[Row] = field(default_factory=list)  # These hold the scores.
    notes: list[list[Row]] = field(default_factory=list)  # These stand above each of the rows.

    @property
    def where(self) -> str:
        width = max(len(row.cells) for row in (self.header, *self.rows))
        return self.header.cell(0).range_to(self.rows[-1].cell(width - 1))


def cut(rows: list[Row], known: Container[str]) -> Iterator[Table]:
    for table in _under_each_other(rows, known):
        spans = _spans(table)
        if len(spans) == 1:
            yield _with_corner(table)
            continue
        whole = sorted(chain([table.header], table.rows, *table.notes))
        for left, right in spans:
            parts = (row.between(left, right) for row in whole)
            yield from cut([part for part in parts if part.cells], known)


def has_scores(row: Row) -> bool:
    """A detail such as "Players: 3" is a note, though it holds a number."""
    filled = row.filled
    if len(filled) == 2 and (heading_role(filled[0]) or label_role(filled[0]) is Role.GAME):
        return is_score(filled[0])
    hands = sum(bool(hands_in(text)) for text in filled)  # "L" and "out" have no digits.
    return any(map(is_score, filled)) or (hands > 1 and hands >= len(filled) - 1)


def counts_up(labels: Sequence[str]) -> bool:
    """Tells whether these run 1, 2, 3, and perhaps start again."""
    counted = [number for number in map(_count_in, labels) if number is not None]
    is_rising = all(b in (a + 1, 1) for a, b in pairwise(counted))
    return counted[:2] in ([1], [0, 1], [1, 2]) and is_rising


def _count_in(label: str) -> int | None:
    return number_in(label.rstrip(".)"))


def _under_each_other(rows: list[Row], known: Container[str]) -> list[Table]:
    tables: list[Table] = []
    notes: list[Row] = []
    for row, below in pairwise([*rows, Row(0, [])]):
        is_scored = has_scores(row) or _is_a_named_hand(row, below, known)
        if not is_scored or _numbers_the_columns(row, below, known):
            notes.append(row)
            continue
        header = next((note for note in reversed(notes) if _is_header(note, row, known)), None)
        # A printed sheet repeats its header on each page, in the middle of a game.
        is_numbered = header and heading_role(header.text(0)) is Role.ROUND
        goes_on = is_numbered and (number_in(row.text(0)) or 0) > 1
        if not tables or (header and not (goes_on and header.cells == tables[-1].header.cells)):
            tables.append(Table(header or row._replace(cells=[])))
        tables[-1].rows.append(row)
        tables[-1].notes.append([note for note in notes if note is not header])
        notes = []
    return tables


def _is_a_named_hand(row: Row, below: Row, known: Container[str]) -> bool:
    """Tells "Kari, out" or "Kari, L" from two names over their scores."""
    is_a_pair = len(row.cells) == 2 and is_known(row.cells[0], known)
    return is_a_pair and bool(hands_in(row.cells[1])) and not is_score(below.text(0))


def _numbers_the_columns(row: Row, below: Row, known: Container[str]) -> bool:
    """Tells whether the row is such as "Name, 1, 2, 3", over a line for each player."""
    corner, numbers = row.filled[0], list(map(_count_in, row.filled))
    if 2 not in numbers or not counts_up(row.filled):
        return False
    if any(is_known(text, known) for text in row.filled[: numbers.index(2)]):
        return False
    if heading_role(corner) in (Role.ROUND, Role.GAME, Role.NAME):
        return True
    is_shorter = len(row.filled) < len(below.filled)
    return any(map(may_be_name, below.filled[:2])) and (is_shorter or not is_score(corner))


def _is_header(note: Row, scores: Row, known: Container[str]) -> bool:
    """A header names known players, or has words over the scores and about as far to the right."""
    first, *others = filled = note.filled
    if sum(is_known(text, known) for text in filled) > 1 and first[-1] != ":":
        return True
    is_a_key = first[-1] == ":" or heading_role(first) in (Role.IGNORE, Role.DATE)
    if len(others) == 1 and (is_a_key or is_score(others[0])):
        return False  # It is a detail, such as "Winner: Kari" or "Sum, 88".
    if all(map(heading_role, filled)) and len(set(filled)) < len(filled):
        return False  # "Points, Total, Points, Total" stands under the names.
    if all(map(may_be_name, filled)) and any(is_known(text, known) for text in scores.cells):
        return False  # Over a known player's line, words without a usual heading are a remark.
    places = [place for place, text in enumerate(scores.cells) if is_score(text)]
    is_over_scores = not places or (any(map(note.text, places)) and places[-1] <= len(note.cells))
    return bool(others) and is_over_scores


def _spans(table: Table) -> list[tuple[int, int]]:
    """Returns the columns of each table. A blank column may also just set the dates apart."""
    header, rows = table.header, table.rows
    used = {place for row in (header, *rows) for place, text in enumerate(row.cells) if text}
    scores = {place for row in rows for place, text in enumerate(row.cells) if is_score(text)}
    starts = []
    for _is_used, run in groupby(range(max(used) + 1), used.__contains__):
        first, *_others = places = list(run)
        scored = scores.intersection(places)
        names = [header.text(place) for place in scored]
        names += [text for row in rows for text in row.cells[first : min(scored, default=0)]]
        if sum(map(may_be_name, names)) > 1:
            starts.append(first)
    return list(pairwise([0, *starts[1:], max(used) + 1]))


def _with_corner(table: Table) -> Table:
    """Under "Kari, Ola", lines such as "1, 20, 2" and "Sum, 41, 5" begin with a cell too many."""
    header = table.header

    def moved(row: Row) -> Row:
        is_labelled = len(row.cells) > len(header.cells) and is_score(row.cells[-1])
        return row if is_labelled else row._replace(cells=["", *row.cells], left=row.left - 1)

    labels = [row.cells[0] for row in table.rows if moved(row) is row]
    is_counted = len(labels) == len(table.rows) and counts_up(labels)
    are_labels = is_counted or (labels and not any(map(is_score, labels)))
    if are_labels and may_be_name(header.text(0)):
        return Table(moved(header), list(map(moved, table.rows)), table.notes)
    return table
