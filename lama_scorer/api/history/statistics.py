"""Figures from finished games."""

from lama_scorer.history.period import Period
from lama_scorer.history.player_statistics import PlayerStatistics
from lama_scorer.history.records import Record
from lama_scorer.history.review import Review, leaderboard
from lama_scorer.history.standings import Sort, StandingsRow
from lama_scorer.history.story import Story, game_story
from lama_scorer.scorebook.keys import Role
from lama_scorer.scorebook.paging import Page, PageQuery, page_by_position
from lama_scorer.scorebook.players import get_player
from lama_scorer.scorebook.stored_game import load_game
from lama_scorer.server.access import current_group, group_id, requires

from ..fields import PagingSchema, page_schema
from ..resource import Resource
from .schemas import (
    LeaderboardEntrySchema,
    PeriodSchema,
    PlayerStatisticsSchema,
    RecordSchema,
    ReviewSchema,
    SortSchema,
    StorySchema,
)

blueprint = Resource("statistics", "Figures from finished games")


@blueprint.get("/leaderboard")
@requires(Role.VIEWER)
@blueprint.arguments(PeriodSchema, location="query")
@blueprint.arguments(SortSchema, location="query")
@blueprint.arguments(PagingSchema, location="query")
@blueprint.response(200, page_schema(LeaderboardEntrySchema))
def show_leaderboard(period: Period, sort: Sort | None, page: PageQuery) -> Page[StandingsRow]:
    """List the players of a period, best first

    By rating, unless `sort` says otherwise. Ratings start afresh from the period's own games.
    Guests are left out.
    """
    table = leaderboard(Review(current_group(), period).rated_standings, sort or Sort.RATING)
    return page_by_position(table, page)


@blueprint.get("/records")
@requires(Role.VIEWER)
@blueprint.arguments(PeriodSchema, location="query")
@blueprint.response(200, page_schema(RecordSchema))
def show_records(period: Period) -> Page[Record]:
    """List the records that have been set"""
    return Page(Review(current_group(), period).records, None)


@blueprint.get("/review")
@requires(Role.VIEWER)
@blueprint.arguments(PeriodSchema, location="query")
@blueprint.response(200, ReviewSchema)
def show_review(period: Period) -> Review:
    """Read a period in review: its champions, its records and each player's best moment"""
    return Review(current_group(), period)


@blueprint.get("/players/<player_id>/statistics")
@requires(Role.VIEWER)
@blueprint.arguments(PeriodSchema, location="query")
@blueprint.response(200, PlayerStatisticsSchema)
def show_player(period: Period, player_id: str) -> PlayerStatistics:
    """Read a player's statistics"""
    player = get_player(group_id(), player_id)
    return Review(current_group(), period).statistics_of(player)


@blueprint.get("/games/<game_id>/story")
@requires(Role.VIEWER)
@blueprint.response(200, StorySchema)
def show_story(game_id: str) -> Story:
    """Read a game's totals by round, and its turning point"""
    return game_story(load_game(group_id(), game_id))
