"""Grouping a table's lines into games, under one reading of its numbers.

A game ends where the rules end it. For example, of the lines 20 2 / 21 3 / 41 5 / 1 21 / 1 21,
read as points, the second reaches the finish, the third is the sum of the two above it, and the
fourth therefore begins the next game. Wherever the sheet gives no sign of such a break, or a sign
that the rules do not bear out, the game gets a `doubt`, and is asked about.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from lama_scorer.i18n import _
from lama_scorer.scorebook.limits import MAX_ROUNDS

from ..errors import BadGame, excerpt
from ..questions import ColumnRole as Role
from .cells import label_number
from .lines import Break, Line
from .proving import Reading, SheetGame


def mark_breaks(lines: Sequence[Line]) -> None:
    """Notes where the sheet begins another game, round 1 again, or another date."""
    pairs = list(pairwise(line for line in lines if not line.is_sum))
    # Many families call each round a game, and then no game has two lines.
    has_games = any(a.text(Role.GAME) == b.text(Role.GAME) != "" for a, b in pairs)
    for above, line in pairs:
        is_another = line.text(Role.GAME) != above.text(Role.GAME)
        is_numbered = label_number(line.text(Role.GAME), Role.GAME) is not None
        starts_again = line.round_number in (0, 1) and above.round_number != 0
        if starts_again or (is_another and (has_games or not is_numbered)):
            line.break_above = Break.NEW_GAME
        elif line.day != above.day and line.break_above is not Break.NEW_GAME:
            line.break_above = Break.NOTE


class Splitter:
    def __init__(self, lines: Sequence[Line], reading: Reading) -> None:
        self.lines, self.reading = lines, reading

    def games(self) -> Iterator[SheetGame]:
        return self._results() if self.reading.numbers == "results" else self._games_of_rounds()

    def _results(self) -> Iterator[SheetGame]:
        """A line that adds up the results since the last sum, or all of them, is no result."""
        night, overall, days = Counter[str](), Counter[str](), list[str]()
        for line in self.lines:
            numbers = Counter(line.numbers)
            is_bare = len(days) > 1 and line.round_number is None and line.day == days[-1]
            if (line.is_sum or is_bare) and numbers and numbers in (night, overall):
                night = Counter()
            elif line.label or not line.is_sum:  # "Final" may also be a game.
                game = SheetGame(line.rules, self.reading).add(line).prove()
                if is_bare and 2 * len(numbers.items() & overall.items()) > len(numbers):
                    game.doubt = _("These may be figures about several games.")
                night.update(numbers)
                overall.update(numbers)
                days.append(line.day)
                yield game

    def _games_of_rounds(self) -> Iterator[SheetGame]:
        start, expected, is_apart = 0, 1, True
        while start < len(self.lines):
            game, start = self._game_from(start)
            for line in game.lines:  # Rounds count up from 1, or on from the game before.
                if (number := line.round_number) not in (None, 0, 1, expected):
                    game.fault = game.fault or _misnumbered(line, expected)
                expected = expected if number is None else number + 1
            was_apart, is_apart = is_apart, self._is_apart(game, start)
            if not (was_apart and is_apart):
                game.doubt = _("Nothing shows where one game ends and the next begins.")
            if game.lines:
                yield game

    def _game_from(self, start: int) -> tuple[SheetGame, int]:
        """Returns the game that begins at this line, and where the next one begins.

        It ends at the finish, with two exceptions. Rounds that follow without a break, and are no
        whole game by themselves, were played past the finish. And a game was stopped early at a
        break if a whole game follows, or at a note if it does not come out whole across it.
        """
        lines, (game, end) = self.lines, self._read(start)
        if not self._is_apart(game, end) and not self._read(end)[0].is_whole:
            game, end = self._read(start, past_finish=True)
        unnumbered = {line for line in game.lines[1:] if line.round_number is None}
        for place in range(start, end):
            if lines[place] not in unnumbered or not lines[place].break_above:
                continue
            later = (p for p in range(place + 1, len(lines)) if lines[p].break_above)
            # Running totals that come out whole show by themselves that they go on.
            may_end = self.reading.numbers == "points" or not game.is_whole
            if may_end and self._read(place, next(later, None))[0].is_whole:
                return self._read(start, place)
            if lines[place].break_above is Break.NOTE:
                if not (game.is_whole and self._is_apart(game, end)):
                    return self._read(start, place)
                game.doubt = _("A note or a new date stands between these rounds.")
        return game, end

    def _read(
        self, start: int, stop: int | None = None, *, past_finish: bool = False
    ) -> tuple[SheetGame, int]:
        """Reads up to the finish and its sums, and also returns where the next game begins."""
        game, on_top, end = SheetGame(self.lines[start].rules, self.reading), None, start
        while end < (stop or len(self.lines)) and len(game.lines) < MAX_ROUNDS:
            line = self.lines[end]
            if not game.lines and line.is_sum:
                on_top = line
            elif game.lines and line.break_above is Break.NEW_GAME:
                break
            elif _is_sum(line, game):
                game.add_sum(line)
            elif _is_of_another_kind(line, game) or (
                game.is_over and (not past_finish or self._is_apart(game, end))
            ):
                break
            else:
                game.add(line)
            end += 1
        if on_top:
            game.add_sum(on_top)
        return game.prove(), end

    def _is_apart(self, game: SheetGame, end: int) -> bool:
        """Tells whether the sheet shows that the game ends before this line."""
        if end == len(self.lines) or game.ends_with_sum or self.lines[end].break_above:
            return True
        return _is_of_another_kind(self.lines[end], game)


def _is_sum(line: Line, game: SheetGame) -> bool:
    """Goes by the label or the totals. A line that nearly equals them is a sum with a slip."""
    if line.is_sum or not game.lines:
        return line.is_sum
    count, agreeing = len(line.numbers), game.agreeing(line)
    reaches_finish = game.rules.ends_game(line.highest)
    if game.reading.numbers == "totals":
        return agreeing == count > 1 and (reaches_finish or line.round_number is None)
    if line.round_number is not None or game.ends_with_sum:
        return False
    if agreeing == count > 1:  # A second round may happen to equal the first.
        return len(game.lines) > 1 or game.lines[0].round_number is not None
    return reaches_finish and (game.is_over or 2 * agreeing >= count)


def _is_of_another_kind(line: Line, game: SheetGame) -> bool:
    """Tells "Wins" under numbered rounds, or a round under "Wins"."""
    return bool(game.lines) and bool(line.label) != bool(game.lines[0].label)


def _misnumbered(line: Line, expected: int) -> BadGame:
    cell = line.details[Role.ROUND]
    reason = _(
        "Round %(number)s should come here, not “%(text)s”.",
        number=expected,
        text=excerpt(cell.text),
    )
    return BadGame(reason, cell.address)
