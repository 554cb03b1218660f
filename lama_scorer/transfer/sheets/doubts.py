"""Is this a game? The question about whatever the rules do not prove, and what we propose."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lama_scorer.i18n import _

from ..errors import excerpt
from ..findings import Findings
from ..questions import Question, choices_of
from .cells import is_lama, mentions_lama
from .proving import SheetGame


class _Doubt(NamedTuple):
    reason: str
    proposal: str = "skip"


def accepted_games(tables: Sequence[list[SheetGame]], findings: Findings) -> Iterator[SheetGame]:
    """Yields the proved games, those that are answered to be games, and the faulty ones."""
    games = [game for table in tables for game in table if not game.fault]
    ours = set(filter(mentions_lama, (game.lines[0].titles.subject for game in games)))
    fullest = {_result(game): game for game in sorted(games, key=_detail)}
    has_whole_games = [any(game.is_whole for game in table) for table in tables]
    count = sum(has_whole_games)
    for table, has_whole in zip(tables, has_whole_games, strict=True):
        # Beside the games, a sheet often has a table of wins, averages or something else.
        is_an_aside = count > has_whole and (len(table) == 1 or not has_whole)
        for game in table:
            is_odd = bool(game.lines[0].label) and not table[0].lines[0].label
            if is_odd and not game.is_whole:
                findings.warn(game.where, _("This line is no round or result, and is left out."))
            elif game.fault:
                yield game
            else:
                doubt = _as_figures(game, fullest[_result(game)], is_an_aside=is_an_aside)
                doubt = doubt or _as_a_game(game, ours, is_unlikely=is_an_aside or is_odd)
                if not doubt or _ask(game, doubt, findings):
                    yield game


def _as_figures(game: SheetGame, twin: SheetGame, *, is_an_aside: bool) -> _Doubt | None:
    """Numbers that fit the rules may still repeat a game, be places, or sum up several games."""
    first, numbers = game.lines[0], [n for line in game.lines for n in line.numbers.values()]
    if _detail(twin) > _detail(game):
        return _Doubt(_("It has the same totals as %(where)s.", where=twin.where))
    are_places = len(numbers) > 2 and max(numbers) <= len(game.names)
    if are_places or (is_an_aside and not (game.lines[1:] or first.about or first.titles.dated)):
        return _Doubt(_("These may be figures about several games."))
    return None


def _as_a_game(game: SheetGame, ours: set[str], *, is_unlikely: bool) -> _Doubt | None:
    first, proposal = game.lines[0], "skip" if is_unlikely else "add"
    word = excerpt(first.label or first.titles.subject)
    another = _("“%(text)s” may be something other than L.A.M.A.", text=word)
    if not game.finish:
        return _Doubt(_("Nobody reached %(finish)s.", finish=game.rules.finish_at), proposal)
    if first.label:
        return _Doubt(another, proposal)
    if ours and first.titles.may_be_another_game:  # Other titles name our game, and this does not.
        return _Doubt(another, "skip" if any(map(is_lama, ours)) else "add")
    reason = (first.doubt or game.doubt) if game.is_whole else _("More rounds follow the finish.")
    return _Doubt(reason, "add") if reason else None


def _ask(game: SheetGame, doubt: _Doubt, findings: Findings) -> bool:
    totals = zip(game.names.values(), game.totals[(game.finish or 0) - 1], strict=True)
    told = ", ".join(f"{excerpt(name.text)} {total}" for name, total in totals)
    reason = _("%(totals)s. %(doubt)s Is this a game?", totals=told, doubt=doubt.reason)
    question = Question("unproved", game.where, reason, doubt.proposal, choices_of("unproved"))
    if findings.ask(question) == "skip":
        findings.warn(game.where, _("%(doubt)s It is left out.", doubt=doubt.reason))
        return False
    if not game.finish:
        finish = game.rules.finish_at
        warning = _("Nobody reached %(finish)s: it counts as stopped early.", finish=finish)
        game.warnings.append(warning)
    elif not game.is_whole:
        game.warnings.append(_("The rounds after the finish are kept, but not counted."))
    return True


def _result(game: SheetGame) -> object:
    return frozenset(zip(game.names, game.totals[-1], strict=True))


def _detail(game: SheetGame) -> int:
    return ["results", "totals", "points"].index(game.reading.numbers)
