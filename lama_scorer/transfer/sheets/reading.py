"""Reading score sheets: a game goes in unasked only where it is proved.

It is proved when its players are known, its date is written or given, it ends exactly where the
rules end it, its sums match, and no other reading of the table does all that. Anything else is a
question, and the games are read as its answer or our proposal says.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from lama_scorer.i18n import N_, _
from lama_scorer.scorebook.clock import night_of
from lama_scorer.scorebook.text import clean_place

from ..errors import BadGame, UnreadableFile, blaming, excerpt
from ..findings import ColumnPreview, Findings, FoundGame, TablePreview, player_key
from ..keys import sheet_key
from ..questions import ColumnRole as Role
from ..rows import Row, Tab
from .cells import edition_named, heading_role, may_be_name
from .cleaning import cleaned, without, without_other_games
from .columns import Layout
from .dating import Dater
from .doubts import accepted_games
from .lines import lines_of
from .names import ask_who, doubt_left_out_players
from .numbers import games_in
from .proving import SheetGame
from .score_columns import with_scores_settled
from .splitting import mark_breaks
from .tables import cut, has_scores
from .titles import Titles

_TABLES_SHOWN, _COLUMNS_SHOWN, _ROWS_SHOWN = 20, 40, 4
_NO_SCORES = N_(
    "No table of names and scores was found, and scores in sentences are not read. Write the "
    "names on top and a row for each round, or a line for each player, like this:\n"
    "Kari: 12, 3, 10\nOla: 0, 21, 5\nEmma: 7, 9, 0"
)


def read_sheets(tabs: Sequence[Tab], findings: Findings) -> Iterator[FoundGame]:
    tables = [games for tab in tabs for games in _read_tab(tab, findings)]
    if not tables:
        raise UnreadableFile(_NO_SCORES)
    dater, games = Dater(findings, [row for tab in tabs for row in tab.rows]), []
    for game in accepted_games(tables, findings):
        with findings.one_game(game.where):
            games.append(_found(game, findings, dater))
    dater.ask_for_the_rest()
    absent = {name.text: name for table in tables for game in table for name in game.absent}
    for name in (name for name in absent.values() if name.text):
        reason = _(
            "%(player)s has no score in some games, and is left out of those.",
            player=excerpt(name.text),
        )
        findings.warn(name.address, reason)
    nights = [night_of(found.started, findings.timezone) for found in games if found.started]
    for night, found in sorted(zip(nights, games, strict=True), key=lambda pair: pair[0]):
        # The first releases left out a date that did not stand in a date column.
        dates = (night, None) if found.lacks_own_date else (night,)
        found.keys = [sheet_key(day, found.game.players, found.sheet_totals) for day in dates]
        yield found


def _read_tab(tab: Tab, findings: Findings) -> Iterator[list[SheetGame]]:
    """Yields the games of each table."""
    rows, known = list(tab.rows), findings.familiar
    titles, tables = Titles(known).after([Row(1, [tab.title])]), list(cut(rows, known))
    scored = {row.number for table in tables for row in table.rows}
    titles = replace(titles, of_tab=titles.dated).with_footers(rows, scored)
    if rows and rows[0].tab and not tables:
        findings.warn(rows[0].tab, _("This sheet holds no games, and was passed over."))
    notes = {row.number: row for row in rows if heading_role(row.text(0)) or not has_scores(row)}
    for table in tables:
        usual = Layout(table, known, findings.chosen_role)
        layout = with_scores_settled(usual, titles, findings)
        lines, titles = lines_of(layout or usual, titles)
        if not layout:  # The table is left out, but its titles hold for those below.
            yield []
            continue
        lines = cleaned(without_other_games(lines, findings), findings.options)
        if len({key for line in lines for key in line.names} - {player_key("")}) < 2:
            findings.warn(table.where, _("These numbers lack names, and are left out."))
            continue
        mark_breaks(lines)
        nobodies = ask_who(lines, findings)
        games = games_in(without(lines, nobodies), table.where, findings)
        if Role.NAME in layout.roles:
            doubt_left_out_players(games, notes, findings)
        elif not tab.has_empty_cells:
            _refuse_short_lines(games, layout)
        if len(findings.tables) < _TABLES_SHOWN:
            findings.tables.append(_preview(layout, nobodies, games))
        yield games


def _refuse_short_lines(games: list[SheetGame], layout: Layout) -> None:
    """Where spaces part the cells, nothing shows whose number is missing from a short line."""
    header = layout.table.header
    short = {row.number for row in layout.table.rows if may_be_name(header.text(len(row.cells)))}
    for game in games:
        for cell in (min(line.hands.values()) for line in game.lines):
            if cell.row in short:
                reason = _("There are more names than numbers. Put commas between the names.")
                game.fault = BadGame(reason, cell.address)


def _found(game: SheetGame, findings: Findings, dater: Dater) -> FoundGame:
    if game.fault:
        raise game.fault
    if (cell := game.detail(Role.EDITION)) and not edition_named(cell.text):
        reason = _("“%(text)s” is not Classic, Party or Dice.", text=excerpt(cell.text))
        raise BadGame(reason, cell.address)
    for name in game.names.values():
        with blaming(name.address):
            findings.player(name.text)
    if game.reading.numbers == "totals":
        game.warnings.append(_("The numbers were read as running totals."))
    found = FoundGame(game.where, game.game, None, [], None, game.warnings)
    found.sheet_totals = game.totals
    if location := game.detail(Role.LOCATION):
        with blaming(location.address):
            found.location = clean_place(location.text)
    dater.set_date(game, found)
    return found


def _preview(layout: Layout, nobodies: set[str], games: list[SheetGame]) -> TablePreview:
    columns = []
    for top, role, texts in zip(layout.headings, layout.roles, layout.columns, strict=True):
        if top.text or any(texts):
            role = Role.IGNORE if player_key(top.text) in nobodies else role
            shown = list(map(excerpt, texts[:_ROWS_SHOWN]))
            columns.append(ColumnPreview(top.address, excerpt(top.text), role, shown))
    shape = "results" if games and games[0].reading.numbers == "results" else "rounds"
    shape = "long" if Role.NAME in layout.roles and not layout.is_turned else shape
    count = sum(not game.fault for game in games)
    where, columns = layout.table.where, columns[:_COLUMNS_SHOWN]
    return TablePreview(where, shape, layout.is_turned, columns, count)
