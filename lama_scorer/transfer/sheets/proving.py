"""One game's lines, checked against the rules and against the sums that the sheet gives."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise, repeat
from typing import NamedTuple

from lama_scorer.errors import Invalid
from lama_scorer.i18n import _, describe
from lama_scorer.scorebook.errors import AgainstTheRules
from lama_scorer.scorebook.stored_game import check_length
from lama_scorer.scoring import (
    Ending,
    Game,
    Result,
    Round,
    Rules,
    ScoringError,
    Seat,
    check_copies,
    check_game,
    check_hand,
    check_round,
    check_token_choice,
    score_hand,
    worst_hand,
)

from ..errors import BadGame, excerpt
from ..findings import player_key
from ..questions import ColumnRole as Role
from ..rows import Cell
from .cells import OUT_WITH_BEST_TOKEN, OUT_WITHOUT_TOKEN, Entry, entries_in, is_blank, number_in
from .lines import Line

_MOST_TOLD = 5


class Reading(NamedTuple):
    """One way to read the numbers of a table, by the options of these names."""

    numbers: str
    plus: str = "cards"


class _Fault(NamedTuple):
    cell: Cell
    name: str
    reason: str


class _Column(NamedTuple):
    """One player's cells. `sums` are keyed by the number of rounds above them."""

    name: Cell
    hands: list[Cell]
    sums: dict[int, Cell]

    @property
    def player(self) -> str:
        return player_key(self.name.text)

    def fault(self, cell: Cell, reason: str) -> _Fault:
        return _Fault(cell, self.name.text, reason)


@dataclass
class SheetGame:
    """The lines of one game, and after `prove` what they come to."""

    rules: Rules
    lines: list[Line] = field(default_factory=list)  # the rounds, or the one result
    sums: dict[int, Line] = field(default_factory=dict)  # by the number of rounds above them
    doubt: str | None = None  # why it may be no game, even if it ends by the rules
    fault: BadGame | None = None
    names: list[Cell] = field(default_factory=list)
    absent: list[Cell] = field(default_factory=list)
    rounds: tuple[Round, ...] = ()
    totals: list[tuple[int, ...]] = field(default_factory=list)  # after each round
    open_plus: Cell | None = None  # a cell such as 5+5 that no sum settles
    warnings: list[str] = field(default_factory=list)

    @property
    def finish(self) -> int | None:
        """The round in which somebody reached the finish."""
        ends = (n for n, after in enumerate(self.totals, 1) if self.rules.ends_game(max(after)))
        return next(ends, None)

    @property
    def is_whole(self) -> bool:
        return self.finish == len(self.totals)

    @property
    def where(self) -> str:
        hands = [score.hand for n in (0, -1) for score in self.lines[n].scores.values()]
        return min(hands, key=_position).range_to(max(hands, key=_position))

    @property
    def game(self) -> Game:
        final = {player_key(n.text): t for n, t in zip(self.names, self.totals[-1], strict=True)}
        ending = Ending.STOPPED if self.rounds and not self.finish else None
        result = None if self.rounds else Result(final)
        return Game(tuple(map(Seat, final)), self.rules, self.rounds, ending, result)

    def about(self, role: Role) -> Cell | None:
        return next((line.about[role] for line in self.lines if role in line.about), None)


def prove(game: SheetGame, reading: Reading) -> SheetGame:
    """Fills in the game's rounds and totals, or else its fault."""
    is_result = reading.numbers == "results"
    try:
        check_length(len(game.lines))
        columns = _columns(game, may_sit_out=is_result or len(game.lines) > 1)
        game.names = [column.name for column in columns]
        _check_players(game, is_result=is_result)
        if is_result:
            game.totals = [tuple(_final_total(column.hands[0], game.rules) for column in columns)]
        elif reading.numbers == "totals":
            _refuse(_faults(columns, _fault_as_total))
            _score(game, columns, [list(_steps(column.hands)) for column in columns])
        else:
            _refuse(_faults(columns, lambda cell, column: _fault_as_hand(cell, column, game.rules)))
            _score(game, columns, [_entries(game, column, reading.plus) for column in columns])
    except BadGame as fault:
        game.fault = fault
    except Invalid as refusal:
        game.fault = BadGame(describe(refusal))
    return game


def possible_entries(text: str, plus: str) -> tuple[Entry, ...]:
    """What the cell may mean, the usual meaning first."""
    entries = entries_in(text) or (OUT_WITHOUT_TOKEN, OUT_WITH_BEST_TOKEN)
    if entries[0] is OUT_WITH_BEST_TOKEN:
        return (*entries, OUT_WITHOUT_TOKEN)
    return entries[::-1] if "+" in text and plus == "sum" else entries


