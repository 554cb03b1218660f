"""Reading score sheets: a game goes in unasked only where it is proved.

It is proved when its players are known, its date is written or given, it ends exactly where the
rules end it, its sums match, and no other reading of the table does all that. Anything else is a
question, and the games are read as its answer or our proposal says.
"""

import re
from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from itertools import islice, pairwise

from lama_scorer.i18n import N_, _, ngettext
from lama_scorer.scorebook.clock import night_of
from lama_scorer.scorebook.text import clean_place, name_key
from lama_scorer.scoring import CLASSIC, Rules, edition_by_id, worst_hand

from ..dates import Calendar, dates_in, is_date
from ..errors import BadGame, UnreadableFile, blaming, excerpt
from ..findings import ColumnPreview, Findings, FoundGame, TablePreview, player_key
from ..keys import sheet_key
from ..questions import NO_PLAYER, Question, choices_of, who_is
from ..questions import ColumnRole as Role
from ..rows import Cell, Tab
from .cells import (
    edition_in,
    edition_named,
    is_another_title,
    is_blank,
    is_known,
    may_be_name,
    mentions_lama,
    names_another_game,
    number_in,
    subject_of,
)
from .columns import Layout
from .dating import Dater
from .doubts import LLAMA, accepted_games
from .lines import Line, Titles, lines_of
from .proving import Reading, SheetGame
from .splitting import games_in, is_unused
from .tables import Table, cut, has_scores, note_in

# A table's first games decide how all of it is read.
_SAMPLE_LINES, _SAMPLE_GAMES = 300, 20
_NAMES_TRIED = 10
_TABLES_SHOWN, _COLUMNS_SHOWN, _ROWS_SHOWN = 20, 40, 4


def read_sheets(tabs: Sequence[Tab], findings: Findings) -> Iterator[FoundGame]:
    reader = _Reader(findings)
    tables = [(tab, list(cut(list(tab.rows), reader.known))) for tab in tabs]
    for tab, of_tab in tables:
        reader.read_tab(tab, of_tab)
    if not findings.tables:
        raise UnreadableFile(
            N_(
                "No scores were found. Write the names on top and a row for each round, or a line "
                "for each player, like this:\nKari: 12, 3, 10\nOla: 0, 21, 5\nEmma: 7, 9, 0"
            )
        )
    notes = [note_in(row) for tab in tabs for row in tab.rows if not has_scores(row)]
    written = [text for tab in tabs for row in tab.rows for text in row.cells if is_date(text)]
    dated = [(note, found[0]) for note in notes for found in dates_in(note.text)]
    dater = Dater(findings, Calendar(findings, [*written, *(text for _note, text in dated)]))
    games = []
    for game in accepted_games(reader.tables, findings):
        with findings.one_game(game.where):
            games.append(_found(game, findings, dater))
    dater.finish(dated[-1][0] if dated and not written else None)
    nights = [night_of(found.started, findings.timezone) for found in games if found.started]
    for night, found in sorted(zip(nights, games, strict=True), key=lambda pair: pair[0]):
        # The first releases left out a date that did not stand in a date column.
        dates = (night, None) if found.is_undated else (night,)
        found.keys = [sheet_key(day, found.game.players, found.sheet_totals) for day in dates]
        yield found


def _found(game: SheetGame, findings: Findings, dater: Dater) -> FoundGame:
    if game.fault:
        raise game.fault
    if (cell := game.about(Role.EDITION)) and not edition_named(cell.text):
        reason = _("“%(text)s” is not Classic, Party or Dice.", text=excerpt(cell.text))
        raise BadGame(reason, cell.address)
    for name in game.names:
        with blaming(name.address):
            findings.player(name.text)
    found = FoundGame(
        game.where, game.game, None, [], None, game.warnings, sheet_totals=game.totals
    )
    if place := game.about(Role.LOCATION):
        with blaming(place.address):
            found.location = clean_place(place.text)
    dater.set_date(game, found)
    return found


