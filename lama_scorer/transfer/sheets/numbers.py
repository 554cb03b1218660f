"""Which reading? The rules choose between points, running totals and results, or else we ask."""

from collections.abc import Iterator, Sequence
from itertools import islice, product

from lama_scorer.i18n import _
from lama_scorer.scoring import worst_hand

from ..errors import excerpt
from ..findings import Findings
from ..questions import Options, Question, choices_of
from ..rows import Cell
from .cells import hands_in
from .lines import Line
from .proving import Reading, SheetGame
from .splitting import Splitter

_GAMES_COMPARED = 20  # A table's first games decide how all of it is read.


def games_in(lines: list[Line], where: str, findings: Findings) -> list[SheetGame]:
    (reading, first), *others = ranked(lines, findings.options)
    is_proved = all(game.is_whole for game in first)
    rivals = {
        other.numbers
        for other, games in others
        if all(game.is_whole if is_proved else not game.fault for game in games)
        and [game.totals for game in games] != [game.totals for game in first]
    }
    if rivals := rivals - {reading.numbers}:
        reason = _("These numbers can be read in more than one way. What are they?")
        choices = choices_of("numbers", reading.numbers, *sorted(rivals))
        answer = findings.ask(Question("numbers", where, reason, reading.numbers, choices))
        reading = reading._replace(numbers=answer)
    games = _split(lines, reading, findings)
    if reading.numbers == "points" and (cell := next(_unsettled_cells(games), None)):
        reason = _("“%(text)s” may be cards or a sum. What does 5+5 mean?", text=excerpt(cell.text))
        question = Question("plus", cell.address, reason, reading.plus, choices_of("plus"))
        return _split(lines, reading._replace(plus=findings.ask(question)), findings)
    return games


def ranked(lines: Sequence[Line], options: Options) -> list[tuple[Reading, list[SheetGame]]]:
    """Returns the readings that may hold, each with its first games, the best fit first."""
    scored = [line for line in lines if not (line.label or line.is_sum)] or lines
    may_be_results = 2 * sum(map(_may_be_a_result, scored)) >= len(scored)
    numbers = ["results", "points", "totals"] if may_be_results else ["points", "totals"]
    chosen = [options.numbers] if options.numbers else numbers
    has_plus = any("+" in hand.text for line in lines for hand in line.hands.values())
    plus = ["cards", "sum"] if has_plus else ["cards"]
    readings = product(chosen, [options.plus] if options.plus else plus)
    tried = [
        (reading, list(islice(Splitter(lines, reading).games(), _GAMES_COMPARED)))
        for reading in map(Reading._make, readings)
    ]
    return sorted(tried, key=lambda pair: fit(pair[1]), reverse=True)


def fit(games: list[SheetGame]) -> list[float]:
    """Returns the shares of lines in finished games, in whole ones, and in ones without a fault."""
    kinds = [(bool(g.finish), g.is_whole, not g.fault) for g in games for _line in g.lines]
    return [sum(kind) / len(kinds) for kind in zip(*kinds, strict=True)]


def _may_be_a_result(line: Line) -> bool:
    is_no_hand = line.round_number is None and line.highest > worst_hand(line.rules)
    return is_no_hand or line.rules.ends_game(line.highest)


def _unsettled_cells(games: list[SheetGame]) -> Iterator[Cell]:
    for game in games:
        hands = (hand for line in game.lines for hand in line.hands.items())
        yield from (c for key, c in hands if hands_in(c.text)[1:] and key not in game.confirmed)


def _split(lines: list[Line], reading: Reading, findings: Findings) -> list[SheetGame]:
    games = []
    for game in Splitter(lines, reading).games():
        games.append(game)
        findings.check_count(len(games))
    return games
