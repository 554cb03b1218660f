"""Is this a game? The question about whatever the rules do not prove.

We propose yes, but not for a table that has no proved game where others do, nor for a line such as
"Wins" among numbered or dated ones. Those are more likely to hold figures or another game.
"""

from collections.abc import Iterator, Sequence

from lama_scorer.i18n import _

from ..errors import excerpt
from ..findings import Findings
from ..questions import Question, choices_of
from .cells import mentions_lama, number_in
from .proving import SheetGame


def accepted_games(tables: Sequence[list[SheetGame]], findings: Findings) -> Iterator[SheetGame]:
    """Yields the proved games, those that are answered to be games, and the faulty ones."""
    games = [game for table in tables for game in table if not game.fault]
    is_lama_named = any(mentions_lama(game.lines[0].titles.subject) for game in games)
    most_detailed = {game.result: game for game in sorted(games, key=_detail)}
    # A workbook often has an overview that repeats the results of its other tabs.
    repeats = {game for game in games if _detail(most_detailed[game.result]) > _detail(game)}
    for table in tables:
        is_lone = len(table) == 1 < len(tables)
        is_mostly_faulty = 2 * sum(bool(game.fault) for game in table) > len(table)
        for game in (game for game in table if not game.fault):
            game.doubt = _doubt(game, is_lama_named, is_lone) or game.doubt
            if game in repeats:
                where = most_detailed[game.result].where
                game.doubt = _("It has the same totals as %(where)s.", where=where)
            elif is_mostly_faulty and not game.doubt:
                game.doubt = _("Most of this table does not fit the rules.")
    proved = {game for game in games if not game.doubt}
    for table in tables:
        is_beside_games = bool(proved) and proved.isdisjoint(table)
        for game in table:
            is_odd = bool(game.lines[0].label) and not table[0].lines[0].label
            is_unlikely = is_beside_games or is_odd or game in repeats or _are_places(game)
            if is_odd and not game.is_whole:
                findings.warn(game.where, _("This line is no round or result, and is left out."))
            elif game.fault or not game.doubt or _ask(game, findings, is_unlikely):
                yield game


def _doubt(game: SheetGame, is_lama_named: bool, is_lone: bool) -> str | None:
    first = game.lines[0]
    title = first.titles.subject if is_lama_named and first.titles.may_be_another_game else ""
    is_dated = first.titles.dated or first.titles.footers
    is_a_bare_list = is_lone and not (game.lines[1:] or first.details or is_dated)
    if not game.finish:
        return _("Nobody reached %(finish)s.", finish=game.rules.finish_at)
    if word := first.label or title:
        return _("“%(text)s” may be something other than L.A.M.A.", text=excerpt(word))
    if is_a_bare_list or _are_places(game):
        return _("These may be figures about several games.")
    return first.doubt if game.is_whole else _("More rounds follow the finish.")


def _ask(game: SheetGame, findings: Findings, is_unlikely: bool) -> bool:
    totals = zip(game.names.values(), game.totals[(game.finish or 0) - 1], strict=True)
    told = ", ".join(f"{excerpt(name.text)} {total}" for name, total in totals)
    reason = _("%(totals)s. %(doubt)s Is this a game?", totals=told, doubt=game.doubt)
    proposal = "skip" if is_unlikely else "add"
    question = Question("unproved", game.where, reason, proposal, choices_of("unproved"))
    if findings.ask(question) == "skip":
        findings.warn(game.where, _("%(doubt)s It is left out.", doubt=game.doubt))
        return False
    if not game.finish:
        game.warnings.append(_("Nobody reached the finish: it counts as stopped early."))
    elif not game.is_whole:
        game.warnings.append(_("The rounds after the finish are kept, but not counted."))
    return True


def _are_places(game: SheetGame) -> bool:
    cells = (line.hands[key] for line in game.lines for key in line.hands.keys() & game.names)
    numbers = [number_in(cell.text) for cell in cells]
    return len(numbers) > 2 and set(numbers) <= set(range(len(game.names) + 1))


def _detail(game: SheetGame) -> int:
    return ["results", "totals", "points"].index(game.reading.numbers)
