"""What the picture of a night or a period shows. static/js/history/poster.js draws it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from lama_scorer.history.standings import StandingsRow, champions
from lama_scorer.history.story import Story
from lama_scorer.history.wording import as_average, games_differ, what_decided
from lama_scorer.i18n import _, ngettext

from ..templating import listed
from .charts import MAX_LINES

_MAX_ROWS = 16


@dataclass(frozen=True)
class PosterRow:
    id: str
    place: int
    name: str
    colour: str | None
    figures: list[str]


@dataclass(frozen=True)
class PosterChart:
    title: str
    lines: Mapping[str, Sequence[int | None]]  # by player id
    finish: int | None = None


@dataclass(frozen=True)
class Poster:
    title: str
    subtitle: str
    honour: str
    champions: str
    heads: list[str]
    rows: list[PosterRow]
    footnotes: list[str]
    course: PosterChart


def poster(
    title: str,
    subtitle: str,
    honour: str,
    table: Sequence[StandingsRow],
    race: Mapping[str, Sequence[int]],
    story: Story | None = None,
    guests: Sequence[str] = (),
) -> Poster:
    """`table` is by wins, and `guests` names those who played but are left out of it.

    The chart is the `story` of the last game if there is one, or else the race for wins.
    """
    shown, with_games = table[:_MAX_ROWS], games_differ(table)
    footnotes = [what_decided(table), guests_left_out(guests)]
    if others := len(table) - len(shown):
        more = ngettext("… and %(num)s more player", "… and %(num)s more players", others)
        footnotes.insert(0, more)
    return Poster(
        *(title, subtitle, honour),
        champions=listed(row.name for row in champions(table)),
        heads=[_("Wins"), *([_("Games")] if with_games else []), _("Average")],
        rows=[_poster_row(row, with_games) for row in shown],
        footnotes=[footnote for footnote in footnotes if footnote],
        course=_course([row.player.id for row in table[:MAX_LINES]], race, story),
    )


def guests_left_out(names: Sequence[str]) -> str | None:
    if not names:
        return None
    return ngettext(
        "%(names)s played as a guest, and is not listed.",
        "%(names)s played as guests, and are not listed.",
        len(names),
        names=listed(names),
    )


def _poster_row(row: StandingsRow, with_games: bool) -> PosterRow:
    games = [str(row.games)] if with_games else []
    figures = [str(row.wins), *games, as_average(row.average_total)]
    return PosterRow(row.player.id, row.place, row.name, row.player.colour, figures)


def _course(
    players: list[str], race: Mapping[str, Sequence[int]], story: Story | None
) -> PosterChart:
    totals = {course.player_id: course.totals for course in story.courses} if story else {}
    if story and totals and totals.keys() <= set(players):
        return PosterChart(_("The last game, round by round"), totals, story.finish_at)
    winners = {player: race[player] for player in players if race[player][-1]}
    return PosterChart(_("The race for wins"), winners)