class _Reader:
    def __init__(self, findings: Findings) -> None:
        self.findings, self.options = findings, findings.options
        self.known = {*findings.known.names, *findings.meant}
        self.rules = Rules(
            edition_by_id(self.options.edition or CLASSIC.id), self.options.finish_at
        )
        self._roles = {name_key(column): role for column, role in self.options.roles.items()}
        self.tables: list[list[SheetGame]] = []
        self._count = 0

    def read_tab(self, tab: Tab, tables: list[Table]) -> None:
        of_tab = titles = Titles().after(Cell(tab.title, 1, 0))
        for table in tables:
            layout = Layout(table, self.known, self._chosen_role)
            notes = [note_in(row) for row in table.above]
            subject = subject_of(notes[-1].text if notes else tab.title, self.known)
            if notes and is_another_title(subject):
                titles = replace(titles, dated=of_tab.dated)  # It may be of another day.
            # The corner of a table may hold a title too.
            notes += [top for top in layout.headings if not is_known(top.text, self.known)]
            if notes:
                titles = titles.after(notes[0]._replace(text=" ".join(note.text for note in notes)))
            lines, titles = lines_of(layout, replace(titles, subject=subject))
            lines = self._of_lama([line for line in lines if not is_unused(line)])
            named = {key for line in lines[:_SAMPLE_LINES] for key in line.scores}
            if len(named - {player_key("")}) > 1:
                self.tables.append(self._read_table(tab, layout, lines))
        rows = list(tab.rows)
        if rows and rows[0].tab and not tables:
            self.findings.warn(rows[0].tab, _("This sheet holds no games, and was passed over."))

    def _chosen_role(self, heading: Cell) -> Role | None:
        """By this import's options, or else as the group has answered before."""
        key = name_key(heading.text)
        role = self._roles.get(key)
        if self._roles and not role:
            role = self._roles.get(name_key(heading.address))
        if role and may_be_name(heading.text) and key not in self.findings.known.names:
            self.findings.headings[key] = role
        remembered = None if key in self.known else self.findings.known.headings.get(key)
        # A heading that names nobody is left to `_is_player`, where the answer can be changed.
        return role or (Role(remembered) if remembered and remembered != Role.IGNORE else None)

    def _of_lama(self, lines: list[Line]) -> list[Line]:
        """Where a column names L.A.M.A. as the game, any other name in it is another game."""
        if not any(mentions_lama(line.text(Role.GAME)) for line in lines):
            return lines
        others = [names_another_game(line.text(Role.GAME)) for line in lines]
        self.findings.other_games += sum(
            is_other and line.round_number in (None, 1)
            for line, is_other in zip(lines, others, strict=True)
        )
        return [line for line, is_other in zip(lines, others, strict=True) if not is_other]

    def _read_table(self, tab: Tab, layout: Layout, lines: list[Line]) -> list[SheetGame]:
        where, lines = layout.table.where, _oldest_first(_with_plain_points(lines))
        nobodies = self._nobodies(lines)
        lines = _without(lines, nobodies)
        reading = self._reading(where, lines[:_SAMPLE_LINES])
        games = []
        for game in games_in(lines, reading, self._rules_of):
            self._count += 1
            self.findings.check_count(self._count)
            if not tab.has_empty_cells and Role.NAME not in layout.roles:
                _check_no_cell_is_missing(game, layout)
            if reading.numbers == "totals":
                game.warnings.append(_("The numbers were read as running totals."))
            games.append(game)
        if len(self.findings.tables) < _TABLES_SHOWN:
            self.findings.tables.append(_preview(layout, nobodies, reading, games))
        return games

    def _rules_of(self, line: Line) -> Rules:
        own = edition_named(line.text(Role.EDITION)) if Role.EDITION in line.about else None
        titled = None if self.options.edition else line.titles.edition
        edition = own or edition_in(line.text(Role.GAME)) or titled
        return replace(self.rules, edition=edition) if edition else self.rules

    # Who are these?

    def _nobodies(self, lines: list[Line]) -> set[str]:
        """Asks about each new name, and returns the keys of those that are no players."""
        names = {
            key: score.name
            for line in reversed(lines)
            for key, score in reversed(line.scores.items())
            if score.name.text and not is_blank(score.hand.text)
        }
        new = [key for key, name in reversed(names.items()) if not is_known(name.text, self.known)]
        self.findings.check_player_count(len(new))
        may_be_figures = new[:_NAMES_TRIED] if len(names) - len(new) > 1 else []
        figures = {key for key in may_be_figures if self._is_figure(key, lines)}
        return {
            key
            for key in reversed(names)
            if not self._is_player(names[key], names, is_figure=key in figures)
        }

    def _is_player(self, name: Cell, seated: Container[str], *, is_figure: bool) -> bool:
        findings, key = self.findings, name_key(name.text)
        role = self._chosen_role(name)
        if findings.meant.get(key) == NO_PLAYER and key not in findings.known.names:
            findings.headings[key] = Role.IGNORE
        if role is Role.IGNORE or findings.meant.get(key) == NO_PLAYER:
            return False
        if role is Role.PLAYER or key in self.known:
            return True
        # People put a cup or an age after a name.
        bare = re.sub(r"[\W\d_]+$", "", name.text)
        is_decorated = is_known(bare, findings.known.names) and player_key(bare) not in seated
        proposal = bare if is_decorated else NO_PLAYER if is_figure else name.text
        question = who_is(name.text, name.address, proposal)
        if findings.known.headings.get(key) == Role.IGNORE:
            question = replace(question, answer=NO_PLAYER)
        answer = findings.ask(question)
        findings.headings[key] = Role.IGNORE if answer == NO_PLAYER else Role.PLAYER
        if answer != NO_PLAYER:
            findings.meant[key] = answer
        return answer != NO_PLAYER

    def _is_figure(self, key: str, lines: list[Line]) -> bool:
        """Whether to propose that a new name beside known players is no player."""
        sample = [line for line in lines[:_SAMPLE_LINES] if not line.is_sum]
        numbers = [line.numbers.get(key) for line in sample]
        if None in numbers or not sample:
            return False
        (_reading, games), *_others = self._ranked(sample)
        (reading, games_without), *_others = self._ranked(_without(sample, {key}))
        is_counter = len(numbers) > 1 and all(b == (a or 0) + 1 for a, b in pairwise(numbers))
        is_tiny = reading.numbers == "results" and all((n or 0) < LLAMA for n in numbers)
        spoils_games = _fit(games_without)[:2] > _fit(games)[:2]
        return is_counter or spoils_games or (is_tiny and len(numbers) > 1)

    # Which reading?

    def _reading(self, where: str, sample: list[Line]) -> Reading:
        (best, games), *others = self._ranked(sample)
        is_proved = all(game.is_whole for game in games)
        rivals = {
            reading.numbers: None
            for reading, rival in others
            if all(game.is_whole if is_proved else not game.fault for game in rival)
            and [game.totals for game in rival] != [game.totals for game in games]
            and reading.numbers != best.numbers
        }
        if rivals and games:
            choices = choices_of("numbers", best.numbers, *rivals)
            reason = _("These numbers can be read in more than one way. What are they?")
            question = Question("numbers", where, reason, best.numbers, choices)
            best = best._replace(numbers=self.findings.ask(question))
        cell = next((game.open_plus for game in games if game.open_plus), None)
        if cell and best.numbers == "points":
            reason = _(
                "“%(text)s” may be cards or a sum. What does 5+5 mean?", text=excerpt(cell.text)
            )
            question = Question("plus", cell.address, reason, best.plus, choices_of("plus"))
            best = best._replace(plus=self.findings.ask(question))
        return best

    def _ranked(self, sample: list[Line]) -> list[tuple[Reading, list[SheetGame]]]:
        """The readings that the options allow, each with its first games, the best fit first."""
        scored = [line for line in sample if not (line.is_sum or line.is_odd)]
        highest = [max(line.numbers.values(), default=0) for line in scored]
        is_unnumbered = all(line.round_number is None for line in scored)
        may_be_results = 2 * sum(map(self.rules.ends_game, highest)) >= len(scored) or (
            is_unnumbered and min(highest, default=0) > worst_hand(self.rules)
        )
        numbers = ["results", "points", "totals"] if may_be_results else ["points", "totals"]
        has_plus = any("+" in score.hand.text for line in sample for score in line.scores.values())
        plus = ["cards", "sum"] if has_plus else ["cards"]
        readings = [
            Reading(one, other)
            for one in ([self.options.numbers] if self.options.numbers else numbers)
            for other in ([self.options.plus] if self.options.plus else plus)
        ]
        count = _SAMPLE_GAMES if len(sample) == _SAMPLE_LINES else None
        tried = [(r, list(islice(games_in(sample, r, self._rules_of), count))) for r in readings]
        return sorted(tried, key=lambda pair: _fit(pair[1]), reverse=True)


