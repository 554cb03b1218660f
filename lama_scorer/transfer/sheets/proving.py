"""One game's lines, checked against the rules and against the sums that the sheet gives.

A cell can mean several things: `5+5` is 5 or 10, and `0` may or may not have returned a token. So
each player has a few possible totals, and a sum keeps the one that it agrees with. After the cells
12, 0 and 5+5 they are 7, 12, 17 and 22, with the usual meaning first.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from lama_scorer import scoring
from lama_scorer.i18n import _, describe
from lama_scorer.scorebook.errors import AgainstTheRules
from lama_scorer.scoring import Ending, Game, Hand, HandScore, Result, Round, Rules, Seat

from ..errors import BadGame, excerpt
from ..findings import player_key
from ..questions import ColumnRole as Role
from ..rows import Cell
from .cells import WENT_OUT, hands_in, is_blank, number_in
from .lines import Line

_NO_TOKEN = replace(WENT_OUT, return_token=0)
_MOST_WAYS, _MOST_TOLD = 16, 5


class Reading(NamedTuple):
    """One way to read the numbers of a table, by the options of these names."""

    numbers: str
    plus: str = "cards"


class _Fault(NamedTuple):
    cell: Cell
    name: str
    reason: str


class SheetGame:
    """Takes lines and sums in their order. `prove` then finds its `fault`, or its `totals`."""

    def __init__(self, rules: Rules, reading: Reading) -> None:
        self.rules, self.reading = rules, reading
        self.lines: list[Line] = []
        self.names: dict[str, Cell] = {}
        # For each player, this maps every possible total to the hands that lead to it.
        self.ways: dict[str, dict[int, tuple[HandScore, ...]]] = {}
        self.absent: list[Cell] = []
        self.ends_with_sum = False
        self.confirmed: set[str] = set()  # A sum after the latest line agrees with these players.
        self.doubt: str | None = None
        self.fault: BadGame | None = None
        self.warnings: list[str] = []
        self.totals: list[tuple[int, ...]] = []  # These are the totals after each round.
        self._wrong_sums: dict[str, _Fault] = {}

    def add(self, line: Line) -> "SheetGame":
        self.lines.append(line)
        self.ends_with_sum, self.confirmed = False, set()
        for key, cell in line.hands.items():
            self.names.setdefault(key, line.names[key])
            earlier = islice(self.ways.get(key, {0: ()}).items(), _MOST_WAYS)
            self.ways[key] = {}
            for before, way in earlier:
                for score in _meanings(key, cell.text, before, self.reading, self.rules):
                    self.ways[key].setdefault(score.total, (*way, score))
        return self

    def add_sum(self, line: Line) -> None:
        """A second sum in a row is about something else, such as the whole night."""
        if self.ends_with_sum:
            if self.agreeing(line) < len(line.numbers):
                row = min(line.hands.values()).row
                warning = _("Line %(line)s is no sum of this game, and is left out.", line=row)
                self.warnings.append(warning)
            return
        self.ends_with_sum = True
        for key in line.hands.keys() & self.ways.keys():
            cell, ways = line.hands[key], self.ways[key]
            if (total := number_in(cell.text)) in ways:
                self.ways[key] = {total: ways[total]}
                self.confirmed.add(key)
            elif not (is_blank(cell.text) or cell.text.isalpha()):
                reason = _(
                    "The rounds add up to %(total)s, but the sheet says %(written)s.",
                    total=next(iter(ways)),
                    written=excerpt(cell.text.removeprefix("=")),
                )
                if any(score.out_token > 1 for score in self._way(key)):
                    reason += " " + _("If a smaller token was returned, write that, such as -1.")
                self._wrong_sums.setdefault(key, _Fault(cell, self.names[key].text, reason))

    def agreeing(self, line: Line) -> int:
        """Counts the numbers of the line that may be their player's total."""
        return sum(total in self.ways.get(key, ()) for key, total in line.numbers.items())

    @property
    def standings(self) -> dict[str, int]:
        return {key: next(iter(ways)) for key, ways in self.ways.items()}

    @property
    def is_over(self) -> bool:
        return self.rules.ends_game(max(self.standings.values(), default=0))

    @property
    def finish(self) -> int | None:
        """The round in which somebody reached the finish."""
        ends = (n for n, after in enumerate(self.totals, 1) if self.rules.ends_game(max(after)))
        return next(ends, None)

    @property
    def is_whole(self) -> bool:
        return self.finish == len(self.totals)

    @property
    def result(self) -> object:
        return frozenset(zip(self.names, self.totals[-1], strict=True))

    @property
    def where(self) -> str:
        hands = [*self.lines[0].hands.values(), *self.lines[-1].hands.values()]
        return min(hands).range_to(max(hands))

    @property
    def game(self) -> Game:
        seats = tuple(Seat(player_key(name.text)) for name in self.names.values())
        if self.reading.numbers == "results":
            final = {key: total for key, total in self.standings.items() if key in self.names}
            return Game(seats, self.rules, result=Result(final))
        hands = zip(*([score.hand for score in self._way(key)] for key in self.names), strict=True)
        ending = None if self.finish else Ending.STOPPED
        return Game(seats, self.rules, tuple(map(Round, hands)), ending)

    def detail(self, role: Role) -> Cell | None:
        return next((line.details[role] for line in self.lines if role in line.details), None)

    def prove(self) -> "SheetGame":
        self.absent = [self.names.pop(key) for key in self.ways if not self._has_played(key)]
        faults = [fault for key in self.names for fault in self._bad_cells(key)]
        self.fault = _fault_from(faults or self._wrong_sums.values()) or self._against_the_rules()
        if not self.fault:
            totals = ([score.total for score in self._way(key)] for key in self.names)
            self.totals = list(zip(*totals, strict=True))
        return self

    def _way(self, key: str) -> tuple[HandScore, ...]:
        return next(iter(self.ways[key].values()))

    def _has_played(self, key: str) -> bool:
        """A player without any score sat out, but one round is too little to tell."""
        name, cells = self.names[key], [line.hands[key] for line in self.lines if key in line.hands]
        if name.text and len(self.lines) == 1 and self.reading.numbers != "results":
            return True
        written = {cell.text for cell in cells if not is_blank(cell.text)}
        word = min(written) if len(written) == 1 else ""
        if word.replace(" ", "").isalpha() and not hands_in(word):
            self.doubt = _("“%(text)s” may mean that somebody sat out.", text=excerpt(word))
            return False
        return bool(written)

    def _bad_cells(self, key: str) -> Iterator[_Fault]:
        name, scores = self.names[key].text, iter(self._way(key))
        for line in self.lines:
            cell = line.hands.get(key) or min(line.hands.values())._replace(text="")
            score = next(scores) if key in line.hands else None
            if reason := self._cell_error(cell, name, score, may_be_blank=key in self.confirmed):
                yield _Fault(cell, name, reason)
            elif self.reading.numbers == "points" and score and score.hand.return_token == 0:
                warning = _("Cell %(cell)s counts as 0, as the sum shows.", cell=cell.address)
                self.warnings.append(warning)

    def _cell_error(
        self, cell: Cell, name: str, score: HandScore | None, *, may_be_blank: bool
    ) -> str | None:
        text, number, rules = excerpt(cell.text), number_in(cell.text), self.rules
        if not name:
            return _("“%(text)s” stands under no player’s name.", text=text) if text else None
        if self.reading.numbers == "results":
            if number is not None and 0 <= number < rules.finish_at + scoring.worst_hand(rules):
                return None
            return _(
                "“%(text)s” cannot be a final total in a game that ends at %(finish)s.",
                text=text,
                finish=rules.finish_at,
            )
        if self.reading.numbers == "totals" and (number is None or number < 0):
            return _("“%(text)s” is not a running total.", text=text)
        if not score or (is_blank(text) and not may_be_blank):
            return _("Cell %(cell)s holds no hand. Write 0 for going out.", cell=cell.address)
        if not (hands_in(cell.text) or is_blank(text)):
            return _("“%(text)s” is neither points nor cards.", text=text)
        beside = number_in(text.partition("(")[2].removesuffix(")"))
        if beside not in (None, score.total, score.total - score.before):
            return _("The two numbers in “%(text)s” do not agree.", text=text)
        try:
            scoring.check_hand(score.hand, rules)
            scoring.check_copies(score.hand.cards or (), rules.edition)
            scoring.check_token_choice(score)
        except scoring.ScoringError as error:
            return describe(AgainstTheRules(error, name))
        return None

    def _against_the_rules(self) -> BadGame | None:
        if len(self.names) == 1:
            return BadGame(_("Only one player has a score here. A game needs everybody’s."))
        try:
            scoring.check_game(self.game)
        except scoring.ScoringError as error:
            name = self.names.get(str(error.details.get("player")))
            reason = describe(AgainstTheRules(error, name.text if name else None))
            if number := error.round_number:
                reason = _("Round %(number)s: %(reason)s", number=number, reason=reason)
            return BadGame(reason)
        return None