@lru_cache(maxsize=8192)
def total_after(entry: Entry, before: int, rules: Rules) -> int:
    try:
        return score_hand(entry.of(""), before, rules).total
    except ScoringError:  # A card of another edition is reported when the game is proved.
        return before


def _columns(game: SheetGame, *, may_sit_out: bool) -> list[_Column]:
    columns = []
    for key, first in {k: s for line in game.lines for k, s in line.scores.items()}.items():
        scores = [line.scores.get(key) for line in game.lines]
        hands = [
            score.hand if score else next(iter(line.scores.values())).hand._replace(text="")
            for score, line in zip(scores, game.lines, strict=True)
        ]
        sums = {n: score.total for n, score in enumerate(scores, 1) if score and score.total}
        for count, line in game.sums.items():
            if key in line.scores and not is_blank(line.scores[key].hand.text):
                sums[count] = line.scores[key].hand
        written = [hand for hand in hands if not is_blank(hand.text)]
        if written and not first.name.text:
            reason = _("“%(text)s” stands under no player’s name.", text=excerpt(written[0].text))
            raise BadGame(reason, written[0].address)
        has_played = written or any(number_in(cell.text) for cell in sums.values())
        if first.name.text and (has_played or not may_sit_out):
            columns.append(_Column(first.name, hands, sums))
        elif first.name.text:
            game.absent.append(first.name)
    return columns


def _check_players(game: SheetGame, *, is_result: bool) -> None:
    if len(game.names) == 1:
        name = excerpt(game.names[0].text)
        raise BadGame(_("Only %(player)s has a score here. A game needs everybody’s.", player=name))
    names = {player_key(name.text): name.text for name in game.names}
    seats = tuple(Seat(player_key(name.text)) for name in game.names)
    result = Result(dict.fromkeys(names, 0)) if is_result else None
    try:
        check_game(Game(seats, game.rules, result=result))
    except ScoringError as error:
        raise AgainstTheRules(error, names.get(str(error.details.get("player")))) from error


def _final_total(cell: Cell, rules: Rules) -> int:
    total = number_in(cell.text)
    if total is None or not 0 <= total < rules.finish_at + worst_hand(rules):
        reason = _(
            "“%(text)s” cannot be a final total in a game that ends at %(finish)s.",
            text=excerpt(cell.text),
            finish=rules.finish_at,
        )
        raise BadGame(reason, cell.address)
    return total


def _faults(
    columns: list[_Column], fault_of: Callable[[Cell, _Column], str | None]
) -> list[_Fault]:
    cells = ((cell, column) for column in columns for cell in column.hands)
    return [column.fault(cell, why) for cell, column in cells if (why := fault_of(cell, column))]


def _fault_as_total(cell: Cell, _column: _Column) -> str | None:
    total = number_in(cell.text)
    if total is None or total < 0:
        return _("“%(text)s” is not a running total.", text=excerpt(cell.text))
    return None


def _steps(cells: list[Cell]) -> Iterator[Entry]:
    for before, total in pairwise([0, *(number_in(cell.text) or 0 for cell in cells)]):
        token = before - total if before else None
        yield Entry(points=total - before) if total > before else Entry((), return_token=token)


def _fault_as_hand(cell: Cell, column: _Column, rules: Rules) -> str | None:
    if not (entries := entries_in(cell.text)):
        may_be_proved = is_blank(cell.text) and len(column.hands) in column.sums
        return None if may_be_proved else _no_hand(cell, column)
    try:
        check_hand(entries[0].of(column.player), rules)
        check_copies(entries[0].cards or (), rules.edition)
    except ScoringError as error:
        return describe(AgainstTheRules(error, column.name.text))
    return None


def _entries(game: SheetGame, column: _Column, plus: str) -> list[Entry]:
    """The first choice of meanings that agrees with every sum, else the usual meanings."""
    choices = [possible_entries(cell.text, plus) for cell in column.hands]
    ways: dict[int, list[Entry]] = {0: []}  # by the total that they lead to
    for count, entries in enumerate(choices if column.sums else (), 1):
        earlier, ways = ways, {}
        for before, way in earlier.items():
            for entry in entries:
                total = total_after(entry, before, game.rules)
                if count not in column.sums or number_in(column.sums[count].text) == total:
                    ways.setdefault(total, [*way, entry])
    blanks = [cell for cell in column.hands if is_blank(cell.text) and not ways]
    _refuse([column.fault(cell, _no_hand(cell, column)) for cell in blanks])
    chosen = next(iter(ways.values()), []) or [entries[0] for entries in choices]
    for cell, entry in zip(column.hands, chosen, strict=True):
        if len(entries_in(cell.text)) > 1 and len(choices) not in column.sums:
            game.open_plus = game.open_plus or cell
        if is_blank(cell.text) or entry is OUT_WITHOUT_TOKEN:
            game.warnings.append(
                _("Cell %(cell)s counts as 0, as the sum shows.", cell=cell.address)
            )
    return chosen


