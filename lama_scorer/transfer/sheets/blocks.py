"""Cutting a sheet's grids into blocks: the cells of one game each."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from lama_scorer.i18n import _

from ..dates import parse_date
from ..errors import BadGame, excerpt
from ..findings import Findings
from ..tables import Cell
from .cells import readings, whole_number
from .layout import DETAILS, Grid, cell_at, note_passed_over
from .titles import Title
from .words import Heading, heading_of, is_game_caption, round_number


class Line(NamedTuple):
    label: Cell | None
    number: int | None
    hands: list[Cell]
    is_under_ruler: bool = False


@dataclass
class Block:
    names: list[Cell]
    details: dict[Heading, Cell]
    expected_number: int = 1  # in a sheet that numbers its rounds on from game to game
    rounds: list[Line] = field(default_factory=list)
    # By the number of rounds above them.
    sums: dict[int, list[Cell]] = field(default_factory=dict)
    fault: BadGame | None = None
    title: Title | None = None
    is_spaced: bool = False

    @property
    def where(self) -> str:
        return self.rounds[0].hands[0].range_to(self.rounds[-1].hands[-1])


class Columns:
    """What each column of a grid is for."""

    def __init__(self, grid: Grid) -> None:
        self.headed: dict[Heading, int] = {}
        self.players: list[int] = []
        for place, cell in enumerate(grid.header):
            if heading := heading_of(cell.text):
                self.headed.setdefault(heading, place)
            elif cell.text:
                self.players.append(place)
        self.first_player = min(self.players, default=len(grid.header))
        self.named = {place for place, cell in enumerate(grid.header) if cell.text}
        self.labels = [place for place in range(len(grid.header)) if place not in self.players]
        for place in range(self.first_player):
            texts = (cell_at(line, place).text for line in grid.lines)
            if place not in self.named and (text := next(filter(None, texts), "")):
                self.headed.setdefault(Heading.DATE if parse_date(text) else Heading.COUNTER, place)
        self.round = self.headed.get(Heading.ROUND, self.headed.get(Heading.COUNTER))
        self.details = {h: place for h, place in self.headed.items() if h in DETAILS}


class Cutter:
    """Keeps the game and date from line to line, and from one grid to the next."""

    def __init__(self, findings: Findings) -> None:
        self.findings = findings
        self.carried: dict[Heading, Cell] = {}
        self.block: Block | None = None
        self.has_moved_on = False

    def blocks(self, grid: Grid) -> Iterator[Block]:
        """Each block is yielded when it begins, and is complete once the next one is."""
        columns = Columns(grid)
        names = [grid.header[place] for place in columns.players]
        if not self._goes_on_under(names, columns):
            self.block = None
        for index, line in enumerate(grid.lines if names else ()):
            hands = [cell_at(line, place) for place in columns.players]
            is_under_ruler = line[0].row in grid.under_rulers
            figures = _bare_figures(line, hands) if is_under_ruler else None
            if figures and self._awaits_sum() and _is_last(index, grid):
                self._add_sum(figures, line)
            elif self._is_round(line, hands, columns):
                label = None if columns.round is None else cell_at(line, columns.round)
                number = round_number(label.text) if label else None
                entered = Line(label, number, hands, is_under_ruler)
                earlier = self.block
                block = self._block_for(entered, names)
                self._add(block, entered, line, columns)
                if block is not earlier:
                    yield block

    def _awaits_sum(self) -> bool:
        """A ruled line says nothing where there is one between the rounds too."""
        if self.block is None or self.has_moved_on or len(self.block.rounds) in self.block.sums:
            return False
        return len(self.block.rounds) == 1 or not self.block.rounds[-1].is_under_ruler

    def _goes_on_under(self, names: list[Cell], columns: Columns) -> bool:
        """A header that is repeated at the top of a page ends no game whose rounds count on."""
        if self.block is None or columns.round is None or not self.block.rounds[-1].number:
            return False
        return [cell.text for cell in names] == [cell.text for cell in self.block.names]

    def _is_round(self, line: list[Cell], hands: list[Cell], columns: Columns) -> bool:
        """Takes note of what any other line says."""
        filled = [cell for cell in line if cell.text]
        if not filled:
            return False
        labels = {heading_of(cell_at(line, place).text) for place in columns.labels}
        opening = heading_of(filled[0].text)
        if Heading.SUM in labels or opening is Heading.SUM:
            # Where no column is free for the word, it pushes the figures one to the right.
            shift = opening is Heading.SUM and filled[0] in hands
            self._add_sum([cell_at(line, place + shift) for place in columns.players], filled)
            return False
        if opening is Heading.ASIDE:
            return False
        label = "" if columns.round is None else cell_at(line, columns.round).text
        is_numbered = round_number(label) is not None
        written = [cell.text for cell in hands if cell.text]
        is_subheading = self.block is None and len(set(written)) == 1  # "points, points"
        is_full = len(written) == len(hands) and not is_subheading
        is_round = is_numbered or is_full or any(map(readings, written))
        if is_round or (not written and self._holds_details(line, columns)):
            self._carry(line, columns)
        elif is_game_caption(filled[0].text):
            self.has_moved_on = True
        else:
            note_passed_over(filled, self.findings)
        return is_round

    def _holds_details(self, line: list[Cell], columns: Columns) -> bool:
        date, game = (columns.details.get(heading) for heading in (Heading.DATE, Heading.GAME))
        if date is not None and (text := cell_at(line, date).text):
            return parse_date(text) is not None or text[0].isdigit()
        return game is not None and bool(cell_at(line, game).text)

    def _carry(self, line: list[Cell], columns: Columns) -> None:
        for heading in (Heading.GAME, Heading.DATE):
            if (
                heading in columns.details
                and (cell := cell_at(line, columns.details[heading])).text
            ):
                above = self.carried.get(heading)
                self.has_moved_on |= above is not None and _meaning(above) != _meaning(cell)
                self.carried[heading] = cell

    def _block_for(self, entered: Line, names: list[Cell]) -> Block:
        block = self.block
        if block is None or self.has_moved_on or _starts_again(block, entered.number):
            last = (block.rounds[-1].number or 0) if block else 0
            block = self.block = Block(names, dict(self.carried), last + 1)
        self.has_moved_on = False
        return block

    def _add(self, block: Block, entered: Line, line: list[Cell], columns: Columns) -> None:
        block.rounds.append(entered)
        for heading, place in columns.details.items():
            if (cell := cell_at(line, place)).text:
                block.details.setdefault(heading, cell)
        for place in range(columns.first_player, len(line)):
            if place not in columns.named and readings(line[place].text) and not block.fault:
                reason = _(
                    "“%(text)s” stands under no player’s name.", text=excerpt(line[place].text)
                )
                block.fault = BadGame(reason, line[place].address)

    def _add_sum(self, figures: list[Cell], filled: list[Cell]) -> None:
        if self.block is None or len(self.block.rounds) in self.block.sums:
            note_passed_over(filled, self.findings)
        else:
            self.block.sums[len(self.block.rounds)] = figures


def _bare_figures(line: list[Cell], hands: list[Cell]) -> list[Cell] | None:
    """The players' numbers, if the line holds nothing else: no round, game or date."""
    words = [cell._replace(text=word) for cell in line for word in cell.text.split()]
    if any(whole_number(word.text) is None for word in words):
        return None
    if len(words) == len(hands):
        return words
    return hands if all(word in hands for word in words) else None


def _is_last(index: int, grid: Grid) -> bool:
    """No hands follow, or only after a blank line."""
    if index + 1 == len(grid.lines):
        return True
    following = grid.lines[index + 1]
    row = following[0].row
    is_apart = row > grid.lines[index][0].row + 1 and row not in grid.under_rulers
    return is_apart or not any(readings(cell.text) for cell in following)


def _meaning(cell: Cell) -> object:
    parsed = parse_date(cell.text)
    return parsed.days if parsed else cell.text.casefold()


def _starts_again(block: Block, number: int | None) -> bool:
    if number is None:
        return len(block.rounds) in block.sums
    first, last = block.rounds[0].number, block.rounds[-1].number
    is_counting_down = (first or 0) - len(block.rounds) == number > 0
    if last == 1 and (first or 0) > 1:
        return True
    return not is_counting_down and number <= 1 and (last is None or number <= last)