def _fault_from(faults: Iterable[_Fault]) -> BadGame | None:
    """Tells the first bad cells together, by line and player: a pasted text shows no addresses."""
    told, lines = sorted(faults)[:_MOST_TOLD], []
    for cell, name, reason in told:
        place = _("Line %(line)s", line=cell.row) + (f", {excerpt(name)}" if name else "")
        lines.append(f"{place}: {reason}")
    return BadGame("\n".join(lines), ", ".join(f.cell.address for f in told)) if told else None


@lru_cache(maxsize=16384)
def _meanings(
    player: str, text: str, before: int, reading: Reading, rules: Rules
) -> list[HandScore]:
    """Scores what the cell may mean, the usual meaning first. `prove` finds what is impossible."""
    hands = hands_in(text) or (_NO_TOKEN, WENT_OUT)
    if reading.numbers != "points":
        step = (number_in(text) or 0) - before
        token = -step if before else None
        hands = (Hand("", points=step) if step > 0 else Hand("", (), return_token=token),)
    elif hands == (WENT_OUT,):
        hands = (WENT_OUT, _NO_TOKEN)
    elif "+" in text and reading.plus == "sum":
        hands = hands[::-1]
    try:
        return [scoring.score_hand(replace(hand, player=player), before, rules) for hand in hands]
    except scoring.ScoringError:  # It holds a card of another edition.
        return [HandScore(hands[0], before, (), 0, 0, before)]
