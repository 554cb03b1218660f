"""Grouping a table's lines into games, under one reading of its numbers.

A game ends where the rules end it. For example, of the lines 20 2 / 21 3 / 41 5 / 1 21 / 1 21,
read as points, the second reaches the finish, the third is the sum of the two above it, and the
fourth therefore begins the next game. Wherever the sheet gives no sign of such a break, or a sign
that the rules do not bear out, the game gets a `doubt`, and is asked about.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from lama_scorer.i18n import _
from lama_scorer.scoring import Rules, worst_hand

from ..errors import BadGame, excerpt
from ..questions import ColumnRole as Role
from .cells import is_blank, label_number, number_in
from .lines import Line
from .proving import Reading, SheetGame, possible_entries, prove, total_after

RulesOf = Callable[[Line], Rules]


def games_in(lines: Sequence[Line], reading: Reading, rules_of: RulesOf) -> Iterator[SheetGame]:
    if reading.numbers == "results":
        games = _results(lines, rules_of)
    else:
        games = _Splitter(reading, rules_of).games(lines)
    return (game if game.fault else prove(game, reading) for game in games)


def _results(lines: Sequence[Line], rules_of: RulesOf) -> Iterator[SheetGame]:
    """A line that adds up the night's results, or all of them, is no result."""
    night, everything, count = Counter[str](), Counter[str](), 0
    has_only_sums = all(line.is_sum for line in lines)
    for line in lines:
        numbers = Counter(line.numbers)
        may_be_sum = line.is_sum or (count > 1 and not _has_label(line))
        if may_be_sum and numbers in (night, everything):
            night, count = Counter(), 0
            continue
        if line.is_sum and not has_only_sums:  # "Final" may also be a game.
            yield SheetGame(rules_of(line), [replace(line, is_odd=True)])
            continue
        night, everything, count = night + numbers, everything + numbers, count + 1
        yield SheetGame(rules_of(line), [line])


def _has_label(line: Line) -> bool:
    """Whether a date or number of its own marks the line as a round or a game."""
    row = next(iter(line.scores.values())).hand.row
    return not line.is_odd and any(cell.row == row for cell in line.about.values())


class _Totals:
    """The totals of a game so far, worked out leniently. `prove` does the checking."""

    def __init__(self, reading: Reading, rules: Rules) -> None:
        self.reading, self.rules = reading, rules
        self.usual: dict[str, int] = {}
        self.possible: dict[str, set[int]] = {}  # under any meaning of cells such as 0 and 5+5

    @property
    def is_over(self) -> bool:
        return self.rules.ends_game(max(self.usual.values(), default=0))

    def add(self, line: Line) -> None:
        if self.reading.numbers == "totals":
            self.set_to(line)
            return
        for key, score in line.scores.items():
            entries = possible_entries(score.hand.text, self.reading.plus)
            self.usual[key] = total_after(entries[0], self.usual.get(key, 0), self.rules)
            self.possible[key] = {
                total_after(entry, before, self.rules)
                for before in self.possible.get(key, {0})
                for entry in entries
                if before < 2 * self.rules.finish_at
            }
            if score.total and (written := number_in(score.total.text)) is not None:
                self.usual[key] = written

    def set_to(self, line: Line) -> None:
        self.usual = line.numbers
        self.possible = {key: {total} for key, total in self.usual.items()}

    def agreeing(self, line: Line) -> int:
        return sum(total in self.possible.get(key, ()) for key, total in line.numbers.items())


