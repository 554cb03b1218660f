"""Finding the tables in a sheet, and standing each one upright: a row for each round."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from lama_scorer.i18n import _
from lama_scorer.scorebook.text import name_key

from ..dates import parse_date
from ..errors import excerpt
from ..findings import Findings
from ..tables import Cell, Row
from .cells import readings, whole_number
from .titles import Title, as_one, title_of
from .words import Heading, heading_of, round_number

DETAILS = (Heading.GAME, Heading.DATE, Heading.TIME, Heading.EDITION, Heading.LOCATION)


@dataclass
class Grid:
    """A header and the lines under it. A line may be shorter or longer than the header."""

    header: list[Cell]
    lines: list[list[Cell]] = field(default_factory=list)
    under_rulers: set[int] = field(default_factory=set)  # the numbers of such rows


def fit(rows: list[Row]) -> int:
    """How much the rows look like a score sheet: the number of hands under the first header."""
    start = _first_header(rows)
    if start is None:
        return 0
    width = len(rows[start].cells)
    return sum(bool(readings(text)) for row in rows[start + 1 :] for text in row.cells[:width])


def dated_titles(rows: list[Row], table: str) -> list[Title]:
    """Those above the first names, and those that stand between games."""
    start = _first_header(rows) or 0
    above = [title for row in rows[:start] if (title := title_of(row, table))]
    later = (row for row in rows[start:] if not _has_two_hands(row.cells))
    return as_one(above) + [title for row in later if (title := title_of(row, table))]


def _has_two_hands(texts: list[str]) -> bool:
    hands = filter(readings, texts)
    return bool(next(hands, None) and next(hands, None))


def grids(rows: list[Row], table: str, findings: Findings) -> Iterator[Grid]:
    start = _first_header(rows)
    if start is None:
        return
    for row in rows[:start]:
        if sum(whole_number(text) is not None for text in row.cells) > 1:
            note_passed_over(_cells(row, table), findings)
    for grid in _split_at_headers(rows[start:], table):
        if not grid.lines:
            note_passed_over(grid.header, findings)
        elif _is_turned([cell.text for cell in grid.header]):
            yield from _stood_upright(grid, findings)
        else:
            yield grid


def cell_at(line: list[Cell], place: int) -> Cell:
    """Also beyond the line's end, where it is empty."""
    if place < len(line):
        return line[place]
    return line[0]._replace(text="", column=line[0].column + place)


def note_passed_over(line: Iterable[Cell], findings: Findings) -> None:
    first = next(cell for cell in line if cell.text)
    reason = _("“%(text)s” is not part of a game, and was passed over.", text=excerpt(first.text))
    findings.warn(first.address, reason)


def _cells(row: Row, table: str) -> list[Cell]:
    return [Cell(text, row.number, column, table) for column, text in enumerate(row.cells)]


def _first_header(rows: list[Row]) -> int | None:
    """Of the rows of names above the first hands, the likeliest. The others are titles."""
    best, best_rank = None, (False, 0)
    for place, row in enumerate(rows):
        texts = row.cells
        is_under_turned = best is not None and _is_turned(rows[best].cells)
        if is_under_turned and any(map(readings, texts)) and not _has_headings(texts):
            return best  # a player's row, even if it reads "Mum, out, L"
        if _is_header(texts):
            rank = (_has_headings(texts), sum(map(bool, texts)))
            if rank >= best_rank or len(texts) >= len(rows[best or 0].cells):
                best, best_rank = place, rank
        elif best is not None and _holds_hands(texts, rows[best].cells):
            return best
    return None


def _holds_hands(texts: list[str], header: list[str]) -> bool:
    is_hand = [bool(readings(text)) for text in texts]
    return sum(is_hand) > 1 or (any(is_hand) and len(texts) == len(header))


def _has_headings(texts: list[str]) -> bool:
    return any(heading_of(text) not in (None, Heading.SUM, Heading.ASIDE) for text in texts)


def _is_header(texts: list[str]) -> bool:
    if _is_turned(texts):
        return True
    names = [text for text in texts if text and not heading_of(text)]
    if len(names) < 2 or heading_of(next(filter(None, texts))) in (Heading.SUM, Heading.ASIDE):
        return False
    if Heading.ROUND in map(heading_of, texts):
        return True
    # A player may go by "L", but not by a number or a date.
    hands = [name for name in names if readings(name)]
    is_named = len(hands) < len(names) and all(name.isalpha() for name in hands)
    is_named = is_named and len(set(names)) > 1
    return is_named and not any(map(parse_date, names))


