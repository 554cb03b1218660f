"""Reading the CSV export back, also after a spreadsheet has saved it."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cache
from itertools import count, groupby

from lama_scorer.i18n import _
from lama_scorer.scorebook.clock import NOON
from lama_scorer.scorebook.identity import own_key
from lama_scorer.scorebook.limits import LARGEST_INTEGER, MAX_TOTAL
from lama_scorer.scorebook.text import clean_place
from lama_scorer.scoring import (
    EDITIONS,
    HOUSE_RULES,
    Ending,
    Event,
    Game,
    Hand,
    Join,
    Leave,
    Result,
    Round,
    Rules,
    ScoringError,
    Seat,
    hand_points,
)
from lama_scorer.storage.values import Start

from ..dates import Calendar
from ..decoding import TOO_MANY_ITEMS, parse_number
from ..errors import MAX_EXPORT_LINES, BadGame, OverTheLimit, excerpt
from ..findings import Findings, FoundGame, Past
from ..keys import KEY_SHAPE, MAX_KEYS, stored_keys
from ..rows import Cell, Row
from .csv_writing import COLUMNS, as_text
from .json_schemas import exported_instant, exported_name

_TELLTALE_COLUMNS = {"game_id", "entry", "player", "seat"}


def is_own_header(row: Row) -> bool:
    return _places(row).keys() >= _TELLTALE_COLUMNS


def _places(header: Row) -> dict[str, int]:
    return {name.casefold().replace(" ", "_"): place for place, name in enumerate(header.cells)}


@dataclass(frozen=True, slots=True)
class _Line:
    row: int
    cells: tuple[str, ...]
    places: Mapping[str, int]

    def __getitem__(self, column: str) -> str:
        place = self.places.get(column, len(self.cells))
        return self.cells[place] if place < len(self.cells) else ""

    def address(self, column: str) -> str:
        return Cell(self.row, self.places.get(column, 0)).address

    def text(self, column: str) -> str:
        """Without the apostrophe that kept it text."""
        written = self[column]
        return written[1:] if as_text(written[1:]) == written else written

    def number(self, column: str, most: int = MAX_TOTAL) -> int | None:
        number = parse_number(self[column])
        if self[column] and (number is None or not 0 <= number <= most):
            raise self.fault(column)
        return number

    def id(self, column: str) -> int:
        """0 where there is none, as in the files of the first releases."""
        return self.number(column, LARGEST_INTEGER) or 0

    def choice(self, column: str, *choices: str) -> str:
        if self[column].casefold() not in choices:
            raise self.fault(column)
        return self[column].casefold()

    def fault(self, column: str) -> BadGame:
        reason = _(
            "“%(text)s” does not belong in the column %(column)s.",
            text=excerpt(self[column]),
            column=column,
        )
        return BadGame(reason, self.address(column))


def read_csv(header: Row, rows: Iterator[Row], findings: Findings) -> Iterator[FoundGame]:
    """A spreadsheet may have sorted the rows, so no game is whole before the last is read."""
    places, games = _places(header), dict[str, list[_Line]]()
    shared = cache(str)  # most cells repeat, and are kept once
    cell_count = 0
    for row in rows:
        cell_count += max(len(row.cells), len(COLUMNS))
        if cell_count > MAX_EXPORT_LINES * len(COLUMNS) and not findings.any_size:
            raise OverTheLimit(TOO_MANY_ITEMS)
        line = _Line(row.number, tuple(map(shared, row.cells)), places)
        if (line["entry"] or line["player"]) and not is_own_header(row):
            games.setdefault(line["game_id"], []).append(line)
            findings.check_count(len(games))
    calendar = Calendar(findings, (lines[0]["started_at"] for lines in games.values()))
    for game_id, lines in games.items():
        first = lines[0]
        with findings.one_game(first.address("game_id")):
            if not game_id:
                raise first.fault("game_id")
            known_as = " ".join(line["known_as"] for line in lines)
            keys = [key for key in stored_keys(known_as) if re.fullmatch(KEY_SHAPE, key)]
            yield FoundGame(
                first.address("game_id"),
                findings.check(_read_game(lines, findings)),
                _started(first, calendar),
                [*keys[-MAX_KEYS:], own_key(game_id)],
                clean_place(first.text("location")),
                past=Past(
                    game_id, 1, exported_instant(first["played_at"]), first["rematch_id"] or None
                ),
            )


def _started(line: _Line, calendar: Calendar) -> Start:
    written = line["started_at"]
    if moment := exported_instant(written):
        local = datetime.fromisoformat(written)
        # Noon on the dot is how a game with only a date is written.
        return local.date() if local.time() == NOON else moment
    return calendar.read(written, line.address("started_at"))


def _read_game(lines: list[_Line], findings: Findings) -> Game:
    first = lines[0]
    rules = _rules(first, findings.options.finish_at)
    written_ending = first.choice("ending", "", *Ending)
    ending = Ending(written_ending) if written_ending else None
    kinds = {line.choice("entry", "hand", "join", "leave", "seat", "result") for line in lines}
    if kinds == {"hand"}:  # the rows may have been sorted in a spreadsheet
        lines = sorted(lines, key=lambda line: line.number("round") or 0)
    played = [(findings.player(line.text("player"), clean=exported_name), line) for line in lines]
    first_lines = dict(reversed(played))
    seated = sorted(first_lines.items(), key=lambda item: item[1].number("seat") or 0)
    seats = tuple(
        Seat(player, line.number("starting_points") or 0)
        for player, line in seated
        if line["entry"].casefold() != "join"
    )
    result = _result(seated) if "result" in kinds else None
    events = tuple(_events(played, first_lines, rules))
    if len({event.id for event in events}) < len(events):  # A copied row brings its id along.
        events = tuple(replace(event, id=0) for event in events)
    game = Game(seats, rules, events, ending, result, first.id("ending_id") if ending else 0)
    order = [player for player, _line in seated]
    return game if game.players == order else replace(game, seat_order=tuple(order))


def _rules(line: _Line, usual_finish: int) -> Rules:
    """A house rule that is newer than the file has no column, and keeps its default."""
    chosen = {}
    for rule in HOUSE_RULES:
        if (number := line.number(rule.name)) is not None:
            if rule.numbers and number not in rule.numbers:
                raise line.fault(rule.name)
            chosen[rule.name] = number if rule.numbers else bool(number)
    edition = EDITIONS[line.choice("edition", *EDITIONS)]
    return Rules(edition, usual_finish).with_house_rules(chosen)


def _result(seated: list[tuple[str, _Line]]) -> Result:
    written = {player: line.number("final_total") for player, line in seated}
    totals = {player: total for player, total in written.items() if total is not None}
    winners = tuple(player for player, line in seated if line.number("rank") == 1)
    return Result(totals, () if totals == written else winners)


def _events(
    played: list[tuple[str, _Line]], first_lines: Mapping[str, _Line], rules: Rules
) -> Iterator[Event]:
    numbers = count(1)
    runs = groupby(played, lambda item: (item[1]["entry"].casefold(), item[1].number("round")))
    for (kind, number), run in runs:
        items = list(run)
        if kind == "hand":
            if number != next(numbers):
                raise items[0][1].fault("round")
            hands = tuple(_read_hand(player, line, rules) for player, line in items)
            yield Round(hands, items[0][1].id("entry_id"))
        for player, line in items if kind in ("join", "leave") else ():
            start = line.number("starting_points") if first_lines[player] is line else 0
            event_id = line.id("entry_id")
            yield Join(player, start or 0, event_id) if kind == "join" else Leave(player, event_id)


def _read_hand(player: str, line: _Line, rules: Rules) -> Hand:
    extras = line.number("return_token"), line.number("triples") or 0
    if not line["cards"]:
        if line.number("points") is None:
            raise line.fault("points")
        return Hand(player, None, line.number("points"), *extras)
    words = [] if line["cards"].casefold() == "out" else line["cards"].split()
    try:
        cards = tuple(map(rules.edition.read_card, words))
    except ScoringError as error:
        raise line.fault("cards") from error
    if line.number("points") not in (None, hand_points(cards, rules)):
        raise line.fault("points")
    return Hand(player, cards, None, *extras)
