"""Which column holds the scores? Beside a column of names, several may fit the rules."""

from lama_scorer.i18n import _
from lama_scorer.scorebook.text import name_key

from ..errors import excerpt
from ..findings import Findings
from ..questions import Choice, Options, Question
from ..questions import ColumnRole as Role
from .cells import heading_role, may_be_name
from .cleaning import cleaned
from .columns import Layout
from .lines import lines_of
from .numbers import fit, ranked
from .proving import SheetGame
from .titles import Titles

_MOST_TRIED = 10
_Places = tuple[int, ...]


def with_scores_settled(layout: Layout, titles: Titles, findings: Findings) -> Layout | None:
    """Returns None if the answer is that the table holds no scores."""
    readings = _readings(layout, titles, findings.options)
    if len(readings) < 2:
        return layout
    # Of equal fits we propose the widest, and then the leftmost, as sums follow their scores.
    in_order = sorted(readings, key=lambda places: (-len(places), places))
    choices = {}
    for places in in_order:
        tops = [layout.headings[place] for place in places]
        label = ", ".join(excerpt(top.text) or top.address for top in tops)
        choices[places] = Choice(" ".join(top.address for top in tops), label)
    proposal = choices[max(in_order, key=lambda places: fit(readings[places]))].value
    offered = (*choices.values(), Choice("none", _("None: leave this table out")))
    reason = _("Which column holds the scores?")
    answer = findings.ask(Question("roles", layout.table.where, reason, proposal, offered))
    chosen = next((places for places, choice in choices.items() if choice.value == answer), ())
    if len(chosen) == 1 and may_be_name(heading := layout.headings[chosen[0]].text):
        findings.headings[name_key(heading)] = Role.POINTS
    return layout.with_scores_in(chosen) if chosen else None


def _readings(layout: Layout, titles: Titles, options: Options) -> dict[_Places, list[SheetGame]]:
    """Returns the usual reading, and each column that by itself gives other, whole games."""

    def first_games(tried: Layout) -> list[SheetGame]:
        return ranked(cleaned(lines_of(tried, titles)[0], options), options)[0][1]

    usual = tuple(layout.places(Role.POINTS))
    others = [(place,) for place in layout.rivals[:_MOST_TRIED] if (place,) != usual]
    if not (usual and others):
        return {}
    readings = {usual: first_games(layout)}
    if heading_role(layout.headings[usual[0]].text) is Role.POINTS and _holds(readings[usual]):
        return readings
    for places in others:
        games = first_games(layout.with_scores_in(places))
        if _holds(games) and _results(games) != _results(readings[usual]):
            readings[places] = games
    return readings


def _holds(games: list[SheetGame]) -> bool:
    return any(game.is_whole for game in games)


def _results(games: list[SheetGame]) -> set[object]:
    return {game.result for game in games if not game.fault}
