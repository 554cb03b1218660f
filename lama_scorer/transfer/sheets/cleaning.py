"""Bringing a table's lines into the plain form that the rules can check."""

from dataclasses import replace

from lama_scorer.scoring import CLASSIC, Rules, edition_by_id

from ..findings import Findings
from ..questions import ColumnRole as Role
from ..questions import Options
from .cells import edition_in, edition_named, is_unused, mentions_lama, number_in
from .lines import Line


def cleaned(lines: list[Line], options: Options) -> list[Line]:
    lines = _oldest_first(without(lines, set()))
    numbers = [number for line in lines for number in line.numbers.values() if number]
    are_minus_points = 2 * sum(number < 0 for number in numbers) > len(numbers)
    for line in lines:
        line.rules = _rules_of(line, options)
        if are_minus_points:
            _turn_signs(line)
    return lines


def without(lines: list[Line], keys: set[str]) -> list[Line]:
    """Leaves out these players, and the lines of a template that nobody filled in."""
    kept = []
    for line in lines:
        hands = {key: hand for key, hand in line.hands.items() if key not in keys}
        if not all(is_unused(hand.text) for hand in hands.values()):
            kept.append(replace(line, hands=hands) if keys else line)
    return kept


def without_other_games(lines: list[Line], findings: Findings) -> list[Line]:
    """Where a column names L.A.M.A. as the game, any other name in it is another game."""
    if not any(mentions_lama(line.text(Role.GAME)) for line in lines):
        return lines
    others = {line for line in lines if line.label and line.label == line.text(Role.GAME)}
    findings.other_games += sum(line.round_number in (None, 1) for line in others)
    return [line for line in lines if line not in others]


def _oldest_first(lines: list[Line]) -> list[Line]:
    """Some people write the newest round on top."""
    rounds = [line for line in lines if not line.is_sum][::-1]
    if [line.round_number for line in rounds] == list(range(1, len(rounds) + 1)):
        return [*rounds, *(line for line in lines if line.is_sum)]
    return lines


def _turn_signs(line: Line) -> None:
    """Among minus points a positive number is a token, but a sum may have either sign."""
    for key, cell in line.hands.items():
        if number := number_in(cell.text):
            line.hands[key] = cell._replace(text=str(abs(number) if line.is_sum else -number))


def _rules_of(line: Line, options: Options) -> Rules:
    own = edition_named(line.text(Role.EDITION)) if Role.EDITION in line.details else None
    usual = edition_by_id(options.edition) if options.edition else line.titles.edition
    return Rules(own or edition_in(line.text(Role.GAME)) or usual or CLASSIC, options.finish_at)