def _fit(games: list[SheetGame]) -> tuple[float, ...]:
    """The shares of lines in finished games, in whole ones, and in ones without a fault."""
    count = sum(len(game.lines) for game in games) or 1
    kinds = [(bool(game.finish), game.is_whole, not game.fault) for game in games]
    return tuple(
        sum(len(game.lines) for game, kind in zip(games, kinds, strict=True) if kind[place]) / count
        for place in range(3)
    )


def _without(lines: list[Line], keys: set[str]) -> list[Line]:
    if not keys:
        return lines
    kept = (
        replace(line, scores={key: score for key, score in line.scores.items() if key not in keys})
        for line in lines
    )
    return [line for line in kept if not is_unused(line)]


def _with_plain_points(lines: list[Line]) -> list[Line]:
    """Where most numbers are negative they are minus points, and a positive one is a token."""
    numbers = [number for line in lines[:_SAMPLE_LINES] for number in line.numbers.values()]
    if 2 * sum(number < 0 for number in numbers) <= len(list(filter(None, numbers))):
        return lines

    def turned(cell: Cell, *, is_total: bool) -> Cell:
        number = number_in(cell.text)
        return cell._replace(text=str(abs(number) if is_total else -number)) if number else cell

    for line in lines:
        for key, score in line.scores.items():
            total = score.total and turned(score.total, is_total=True)
            line.scores[key] = score._replace(
                hand=turned(score.hand, is_total=line.is_sum), total=total
            )
    return lines


