"""Standings in words: averages, what decided the first place, and a night for a chat."""

from collections.abc import Sequence

from babel.dates import format_date
from babel.lists import format_list
from babel.numbers import format_decimal

from lama_scorer.i18n import _, locale, ngettext

from .nights import GameNight
from .results import GameResult, Rate
from .standings import Sort, StandingsRow, champions

UNKNOWN = "–"
_MAX_GAMES_IN_SUMMARY = 30


def as_average(rate: Rate, decimals: int = 1) -> str:
    pattern = "0." + "0" * decimals
    return UNKNOWN if rate.value is None else format_decimal(rate.value, pattern, locale())


def games_differ(table: Sequence[StandingsRow]) -> bool:
    """Tells whether the number of games is worth showing, which it is not if all have the same."""
    return len({row.games for row in table}) > 1


def what_decided(table: Sequence[StandingsRow]) -> str | None:
    """Explains the first place of a table by wins, if several have the most wins."""
    first = champions(table)
    if first and first[0].decided_by is Sort.AVERAGE:
        level = [row for row in table[len(first) :] if row.wins == first[0].wins]
        averages = [row.average_total for row in (first[0], *level)]
        # Show as many decimals as it takes to see the difference.
        shown = ([as_average(rate, decimals) for rate in averages] for decimals in range(1, 5))
        own, *others = next(texts for texts in shown if texts[0] != texts[1])
        return _(
            "Level on wins with %(name)s. The lower average decided: %(own)s against %(other)s.",
            name=format_list([row.name for row in level], locale=locale()),
            own=own,
            other=format_list(others, locale=locale()),
        )
    if len(first) > 1:
        return _("Level on wins, and no average parts them.")
    return None


def night_summary(night: GameNight) -> str:
    """Sums the night up in a few lines of plain text, to paste into a chat."""
    day = format_date(night.date, "long", locale=locale())
    heading = [" · ".join(filter(None, [night.title or _("Game night"), day, night.where]))]
    if night.champions:
        count = len(night.champions)
        names = format_list([row.name for row in night.champions], locale=locale())
        heading.append(
            "🏆 " + ngettext("Champion: %(names)s", "Champions: %(names)s", count, names=names)
        )
    games = [_result(n, game) for n, game in enumerate(night.results[:_MAX_GAMES_IN_SUMMARY], 1)]
    if untold := night.finished_count - len(games):
        games.append(ngettext("… and %(num)s more game", "… and %(num)s more games", untold))
    parts: list[Sequence[str | None]] = [
        [*heading, what_decided(night.standings)],
        [_standing(row, games_differ(night.standings)) for row in night.standings],
        games,
        [night.note, *night.other_notes],
    ]
    return "\n\n".join("\n".join(filter(None, lines)) for lines in parts if any(lines))


def _standing(row: StandingsRow, with_games: bool) -> str:
    figures = [ngettext("%(num)s win", "%(num)s wins", row.wins)]
    if with_games:
        figures.append(ngettext("%(num)s game", "%(num)s games", row.games))
    if row.average_total.of:
        figures.append(_("%(points)s points on average", points=as_average(row.average_total)))
    return f"{row.place}. {row.name}: {', '.join(figures)}"


def _result(number: int, game: GameResult) -> str:
    placed = sorted((seat for seat in game.seats if seat.rank), key=lambda seat: seat.rank or 0)
    totals = (
        seat.player.name
        + ("" if seat.total is None else f" {seat.total}")
        + (" ★" if seat.won else "")
        for seat in placed
    )
    return _("Game %(number)s: %(totals)s", number=number, totals=", ".join(totals))
