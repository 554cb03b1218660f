"""Is this a game? The question for whatever the rules do not prove, and what to propose."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lama_scorer.i18n import _
from lama_scorer.scoring import CLASSIC, Card

from ..errors import excerpt
from ..findings import Findings, player_key
from ..questions import ColumnRole as Role
from ..questions import Question, choices_of
from ..rows import Cell
from .cells import is_another_title, is_lama, mentions_lama, names_another_game
from .proving import SheetGame

LLAMA = CLASSIC.points[Card.LAMA]


class _Doubt(NamedTuple):
    reason: str
    is_likely_a_game: bool


def accepted_games(tables: Sequence[list[SheetGame]], findings: Findings) -> Iterator[SheetGame]:
    """The proved games, those that the user takes as games, and the faulty ones to report."""
    # Where one game's title names ours, a title that does not may name another.
    subjects = {game.lines[0].titles.subject for table in tables for game in table}
    ours = list(filter(mentions_lama, subjects))
    with_whole_games = [table for table in tables if any(game.is_whole for game in table)]
    scored = [(game, table) for table in tables for game in table if not game.fault]
    scored.sort(key=lambda pair: _detail(pair[0]))
    fullest = {_final_totals(game): (game, table) for game, table in scored}
    absent: dict[str, Cell] = {}
    for table in tables:
        is_beside_games = any(other is not table for other in with_whole_games)
        for game in table:
            if game.lines[0].is_odd and not game.is_whole:
                findings.warn(game.where, _("This line is no round or result, and is left out."))
                continue
            if not game.fault:
                doubt = _doubt(game, len(table), is_beside_games=is_beside_games)
                twin, its_table = fullest[_final_totals(game)]
                if its_table is not table and _detail(twin) > _detail(game):
                    doubt = _Doubt(
                        _("It has the same totals as %(where)s.", where=twin.where), False
                    )
                elif ours and is_another_title(subject := game.lines[0].titles.subject):
                    is_likely = game is not table[0] or not any(map(is_lama, ours))
                    doubt = _another_game(subject)._replace(is_likely_a_game=is_likely)
                if doubt and not _ask(game, doubt, findings):
                    continue
                absent |= {name.text: name for name in game.absent}
            yield game
    for name in absent.values():
        reason = _(
            "%(player)s is left out of games in which all their cells are empty.",
            player=excerpt(name.text),
        )
        findings.warn(name.address, reason)


def _doubt(game: SheetGame, games_in_table: int, *, is_beside_games: bool) -> _Doubt | None:
    first = game.lines[0]
    numbers = [number for line in game.lines for number in line.numbers.values()]
    highest = max(numbers, default=LLAMA)
    may_be_places = highest <= len(game.names) and len(numbers) > 2
    # Beside the games, a sheet often has a list of wins or averages, which has no date.
    is_a_list = is_beside_games and len(game.lines) == 1 and not (first.about or first.titles.dated)
    if not game.finish:
        may_be_wins = highest < LLAMA and (is_beside_games or games_in_table > 2)
        is_unlikely = may_be_places or may_be_wins or is_a_list
        return _Doubt(_("Nobody reached %(finish)s.", finish=game.rules.finish_at), not is_unlikely)
    if may_be_places or first.is_odd or is_a_list:
        is_likely = is_a_list and games_in_table > 2
        return _Doubt(_("These may be figures about several games."), is_likely)
    if not game.is_whole:
        return _Doubt(_("More rounds follow the finish."), True)
    if names_another_game(first.text(Role.GAME)):
        return _another_game(first.text(Role.GAME))
    if not first.about and all(line.label for line in game.lines):
        return _another_game(first.label)
    reason = first.doubt or game.doubt
    return _Doubt(reason, True) if reason else None


def _another_game(label: str) -> _Doubt:
    return _Doubt(_("“%(text)s” may be another game.", text=excerpt(label)), True)


def _ask(game: SheetGame, doubt: _Doubt, findings: Findings) -> bool:
    totals = zip(game.names, game.totals[(game.finish or 0) - 1], strict=True)
    reason = _(
        "%(totals)s. %(doubt)s Is this a game?",
        totals=", ".join(f"{excerpt(name.text)} {total}" for name, total in totals),
        doubt=doubt.reason,
    )
    proposal = "add" if doubt.is_likely_a_game else "skip"
    question = Question("unproved", game.where, reason, proposal, choices_of("unproved"))
    if findings.ask(question) == "skip":
        findings.warn(game.where, _("%(doubt)s It is left out.", doubt=doubt.reason))
        return False
    if not game.finish:
        finish = game.rules.finish_at
        game.warnings.append(
            _("Nobody reached %(finish)s: it counts as stopped early.", finish=finish)
        )
    elif not game.is_whole:
        warning = _(
            "The game ended with round %(number)s. Later rounds are kept, but not counted.",
            number=game.finish,
        )
        game.warnings.append(warning)
    return True


def _final_totals(game: SheetGame) -> frozenset[tuple[str, int]]:
    players = (player_key(name.text) for name in game.names)
    return frozenset(zip(players, game.totals[-1], strict=True))


def _detail(game: SheetGame) -> tuple[int, bool]:
    """Points say more than running totals, and those more than a result."""
    highest = max(game.lines[-1].numbers.values(), default=0)
    return len(game.rounds), not game.rules.ends_game(highest)