def _is_turned(texts: list[str]) -> bool:
    headings = [heading_of(text) for text in texts if text]
    rest = [heading for heading in headings if heading not in (*DETAILS, Heading.COUNTER)]
    return len(rest) > 1 and rest[0] is Heading.PLAYER


def _split_at_headers(rows: list[Row], table: str) -> Iterator[Grid]:
    header, grid = rows[0].cells, Grid(_cells(rows[0], table))
    above = rows[0]
    for row in rows[1:]:
        texts = row.cells
        has_hands = any(map(readings, texts))
        may_head = texts == header or not has_hands or heading_of(texts[0]) is not None
        if may_head and _is_next_header(texts, header):
            if grid.lines and not _has_two_hands(above.cells) and _is_only_a_title(above):
                grid.lines.pop()
            yield grid
            header, grid = texts, Grid(_cells(row, table))
        else:
            grid.lines.append(_cells(row, table))
            if row.is_under_ruler:
                grid.under_rulers.add(row.number)
        above = row
    yield grid


def _is_only_a_title(row: Row) -> bool:
    """Not a bare date, which may stand in a date column, nor a round that is half filled in."""
    is_bare = any(map(parse_date, row.cells[:1])) and len(row.cells) == 1
    has_points = any(whole_number(text) is not None for text in row.cells)
    return not is_bare and not has_points and title_of(row) is not None


def _is_next_header(texts: list[str], header: list[str]) -> bool:
    """A note with a comma in it must not take over from a header that has headings."""
    is_alike = _has_headings(texts) or not _has_headings(header)
    return is_alike and _is_header(texts)


def _stood_upright(grid: Grid, findings: Findings) -> Iterator[Grid]:
    """One grid for each game of a sheet that has a row for each player."""
    headings = [heading_of(cell.text) for cell in grid.header]
    name_place = headings.index(Heading.PLAYER)
    details = [place for place, heading in enumerate(headings) if heading in DETAILS]
    others = [p for p in range(name_place + 1, len(headings)) if p not in details]
    if any(round_number(grid.header[place].text) is not None for place in others):
        for place in list(others):
            text = grid.header[place].text
            if text and round_number(text) is None and headings[place] is None:
                note_passed_over([grid.header[place]], findings)
                others.remove(place)
    for lines in _turned_games(grid, name_place, headings, findings):
        header = [grid.header[name_place]._replace(text="round")]
        header += [grid.header[place] for place in details]
        header += [cell_at(line, name_place) for line in lines]
        told = [_first_filled(lines, place) for place in details]
        beyond = range(len(headings), max(map(len, lines)))
        rounds = [
            [_round_label(grid.header, place), *told, *(cell_at(line, place) for line in lines)]
            for place in (*others, *beyond)
        ]
        yield Grid(header, rounds)


def _round_label(header: list[Cell], place: int) -> Cell:
    """Columns that are headed "first", "second" are rounds without numbers."""
    cell = cell_at(header, place)
    is_label = heading_of(cell.text) or round_number(cell.text) is not None
    return cell if is_label or place >= len(header) else cell._replace(text="")


def _first_filled(lines: list[list[Cell]], place: int) -> Cell:
    cells = [cell_at(line, place) for line in lines]
    return next((cell for cell in cells if cell.text), cells[0])


def _turned_games(
    grid: Grid, name_place: int, headings: list[Heading | None], findings: Findings
) -> Iterator[list[list[Cell]]]:
    """A new game begins where the game or date changes, or a name comes again."""
    marks = {p: "" for p, heading in enumerate(headings) if heading in (Heading.GAME, Heading.DATE)}
    lines: list[list[Cell]] = []
    names: set[str] = set()
    for line in grid.lines:
        if sum(bool(cell.text) for cell in line) == 1 and not cell_at(line, name_place).text:
            note_passed_over(line, findings)
            continue
        name = name_key(cell_at(line, name_place).text)
        latest = {place: cell_at(line, place).text or above for place, above in marks.items()}
        if lines and (latest != marks or name in names):
            yield lines
            lines, names = [], set()
        marks = latest
        lines.append(line)
        names.add(name)
    if lines:
        yield lines
