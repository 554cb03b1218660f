"""Game nights."""

from dataclasses import dataclass, replace

from marshmallow import fields

from lama_scorer.history import nights
from lama_scorer.history.nights import GameNight, NightNotes, NightSearch
from lama_scorer.history.period import Period
from lama_scorer.history.wording import night_summary
from lama_scorer.scorebook.keys import Role
from lama_scorer.scorebook.limits import MAX_PAGE_SIZE
from lama_scorer.scorebook.paging import Page, PageQuery
from lama_scorer.scorebook.stored_game import StoredGame
from lama_scorer.server.access import group_id, requires

from ..edits import unchanged, with_etag
from ..fields import Between, Loading, PagingSchema, described, list_of, page_schema
from ..games.answers import GameSchema
from ..resource import Resource
from ..writes import writes
from .schemas import NightSearchSchema, NightStandingSchema, PeriodSchema, integer, text

blueprint = Resource("nights", "A group's games of one evening; the day turns at 06:00")
_DATE = {"name": "date", "in": "path", "schema": {"type": "string", "format": "date"}}


class NightNotesSchema(Loading):
    loads_to = NightNotes
    title = fields.String(allow_none=True)
    place = fields.String(allow_none=True)
    note = fields.String(allow_none=True)


class NightSchema(NightNotesSchema):
    date = fields.Date(required=True)
    other_notes = fields.List(
        fields.String(),
        required=True,
        metadata=described("Further texts, of nights whose games were moved to this one"),
    )
    locations = fields.List(fields.String(), required=True, metadata=described("Of its games"))
    game_count = integer("Unfinished games too")
    finished_count = integer()
    game_ids = fields.List(fields.String(), required=True, metadata=described("In order of play"))
    standings = list_of(NightStandingSchema)
    champions = fields.List(
        fields.String(), attribute="champion_ids", required=True, metadata=described("Player ids")
    )


class GamesQuerySchema(PagingSchema):
    limit = fields.Integer(
        load_default=None,
        validate=Between(1, MAX_PAGE_SIZE),
        metadata=described("Pages `games`, which otherwise holds them all"),
    )


@dataclass(frozen=True)
class WholeNight(GameNight):
    games: list[StoredGame]
    next: str | None
    summary: str


class WholeNightSchema(NightSchema):
    games = list_of(GameSchema, metadata=described("In order of play"))
    next = text("The cursor for more `games`", allow_none=True)
    summary = text("To paste into a chat, in the request's language")


@blueprint.get("/nights")
@requires(Role.VIEWER)
@blueprint.arguments(PeriodSchema, location="query")
@blueprint.arguments(NightSearchSchema, location="query")
@blueprint.arguments(PagingSchema, location="query")
@blueprint.response(200, page_schema(NightSchema))
def index(period: Period, search: NightSearch, page: PageQuery) -> Page[GameNight]:
    """List nights, newest first

    The filters choose nights that have such a game. Each night's figures cover all of its games.
    """
    return nights.list_nights(group_id(), period, search, page)


@blueprint.get("/nights/<date>", parameters=[_DATE])
@requires(Role.VIEWER)
@blueprint.arguments(GamesQuerySchema, location="query")
@blueprint.response(200, WholeNightSchema)
def show(page: PageQuery, date: str) -> tuple[WholeNight, dict[str, str]]:
    """Read a night, with its games and a summary

    The `ETag` covers the title, the place and the note, and is for `If-Match`.
    """
    return with_etag(_whole_night(page, date))


@blueprint.patch("/nights/<date>", parameters=[_DATE])
@requires(Role.PLAYER)
@writes
@blueprint.arguments(NightNotesSchema)
@blueprint.arguments(GamesQuerySchema, location="query")
@blueprint.response(200, WholeNightSchema)
def describe(notes: NightNotes, page: PageQuery, date: str) -> tuple[WholeNight, dict[str, str]]:
    """Give a night a title, a place or a note"""
    night = unchanged(nights.get_night(group_id(), nights.read_date(date)))
    nights.describe_night(group_id(), night.date, notes)
    return with_etag(_whole_night(page, date))


def _whole_night(page: PageQuery, date: str) -> WholeNight:
    night = nights.get_night(group_id(), nights.read_date(date))
    games = nights.games_of(night, replace(page, limit=page.limit or night.game_count))
    summary = night_summary(night)
    return WholeNight(**vars(night), games=games.items, next=games.next, summary=summary)
