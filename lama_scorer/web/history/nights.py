"""The pages of game nights: their list, one night, a game's story, and a club night's tables."""

from collections.abc import Iterator, Sequence

from flask import Blueprint, render_template, request

from lama_scorer.api.history.schemas import NightSearchSchema, PeriodSchema
from lama_scorer.history import nights
from lama_scorer.history.nights import GameNight, NightSearch
from lama_scorer.history.period import Period
from lama_scorer.history.standings import Sort, race_for_wins, ranked
from lama_scorer.history.story import Story, game_story
from lama_scorer.history.tonight import this_evening
from lama_scorer.history.wording import night_summary
from lama_scorer.i18n import _, ngettext
from lama_scorer.referee.examples import hand_pieces
from lama_scorer.scorebook.keys import Role
from lama_scorer.scorebook.paging import PageQuery
from lama_scorer.scorebook.players import list_players
from lama_scorer.scorebook.stored_game import StoredGame, load_game
from lama_scorer.scoring import CLASSIC, MIN_PLAYERS, MOST_PLAYERS, Card, Rules, Status
from lama_scorer.server.access import current_group, group_id, requires
from lama_scorer.transfer.bgsplay import bgstats_link

from ..templating import day
from .charts import Chart, Series, line_chart
from .choices import chosen_sort, from_address
from .posters import Poster, poster

blueprint = Blueprint("night_pages", __name__)
_NIGHTS_PER_PAGE = 20
_GAMES_PER_PAGE = 30
_GAMES_FOR_A_RACE = 4


@blueprint.get("/nights")
@requires(Role.VIEWER)
def index() -> str:
    period: Period = from_address(PeriodSchema())
    search: NightSearch = from_address(NightSearchSchema())
    page = PageQuery(_NIGHTS_PER_PAGE, request.args.get("cursor"))
    return render_template(
        "history/nights.html",
        page=nights.list_nights(group_id(), period, search, page),
        is_filtered=period != Period() or search.player_id,
        players=list_players(group_id()),
        years=nights.years_played(group_id()),
    )


@blueprint.get("/nights/<night>")
@requires(Role.VIEWER)
def show(night: str) -> str:
    found = nights.get_night(group_id(), nights.read_date(night))
    sort = Sort.AVERAGE if chosen_sort() is Sort.AVERAGE else Sort.WINS
    return render_template(
        "history/night.html",
        night=found,
        sort=sort,
        table=ranked(found.standings, sort),
        page=nights.games_of(found, PageQuery(_GAMES_PER_PAGE, request.args.get("cursor"))),
        numbers={game.id: number for number, game in enumerate(found.results, 1)},
        summary=night_summary(found),
        poster=_poster(found) if found.results else None,
    )


@blueprint.get("/games/<game_id>/story")
@requires(Role.VIEWER)
def story(game_id: str) -> str:
    game = load_game(group_id(), game_id)
    told = game_story(game)
    return render_template(
        "history/story.html",
        game=game,
        story=told,
        chart=_totals_chart(told, game) if told.courses else None,
        laid_out=lambda cards: _laid_out(cards, game.game.rules),
        bgstats_link=bgstats_link(game) if game.status == Status.FINISHED else None,
    )


@blueprint.get("/club-night")
@requires(Role.PLAYER)
def club() -> str:
    evening = this_evening(current_group())
    return render_template(
        "history/club.html",
        evening=evening,
        live=evening.live,
        players=[player for player in list_players(group_id()) if not player.archived],
        sits_at=evening.next_tables,
        table_sizes=range(MIN_PLAYERS, MOST_PLAYERS + 1),
        came={player for game in evening.games for player in game.outcome.seated},
        edition=evening.games[-1].game.rules.edition if evening.games else CLASSIC,
    )


def _poster(night: GameNight) -> Poster:
    is_short = night.finished_count < _GAMES_FOR_A_RACE
    return poster(
        night.title or _("Game night"),
        " · ".join(filter(None, [day(night.date, "long"), night.where])),
        ngettext("Champion of the night", "Champions of the night", len(night.champions)),
        night.standings,
        race_for_wins(night.results),
        game_story(load_game(group_id(), night.results[-1].id)) if is_short else None,
    )


def _totals_chart(story: Story, game: StoredGame) -> Chart:
    colours = {player.id: player.colour for player in game.players}
    series = [
        Series(course.player_id, course.name, colours[course.player_id], course.totals)
        for course in story.courses
    ]
    return line_chart(series, range(len(series[0].values)), (0, story.finish_at))


def _laid_out(cards: Sequence[Card], rules: Rules) -> Iterator[tuple[str, bool]]:
    """Yields a hand's cards in order, each with whether it costs nothing."""
    for piece in hand_pieces(sorted(cards, key=rules.edition.cards.index), rules):
        yield str(piece.value), piece.kind == "free"
