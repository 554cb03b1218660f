"""A block's numbers as rounds: read as points per round, or as running totals."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice, product
from typing import NamedTuple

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
from .cells import Entry, readings, whole_number

_MOST_MIXTURES = 64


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
        return self._checked([self._points_of(column) for column in self.columns])

    def as_running_totals(self) -> Reading:
        return self._checked([list(self._steps_of(column)) for column in self.columns])

    def _points_of(self, column: Column) -> list[Hand]:
        choices = [self._entries(cell, column) for cell in column.cells]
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
            raise BadGame(reason, open_cells[0].address)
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
            raise BadGame(reason, cell.address)
        try:
            check_hand(first.of(column.player), self.rules)
            check_copies(first.cards or (), self.rules.edition)
        except ScoringError as error:
            raise BadGame(self.findings.explain(error), cell.address) from error
        return [first, *filter(None, others)]

    def _steps_of(self, column: Column) -> Iterator[Hand]:
        before = 0
        for cell in column.cells:
            total = whole_number(cell.text)
            if total is None or total < 0:
                reason = _("“%(text)s” is not a running total.", text=excerpt(cell.text))
                raise BadGame(reason, cell.address)
            entry = Entry(points=total - before)
            if total <= before:
                entry = Entry((), return_token=before - total if before else None)
            yield entry.of(column.player)
            before = total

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
                raise BadGame(self.findings.explain(error), self._blamed(error, place)) from error
            rounds.append(Round(hands, id=place + 2))
            totals.append(tuple(score.total for score in scores))
        for column, own_hands in zip(self.columns, hands_by_column, strict=True):
            if mismatch := self._mismatch(column, own_hands):
                raise mismatch
        ends = (n for n, after in enumerate(totals) if self.rules.ends_game(max(after)))
        return Reading(tuple(rounds), totals[1:], next(ends, len(rounds)))

    def _blamed(self, error: ScoringError, place: int) -> str:
        cells = {column.player: column.cells[place] for column in self.columns}
        if cell := cells.get(str(error.details.get("player"))):
            return cell.address
        first, *_between, last = cells.values()
        return f"{first.address}:{last._replace(table='').address}"

    def _mismatch(self, column: Column, hands: list[Hand]) -> BadGame | None:
        total = 0
        for count, hand in enumerate(hands if column.sums else (), 1):
            total = score_hand(hand, total, self.rules).total
            cell = column.sums.get(count)
            if cell and whole_number(cell.text) != total:
                reason = _(
                    "The rounds of %(player)s add up to %(total)s, but the sheet says %(written)s.",
                    player=column.name,
                    total=total,
                    written=excerpt(cell.text),
                )
                return BadGame(reason, cell.address)
        return None