def _score(game: SheetGame, columns: list[_Column], entries: list[list[Entry]]) -> None:
    players = [column.player for column in columns]
    rounds, totals = list[Round](), [(0,) * len(players)]
    for place, of_round in enumerate(zip(*entries, strict=True)):
        hands = tuple(map(Entry.of, of_round, players))
        try:
            check_round(hands, players, game.rules)
            scored = list(map(score_hand, hands, totals[-1], repeat(game.rules)))
            for score in scored:
                check_token_choice(score)
        except ScoringError as error:
            raise _round_fault(error, columns, place) from error
        rounds.append(Round(hands))
        totals.append(tuple(score.total for score in scored))
    checked = zip(columns, entries, zip(*totals, strict=True), strict=True)
    _refuse([fault for column in checked if (fault := _wrong_sum(*column))])
    game.rounds, game.totals = tuple(rounds), totals[1:]


def _round_fault(error: ScoringError, columns: list[_Column], place: int) -> BadGame:
    for column in columns:
        if column.player == error.details.get("player"):
            reason = describe(AgainstTheRules(error, column.name.text))
            _refuse([column.fault(column.hands[place], reason)])
    reason = describe(AgainstTheRules(error, None))
    reason = _("Round %(number)s: %(reason)s", number=place + 1, reason=reason)
    return BadGame(reason, columns[0].hands[place].range_to(columns[-1].hands[place]))


def _no_hand(cell: Cell, column: _Column) -> str:
    if not cell.text:
        return _(
            "Cell %(cell)s is empty. Fill in the hand of %(player)s, with 0 for going out.",
            cell=cell.address,
            player=column.name.text,
        )
    reason = _("“%(text)s” is neither points nor cards.", text=excerpt(cell.text))
    if is_blank(cell.text):
        reason += " " + _("Write 0 or out for someone who went out.")
    return reason


def _wrong_sum(column: _Column, entries: list[Entry], totals: Sequence[int]) -> _Fault | None:
    wrong = (n for n, cell in sorted(column.sums.items()) if number_in(cell.text) != totals[n])
    if (count := next(wrong, None)) is None:
        return None
    reason = _(
        "The rounds of %(player)s add up to %(total)s, but the sheet says %(written)s.",
        player=column.name.text,
        total=totals[count],
        written=excerpt(column.sums[count].text.removeprefix("=")),
    )
    steps = zip(entries[:count], pairwise(totals), strict=False)
    if tokens := [b - a for entry, (a, b) in steps if entry is OUT_WITH_BEST_TOKEN and b < a]:
        told = ", ".join(map(str, tokens))
        reason += " " + _(
            "Going out was counted as returning the best token (%(tokens)s).", tokens=told
        )
    if min(tokens, default=0) < -1:
        reason += " " + _("If a smaller one was returned, write that instead, such as -1.")
    return column.fault(column.sums[count], reason)


def _refuse(faults: list[_Fault]) -> None:
    """All of a game's bad cells are told at once, each with its player, from the top down."""
    told = sorted(faults, key=lambda fault: _position(fault.cell))[:_MOST_TOLD]
    lines = [_with_place(*fault) for fault in told]
    if count := len(faults) - len(told):
        lines.append(_("and %(count)s more", count=count))
    if told:
        raise BadGame("\n".join(lines), ", ".join(dict.fromkeys(f.cell.address for f in told)))


def _position(cell: Cell) -> tuple[int, int]:
    return cell.row, cell.column


def _with_place(cell: Cell, name: str, reason: str) -> str:
    """A pasted text shows no addresses, so the line and the player are named."""
    if re.search(rf"(?<!\S){re.escape(name)}(?!\w)", reason):
        return _("Line %(line)s: %(reason)s", line=cell.row, reason=reason)
    return _(
        "Line %(line)s, %(player)s: %(reason)s", line=cell.row, player=excerpt(name), reason=reason
    )
