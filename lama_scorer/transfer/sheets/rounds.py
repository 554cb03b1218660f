"""A block's numbers as rounds: read as points per round, or as running totals."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice, pairwise, product
from typing import NamedTuple, TypeVar

from lama_scorer.i18n import _
from lama_scorer.scoring import (
    Hand,
    Round,
    Rules,
    ScoringError,
    check_copies,
    check_hand,
    check_round,
    check_token_choice,
    score_hand,
)

from ..errors import BadGame, excerpt
from ..findings import Findings
from ..tables import Cell
from .cells import MINUS_SIGNS, Entry, readings, whole_number
from .faults import Fault, refusal_of

_MOST_MIXTURES = 64
_STROKES = {"-", "--", "x", "×", "/"}
_Read = TypeVar("_Read")


class Column(NamedTuple):
    """One player's cells. `sums` are keyed by the number of rounds above them."""

    player: str
    name: str
    cells: list[Cell]
    sums: Mapping[int, Cell]


class Reading(NamedTuple):
    rounds: tuple[Round, ...]
    totals: list[tuple[int, ...]]  # after each round
    counted: int  # the rounds up to the finish

    @property
    def overruns(self) -> bool:
        return self.counted < len(self.rounds)


class RoundReader:
    def __init__(self, columns: Sequence[Column], rules: Rules, findings: Findings) -> None:
        self.columns, self.rules, self.findings = columns, rules, findings

    def as_points(self) -> Reading:
        read = zip(self.columns, self._each_cell(self._entries), strict=True)
        return self._checked([self._points_of(column, choices) for column, choices in read])

    def as_running_totals(self) -> Reading:
        read = zip(self.columns, self._each_cell(_running_total), strict=True)
        return self._checked([list(_steps(column.player, totals)) for column, totals in read])

    def _each_cell(self, read: Callable[[Cell, Column], _Read]) -> list[list[_Read]]:
        """Goes on after a bad cell, so that all can be put right at once."""
        values: list[list[_Read]] = []
        faults = []
        for column in self.columns:
            values.append([])
            for cell in column.cells:
                try:
                    values[-1].append(read(cell, column))
                except BadGame as fault:
                    faults.append(Fault(cell, column.name, fault.reason))
        if faults:
            raise refusal_of(faults)
        return values

    def _points_of(self, column: Column, choices: list[list[Entry]]) -> list[Hand]:
        open_cells = [cell for cell, c in zip(column.cells, choices, strict=True) if len(c) > 1]
        as_cards, as_sums = (tuple(entries[side] for entries in choices) for side in (0, -1))
        plus = self.findings.options.plus
        likeliest = as_sums if plus == "sum" else as_cards
        if open_cells and len(column.cells) in column.sums:
            for entries in (likeliest, as_sums, *islice(product(*choices), _MOST_MIXTURES)):
                hands = [entry.of(column.player) for entry in entries]
                if self._mismatch(column, hands) is None:
                    return hands
        elif open_cells and not plus:
            reason = _(
                "“%(text)s” may be cards or a sum. Choose which, or add a Sum line.",
                text=excerpt(open_cells[0].text),
            )
            self.findings.ask("plus", open_cells[0].address, reason)
            raise refusal_of([Fault(open_cells[0], column.name, reason)])
        return [entry.of(column.player) for entry in likeliest]

    def _entries(self, cell: Cell, column: Column) -> list[Entry]:
        if not cell.text:
            reason = _(
                "Cell %(cell)s is empty. Fill in the hand of %(player)s, with 0 for going out.",
                cell=cell.address,
                player=column.name,
            )
            raise BadGame(reason, cell.address)
        first, *others = readings(cell.text) or (None,)
        if first is None:
            reason = _("“%(text)s” is neither points nor cards.", text=excerpt(cell.text))
            if cell.text.casefold().translate(MINUS_SIGNS) in _STROKES:
                reason += " " + _("Write 0 or out for someone who went out.")
            raise BadGame(reason, cell.address)
        try:
            check_hand(first.of(column.player), self.rules)
            check_copies(first.cards or (), self.rules.edition)
        except ScoringError as error:
            raise BadGame(self.findings.explain(error), cell.address) from error
        return [first, *filter(None, others)]

    def _checked(self, hands_by_column: list[list[Hand]]) -> Reading:
        players = [column.player for column in self.columns]
        rounds: list[Round] = []
        totals = [(0,) * len(players)]
        for place, hands in enumerate(zip(*hands_by_column, strict=True)):
            try:
                check_round(hands, players, self.rules)
                before = zip(hands, totals[-1], strict=True)
                scores = [score_hand(hand, total, self.rules) for hand, total in before]
                for score in scores:
                    check_token_choice(score)
            except ScoringError as error:
                raise self._refusal(error, place) from error
            rounds.append(Round(hands, id=place + 2))
            totals.append(tuple(score.total for score in scores))
        if faults := list(filter(None, map(self._mismatch, self.columns, hands_by_column))):
            raise refusal_of(faults)
        ends = (n for n, after in enumerate(totals) if self.rules.ends_game(max(after)))
        return Reading(tuple(rounds), totals[1:], next(ends, len(rounds)))

    def _refusal(self, error: ScoringError, place: int) -> BadGame:
        reason = self.findings.explain(error)
        for column in self.columns:
            if column.player == error.details.get("player"):
                return refusal_of([Fault(column.cells[place], column.name, reason)])
        first, last = self.columns[0].cells[place], self.columns[-1].cells[place]
        reason = _("Round %(number)s: %(reason)s", number=place + 1, reason=reason)
        return BadGame(reason, first.range_to(last))

    def _mismatch(self, column: Column, hands: list[Hand]) -> Fault | None:
        total, best_tokens = 0, []
        for count, hand in enumerate(hands if column.sums else (), 1):
            score = score_hand(hand, total, self.rules)
            total = score.total
            if score.out_token and hand.return_token is None:
                best_tokens.append(score.out_token)
            cell = column.sums.get(count)
            if cell and whole_number(cell.text) != total:
                reason = _(
                    "The rounds of %(player)s add up to %(total)s, but the sheet says %(written)s.",
                    player=column.name,
                    total=total,
                    written=excerpt(cell.text),
                )
                return Fault(cell, column.name, " ".join([reason, *_of_going_out(best_tokens)]))
        return None


def _of_going_out(tokens: list[int]) -> Iterator[str]:
    if tokens:
        yield _(
            "Going out was counted as returning the best token (%(tokens)s).",
            tokens=", ".join(f"-{token}" for token in tokens),
        )
    if any(token > 1 for token in tokens):
        yield _("If a smaller one was returned, write that instead, such as -1.")


def _running_total(cell: Cell, _column: Column) -> int:
    total = whole_number(cell.text)
    if total is None or total < 0:
        raise BadGame(_("“%(text)s” is not a running total.", text=excerpt(cell.text)))
    return total


def _steps(player: str, totals: list[int]) -> Iterator[Hand]:
    for before, total in pairwise([0, *totals]):
        entry = Entry(points=total - before)
        if total <= before:
            entry = Entry((), return_token=before - total if before else None)
        yield entry.of(player)
