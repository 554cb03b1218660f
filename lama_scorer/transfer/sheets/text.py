"""Finding the cells of a text: delimited, or typed freely as in `Kari: 12, 3, 10`."""

import re
from collections.abc import Container, Iterable, Iterator
from itertools import islice

from ..dates import dates_in, is_date
from ..errors import UnreadableFile
from ..questions import ColumnRole as Role
from ..rows import Row, Tab, lines_of, rows_of, split_at
from .cells import entries_in, heading_role, is_known, is_score, may_be_name, numbers_a_line

_SEPARATORS = ("\t", ";", "|", ",")
_NAMED_SEPARATOR = re.compile(r'\s*"?sep=([^\w\r\n"])"?[,;\t]*(?:\r\n?|\n)', re.IGNORECASE)
_MARKUP = re.compile(r"\*\*|__|^\s*(?:#+(?= \w)|[*•]|-(?= \D)) ")
_MARK = re.compile(r"[,;]| / ")
_COLON = re.compile(r"(?<!\d):|:(?!\d)")  # but not the one in a time of day
_SUM_AT_END = re.compile(
    r" ?(?:=|->|→) ?(\d+)(?: \(\D*\))?$| \((?:total|sum)\w*:? (\d+)\)$", re.IGNORECASE
)
_SAMPLE_LINES, _SAMPLE_WIDTH = 200, 900
# These stand in for a space and a comma inside a date, while its line is split.
_GLUED, _UNGLUED = str.maketrans(" ,", "\0\1"), str.maketrans("\0\1", " ,")


def text_tab(text: str, known: Container[str]) -> tuple[str, Tab]:
    """The separator that the text uses, and its rows."""
    if named := _NAMED_SEPARATOR.match(text):
        return named[1], Tab("", _delimited(lines_of(text[named.end() :]), named[1]))
    lines = islice(filter(None, lines_of(text)), _SAMPLE_LINES)
    sample = [line[:_SAMPLE_WIDTH] for line in lines]
    scored = {mark: _sampled(sample, mark) for mark in _SEPARATORS}
    separator = max(_SEPARATORS, key=lambda mark: len(scored[mark]))
    if not scored[separator]:  # The CSV export of a group without games has only its header.
        separator = max(_SEPARATORS, key="".join(sample).count)
    typed = _scored(_typed(sample, known, has_named_lines=False))
    clean = [row for row in scored[separator] if not _begins_with_two_cells(row, typed, known)]
    if 2 * len(clean) >= len(typed):
        return separator, Tab("", _delimited(lines_of(text), separator))
    has_named_lines = 2 * sum(may_be_name(row.cells[0]) for row in typed) > len(typed)
    rows = _typed(lines_of(text), known, has_named_lines=has_named_lines)
    return " ", Tab("", rows, has_empty_cells=bool(scored[separator]))


def _delimited(lines: Iterable[str], separator: str) -> Iterator[Row]:
    return rows_of(split_at((_MARKUP.sub("", line) for line in lines), separator))


def _sampled(sample: list[str], separator: str) -> list[Row]:
    try:
        return _scored(_delimited(sample, separator))
    except UnreadableFile:  # The sample may end inside a quoted cell.
        return _scored(_delimited((line.replace('"', "") for line in sample), separator))


def _scored(rows: Iterable[Row]) -> list[Row]:
    return [row for row in rows if len(row.cells) > 1 and any(map(_is_hand, row.cells))]


def _is_hand(text: str) -> bool:
    return is_score(text) and bool(entries_in(text))


def _begins_with_two_cells(row: Row, typed: list[Row], known: Container[str]) -> bool:
    """As "Kari 12" does. "Week 1" is a label, if every line begins with that word."""
    cells = _cells(row.cells[0], known)
    is_label = ":" not in row.cells[0] and len({other.cells[0] for other in typed}) == 1
    has_hand = len(cells) > 1 and bool(entries_in(cells[-1])) and not entries_in(row.cells[0])
    return has_hand and not is_label


def _typed(lines: Iterable[str], known: Container[str], *, has_named_lines: bool) -> Iterator[Row]:
    def cells_of(line: str) -> list[str]:
        cells = _cells(line, known)
        if _is_a_remark(cells, known):
            return [line]
        if any(map(is_score, cells)) or all(map(entries_in, cells[1:] or [""])):
            return cells
        words = [word for cell in cells for word in _headings(cell, known)]
        headings = sum(is_known(word, known) or not may_be_name(word) for word in words)
        # Over a line for each player, a line of words is a title unless most are headings.
        if has_named_lines and (headings < 2 or 2 * headings <= len(words)):
            return [line]
        return cells if _MARK.search(line) else words

    return rows_of(cells_of(_MARKUP.sub("", line).strip()) for line in lines)


def _is_a_remark(cells: list[str], known: Container[str]) -> bool:
    """As "Kari won with 12" is: it has one number, and a sentence that begins with a player."""
    words = cells[0].split() if cells else []
    is_a_sentence = len(words) > 2 and is_known(words[0], known) and not is_known(cells[0], known)
    return is_a_sentence and sum(map(is_score, cells)) == 1


def _cells(line: str, known: Container[str]) -> list[str]:
    """Splits at commas and colons, and between a name and its hands."""
    for found in dates_in(line):
        if not is_known(found[0].split()[0], known):  # "Jan 12" may be Jan's hand.
            line = line[: found.start()] + found[0].translate(_GLUED) + line[found.end() :]
    total = []
    if found_sum := _SUM_AT_END.search(line):
        line, total = line[: found_sum.start()], [f"={found_sum[1] or found_sum[2]}"]
    if "," not in line and (total or re.fullmatch(r"\D+ \d+(?: ?\+ ?\d+)+", line)):
        line = line.replace("+", ",")  # The rounds of one player are added up.
    parts = [piece for part in _MARK.split(line) for piece in _COLON.split(part.rstrip(":"))]
    cells = [cell for part in parts for cell in _names_and_hands(part, bool(_MARK.search(line)))]
    return [cell.translate(_UNGLUED) for cell in cells] + total


def _names_and_hands(part: str, has_marks: bool) -> list[str]:
    """The cards of one hand stand together only where marks or wider spaces part the hands."""
    cells: list[str] = []
    is_aligned = bool(re.search(r"\s\s", part.strip()) and re.search(r"\d L\b", part))
    for word in re.split(r"\s{2,}" if is_aligned else r"\s+", part.strip().removesuffix(".")):
        last = cells[-1] if cells else ""
        is_unit = word.startswith("(") or (is_score(last) and heading_role(word) is Role.POINTS)
        is_label = not is_score(last) and numbers_a_line(f"{last} {word}")
        are_words = (
            may_be_name(last)
            and not is_score(word)
            and not entries_in(word)
            and not _is_glued(word)
        )
        are_cards = has_marks and bool(entries_in(last) and entries_in(word))
        if last and (is_unit or is_label or are_words or are_cards):
            cells[-1] = f"{last} {word}".removesuffix(" -").removesuffix(" –")
        else:
            cells.append(word)
    return cells


def _is_glued(word: str) -> bool:
    return is_date(word.translate(_UNGLUED))


def _headings(text: str, known: Container[str]) -> list[str]:
    """Each word is a heading, but for a date and a known name of two words."""
    words: list[str] = []
    for word in [text] if is_date(text) or numbers_a_line(text) else text.split():
        if words and is_known(f"{words[-1]} {word}", known):
            words[-1] += f" {word}"
        else:
            words.append(word)
    return words