def _oldest_first(lines: list[Line]) -> list[Line]:
    """Some people write the newest round on top."""
    scored = [line for line in lines if not line.is_sum]
    if [line.round_number for line in scored] != list(range(len(scored), 0, -1)) or len(scored) < 2:
        return lines
    rounds = (replace(line, is_first=False) for line in reversed(scored))
    return [*rounds, *(line for line in lines if line.is_sum)]


def _check_no_cell_is_missing(game: SheetGame, layout: Layout) -> None:
    """Where spaces part the cells, nothing shows whose number is missing from a short line."""
    first = min(layout.places(Role.PLAYER), default=0)
    names = sum(may_be_name(heading.text) for heading in layout.headings[first:])
    for line in game.lines:
        scores = list(line.scores.values())
        count = sum(bool(score.hand.text) for score in scores)
        if count < len(scores) or (count < names and not layout.table.rows[0].text(first + count)):
            reason = ngettext(
                "%(names)s names but %(num)s column. Put commas between the names.",
                "%(names)s names but %(num)s columns. Put commas between the names.",
                count,
                names=names,
            )
            game.fault = BadGame(reason, scores[0].hand.address)


def _preview(
    layout: Layout, nobodies: set[str], reading: Reading, games: list[SheetGame]
) -> TablePreview:
    columns = []
    rows = list(islice(filter(has_scores, layout.table.rows), _ROWS_SHOWN))
    for place, (top, role) in enumerate(
        zip(layout.headings[:_COLUMNS_SHOWN], layout.roles, strict=False)
    ):
        texts = [excerpt(row.text(place)) for row in rows]
        if top.text or any(texts):
            shown = Role.IGNORE if player_key(top.text) in nobodies else role
            columns.append(ColumnPreview(top.address, excerpt(top.text), shown, texts))
    shape = "results" if reading.numbers == "results" else "rounds"
    if Role.NAME in layout.roles and not layout.is_turned:
        shape = "long"
    count = sum(not game.fault for game in games)
    return TablePreview(layout.table.where, shape, layout.is_turned, columns, count)
