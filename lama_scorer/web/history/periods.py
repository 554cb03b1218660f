"""The leaderboard, which is the page of any period."""

from dataclasses import replace

from flask import Blueprint, render_template, request

from lama_scorer.history.period import Period
from lama_scorer.history.review import Review, leaderboard
from lama_scorer.history.standings import GAMES_FOR_A_RATING, Sort, StandingsRow, champions, ranked
from lama_scorer.i18n import _, ngettext, translate
from lama_scorer.scorebook.clock import tonight
from lama_scorer.scorebook.keys import Role
from lama_scorer.scoring import EDITIONS
from lama_scorer.server.access import current_group, requires

from .charts import rating_chart
from .choices import NamedPeriod, chosen_sort, dates_of, periods
from .posters import Poster, guests_left_out, poster

blueprint = Blueprint("period_pages", __name__)


@blueprint.get("/leaderboard")
@requires(Role.VIEWER)
def show() -> str:
    offered = periods()
    chosen = offered.chosen
    review = Review(current_group(), chosen.period)
    by_wins = leaderboard(review.standings, Sort.WINS)
    guests = [row.name for row in review.standings if row.player.guest]
    has_ratings = any(not row.provisional for row in by_wins)
    sort = chosen_sort()
    if sort is Sort.RATING and not has_ratings:
        sort = Sort.WINS
    table, chart = ranked(by_wins, sort), None
    if sort is Sort.RATING:
        table = _by_rating(review)
        chart = rating_chart(table, request.args.get("line") or table[0].player.id)
    return render_template(
        "history/period.html",
        periods=offered,
        title=_title(chosen),
        review=review,
        sort=sort,
        table=table,
        by_wins=by_wins,
        guests_left_out=guests_left_out(guests),
        poster=_poster(chosen, review, by_wins, guests) if champions(by_wins) else None,
        has_ratings=has_ratings,
        ratings=chart,
        few_games=GAMES_FOR_A_RATING,
    )


def _by_rating(review: Review) -> list[StandingsRow]:
    """Those with too few games for a rating come last, and have no place."""
    table = leaderboard(review.rated_standings, Sort.WINS)
    rated = ranked((row for row in table if not row.provisional), Sort.RATING)
    return rated + [replace(row, place=0) for row in table if row.provisional]


def _title(chosen: NamedPeriod) -> str:
    year = None if chosen.season else chosen.period.year
    return _("%(year)s in review", year=year) if year else chosen.name


def _poster(
    chosen: NamedPeriod, review: Review, by_wins: list[StandingsRow], guests: list[str]
) -> Poster:
    """A picture outlasts a name such as "Last weekend", so it has the group's name instead."""
    group, period, count = current_group(), chosen.period, len(champions(by_wins))
    is_named = chosen.season or period.year
    dates = dates_of(period if period.until else Period(period.since, tonight(group.timezone)))
    edition = translate(EDITIONS[period.edition].name) if period.edition else None
    details = [group.name if is_named else None, None if period.year else dates, edition]
    return poster(
        _title(chosen) if is_named else group.name,
        " · ".join(filter(None, details)),
        ngettext("Champion", "Champions", count)
        if period.is_over(tonight(group.timezone))
        else ngettext("Champion so far", "Champions so far", count),
        by_wins,
        review.race,
        guests=guests,
    )