class _Splitter:
    def __init__(self, reading: Reading, rules_of: RulesOf) -> None:
        self.reading, self.rules_of = reading, rules_of
        self.overall = Counter[str]()  # the totals of all earlier games together
        self.last_number = 0

    def games(self, lines: Sequence[Line]) -> Iterator[SheetGame]:
        for run in _runs(lines):
            games = list(self._split(run))
            for before, game in pairwise(games):
                if not self._is_apart(before, game.lines[0]):
                    game.doubt = _("Nothing shows that a new game begins here.")
            if len(games) > 1 and games[-1].doubt and not self._is_whole(games[-1].lines):
                # What is left over is no game of its own, but rounds played past the finish.
                last = games.pop()
                games[-1].sums |= {len(games[-1].lines) + n: s for n, s in last.sums.items()}
                games[-1].lines += last.lines
            for game in games:
                self._check_numbering(game)
                yield from self._at_pauses(game)

    def _split(self, run: list[Line]) -> Iterator[SheetGame]:
        game, totals = self._begin(run[0])
        for place, line in enumerate(run):
            if self._is_sum(line, game, totals):
                count = len(game.lines)
                so_far = self.overall + Counter(totals.usual)
                adds_up_all_games = bool(self.overall) and so_far == Counter(line.numbers)
                if count not in game.sums and not adds_up_all_games:
                    game.sums[count] = line
                    if count and totals.agreeing(line) == len(line.numbers):
                        totals.set_to(line)
                continue
            if game.lines and self._begins_game(game, totals, run, place):
                yield self._ended(game, totals)
                game, totals = self._begin(line)
            game.lines.append(line)
            totals.add(line)
        if game.lines:
            yield self._ended(game, totals)

    def _begin(self, line: Line) -> tuple[SheetGame, _Totals]:
        rules = self.rules_of(line)
        return SheetGame(rules), _Totals(self.reading, rules)

    def _ended(self, game: SheetGame, totals: _Totals) -> SheetGame:
        self.overall.update(totals.usual)
        if on_top := game.sums.pop(0, None):
            game.sums.setdefault(len(game.lines), on_top)
        return game

    def _is_sum(self, line: Line, game: SheetGame, totals: _Totals) -> bool:
        """By its label, or as it equals the totals. One that nearly does is a sum with a slip."""
        if line.is_sum or not game.lines:
            return line.is_sum
        numbers, agreeing = line.numbers, totals.agreeing(line)
        reaches_finish = game.rules.ends_game(max(numbers.values(), default=0))
        if self.reading.numbers == "totals":
            return agreeing == len(numbers) > 1 and (reaches_finish or line.round_number is None)
        if line.round_number is not None or len(game.lines) in game.sums:
            return False
        is_numbered = game.lines[-1].round_number is not None
        if agreeing == len(numbers) > 1:
            return len(game.lines) > 1 or is_numbered
        return reaches_finish and (totals.is_over or 2 * agreeing >= len(numbers))

    def _begins_game(self, game: SheetGame, totals: _Totals, run: list[Line], place: int) -> bool:
        line, is_summed = run[place], len(game.lines) in game.sums
        if line.round_number is not None and game.lines[-1].round_number is not None:
            return totals.is_over and self._is_apart(game, line)
        is_rising = self.reading.numbers == "totals" and _is_above_any_hand(line, game.rules)
        if is_rising or (game.lines[-1].is_odd and line.is_odd):
            return False
        if totals.is_over or (is_summed and line.is_odd):
            return True
        # A game that was stopped early ends at a pause, if a whole game follows.
        end = place + 1
        while self._is_apart(game, line) and end < len(run) and not _pauses(run[end - 1], run[end]):
            end += 1
        return self._is_apart(game, line) and self._is_whole(run[place:end])

    def _is_apart(self, game: SheetGame, line: Line) -> bool:
        return len(game.lines) in game.sums or line.is_odd or _pauses(game.lines[-1], line)

    def _is_whole(self, lines: Sequence[Line]) -> bool:
        """Whether the last of these rounds, and no earlier one, reaches the finish."""
        game, totals = self._begin(lines[0])
        for line in lines:
            if not self._is_sum(line, game, totals):
                is_a_hand = self.reading.numbers == "points" or not game.lines
                if totals.is_over or (is_a_hand and _is_above_any_hand(line, game.rules)):
                    return False
                game.lines.append(line)
                totals.add(line)
        return totals.is_over

    def _at_pauses(self, game: SheetGame) -> Iterator[SheetGame]:
        """Rounds without numbers are one game across a note or a new date only if it is whole."""
        starts = [
            place
            for place, (above, line) in enumerate(pairwise(game.lines), 1)
            if line.round_number is None and (line.is_after_note or _is_another_day(above, line))
        ]
        if not starts or self._is_whole(game.lines):
            if starts:
                game.doubt = _("A note or a new date stands between these rounds.")
            yield game
            return
        for start, end in pairwise([0, *starts, len(game.lines)]):
            sums = {n - start: line for n, line in game.sums.items() if start < n <= end}
            yield SheetGame(game.rules, game.lines[start:end], sums)

    def _check_numbering(self, game: SheetGame) -> None:
        """Rounds count up from 1, or on from the game before, and none is missing."""
        numbered = [line for line in game.lines if line.round_number is not None]
        first = numbered[0].round_number if numbered else None
        start = first if first is not None and first in (0, self.last_number + 1) else 1
        for expected, line in enumerate(numbered, start):
            self.last_number = line.round_number or 0
            if line.round_number != expected and not game.fault:
                label = line.about[Role.ROUND]
                reason = _(
                    "Round %(number)s should come here, not “%(text)s”.",
                    number=expected,
                    text=excerpt(label.text),
                )
                game.fault = BadGame(reason, label.address)


def _runs(lines: Sequence[Line]) -> Iterator[list[Line]]:
    """Splits where the sheet says that a game begins: new names, another game, or round 1."""
    labels = [label_number(line.text(Role.GAME), Role.GAME) for line in lines if not line.is_sum]
    # Many families call each round a game.
    are_rounds = None not in labels and all(a != b for a, b in pairwise(labels))
    run: list[Line] = []
    game, has_round = "", False  # of the run so far
    for line in lines:
        is_another = line.text(Role.GAME) != game and not (are_rounds or line.is_sum)
        starts_again = has_round and line.round_number in (0, 1)
        if run and (line.is_first or is_another or starts_again):
            yield run
            run, has_round = [], False
        run.append(line)
        if not line.is_sum:
            game, has_round = line.text(Role.GAME), has_round or bool(line.round_number)
    if run:
        yield run


def _is_above_any_hand(line: Line, rules: Rules) -> bool:
    return max(line.numbers.values(), default=0) > worst_hand(rules)


def _pauses(above: Line, line: Line) -> bool:
    return line.is_after_gap or line.is_after_note or _is_another_day(above, line)


def _is_another_day(above: Line, line: Line) -> bool:
    return line.text(Role.DATE) != above.text(Role.DATE) and not line.is_odd


def is_unused(line: Line) -> bool:
    """A template has lines that nobody filled in, or that hold only zeros."""
    return all(is_blank(s.hand.text) or number_in(s.hand.text) == 0 for s in line.scores.values())
