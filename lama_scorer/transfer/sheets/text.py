"""Finding the cells of a text: delimited, or typed freely as in `Kari: 12, 3, 10`."""

import re
from collections.abc import Container, Iterable, Iterator
from itertools import islice

from ..dates import dates_in
from ..questions import ColumnRole as Role
from ..rows import Row, Tab, lines_of, rows_of, split_at
from .cells import hands_in, heading_role, is_known, is_lama, is_score, label_role, may_be_name

_SEPARATORS = ("\t", ";", "|", ",")
_NAMED_SEPARATOR = re.compile(r'\s*"?sep=([^\w\r\n"])"?[,;\t]*(?:\r\n?|\n)', re.IGNORECASE)
_MARKUP = re.compile(r"\*\*|__|^\s*(?:#+(?= \w)|[*•]|-(?= \D)) ")
_MARK = re.compile(r"[,;]| / ")
_COLON = re.compile(r"(?<!\d)[:=]|:(?!\d)")  # The one in a time of day parts no cells.
_SUM_AT_END = re.compile(r" ?(?:=|->|→) ?(\d+)(?: \(\D*\))?$")
_SAMPLE_LINES, _SAMPLE_WIDTH, _LONGEST_TYPED = 200, 900, 1500


def text_tab(text: str, known: Container[str]) -> tuple[str, Tab]:
    """Returns the separator that finds scores in the most lines, and the rows that it gives."""
    if named := _NAMED_SEPARATOR.match(text):
        return named[1], Tab("", _delimited(lines_of(text[named.end() :]), named[1]))
    lines = islice(filter(None, lines_of(text)), _SAMPLE_LINES)
    sample = [line[:_SAMPLE_WIDTH].replace('"', "") for line in lines]
    scored = {mark: _scored(_delimited(sample, mark)) for mark in _SEPARATORS}
    separator = max(_SEPARATORS, key=lambda m: (len(scored[m]), sum(m in line for line in sample)))
    typed = _scored(_typed(sample, known, False))
    if _are_hands_by_round(sample, len(typed)):
        return ":", Tab("", _split_at_colons(lines_of(text)))
    # Splitting "Kari 12, 3" at commas leaves a score in the name, so that is typed text.
    # "Week 1, 3" is delimited, as every line begins with that word.
    is_label = len({row.cells[0] for row in typed}) == 1 < len(typed)
    firsts = (row.cells[0] for row in scored[separator])
    starts = ([first] if hands_in(first) else _cells(first, known) for first in firsts)
    clean = sum(is_label or not (cells[1:] and hands_in(cells[-1])) for cells in starts)
    if 2 * clean >= len(typed):
        return separator, Tab("", _delimited(lines_of(text), separator))
    # Over a line for each player, a line of words is a title. Elsewhere it may be the names.
    has_named_lines = 2 * sum(any(map(may_be_name, row.cells)) for row in typed) > len(typed)
    rows = _typed(lines_of(text), known, has_named_lines)
    return " ", Tab("", rows, has_empty_cells=bool(scored[separator]))


def _are_hands_by_round(lines: list[str], scored: int) -> bool:
    """Under "Round 1", a line such as "Kari: 3 3 5" holds three cards, and not three rounds."""
    pairs = (row.cells for row in _scored(_split_at_colons(lines)) if len(row.cells) == 2)
    hands = sum(bool(hands_in(hand)) and "," not in hand for _name, hand in pairs)
    return hands >= scored > 0 and Role.ROUND in map(label_role, lines)


def _split_at_colons(lines: Iterable[str]) -> Iterator[Row]:
    return rows_of(_COLON.split(_MARKUP.sub("", line)) for line in lines)


def _delimited(lines: Iterable[str], separator: str) -> Iterator[Row]:
    return rows_of(split_at((_MARKUP.sub("", line) for line in lines), separator))


def _scored(rows: Iterable[Row]) -> list[Row]:
    return [row for row in rows if row.cells[1:] and any(map(is_score, row.cells))]


def _typed(lines: Iterable[str], known: Container[str], has_named_lines: bool) -> Iterator[Row]:
    def cells_of(line: str) -> list[str]:
        cells = _cells(line, known) if len(line) < _LONGEST_TYPED else [line]
        if _is_a_remark(cells, known):
            return [line]
        if any(map(is_score, cells)) or all(map(hands_in, cells[1:] or [""])):
            return cells
        is_a_title = has_named_lines and any(may_be_name(cell) or is_lama(cell) for cell in cells)
        if is_a_title or dates_in(line) or label_role(line):
            return [line]
        return cells if has_named_lines or _MARK.search(line) else line.split()

    return rows_of(cells_of(_MARKUP.sub("", line).strip()) for line in lines)


def _is_a_remark(cells: list[str], known: Container[str]) -> bool:
    """Tells a sentence with one number, such as "Kari won with 12" or "We had 2 good games"."""
    if sum(map(is_score, cells)) != 1 or is_known(cells[0], known):
        return False
    words = re.findall(r"[^\W\d]+", " ".join(cells))
    goes_on = len(words) > 3 and may_be_name(cells[-1])
    return goes_on or (len(words) > 2 and is_known(words[0], known))


def _cells(line: str, known: Container[str]) -> list[str]:
    """Splits around a date, at commas and colons, and between a name and its hands."""
    for found in dates_in(line):
        # "Jan 12" and "Anna May 12" may be hands.
        word, in_front = found[0].split()[0], re.split(r"[\d,;:]", line[: found.start()])[-1]
        if not (is_known(word, known) or is_known(in_front + word, known)):
            before, after = (part.strip(" ,;:-–") for part in line.split(found[0], 1))
            return [*_cells(before, known), found[0], *_cells(after, known)]
    if (total := _SUM_AT_END.search(line)) and re.search(r"\d", line[: total.start()]):
        return [*_cells(line[: total.start()], known), f"={total[1]}"]
    if "+" in line and "," not in line and may_be_name(line.partition(" ")[0]):
        # In "Kari: 12 + 3 - 10" the rounds are added up.
        line = re.sub(r"(?<=\d) ?- ?", ",-", line).replace("+", ",")
    parts = [piece for part in _MARK.split(line) for piece in _COLON.split(part.rstrip(":"))]
    has_marks = bool(_MARK.search(line))
    return [cell for part in parts if line for cell in _names_and_hands(part, has_marks, known)]


def _names_and_hands(part: str, has_marks: bool, known: Container[str]) -> list[str]:
    """Takes "3 3 L" as one hand only if commas or double spaces separate the hands."""
    cells: list[str] = []
    gap = r"\s{2,}" if re.search(r"\d L\b", part) and "  " in part.strip() else r"\s+"
    for word in re.split(gap, re.sub(r"(?<=\d)\.$", "", part.strip())):
        last = cells[-1] if cells else ""
        is_unit = word.startswith("(") or (is_score(last) and heading_role(word) is Role.POINTS)
        is_label = not hands_in(last) and label_role(f"{last} {word}") in (Role.ROUND, Role.GAME)
        are_words = may_be_name(last) and not is_score(word) and not hands_in(word)
        are_cards = has_marks and hands_in(last) and hands_in(word)
        # "Rosa" is also a card, "Ute" a way to go out, and "R" a round.
        is_capitalised = last.istitle() and last[1:].islower() and may_be_name(last)
        is_a_name = is_score(word) and (is_capitalised or is_known(last, known))
        if last and (is_unit or are_words or ((is_label or are_cards) and not is_a_name)):
            cells[-1] = f"{last} {word}".removesuffix(" -").removesuffix(" –")
        else:
            cells.append(word)
    return cells
