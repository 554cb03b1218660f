"""Seasons."""

from flask import url_for
from marshmallow import fields

from lama_scorer.history import seasons
from lama_scorer.history.seasons import SeasonDetails
from lama_scorer.scorebook.keys import Role
from lama_scorer.scorebook.paging import Page, PageQuery, page_by_position
from lama_scorer.server.access import group_id, requires
from lama_scorer.storage.models import Season

from ..edits import unchanged, with_etag
from ..fields import Loading, PagingSchema, described, page_schema
from ..resource import Resource
from ..writes import writes

blueprint = Resource("seasons", "Named stretches of nights; give their dates to the statistics")


class NewSeasonSchema(Loading):
    loads_to = SeasonDetails
    name = fields.String(required=True)
    since = fields.Date(required=True, metadata=described("The first night"))
    until = fields.Date(required=True, metadata=described("The last night"))


class SeasonChangeSchema(NewSeasonSchema):
    name = fields.String()
    since = fields.Date()
    until = fields.Date()


class SeasonSchema(NewSeasonSchema):
    id = fields.String(required=True)


@blueprint.get("/seasons")
@requires(Role.VIEWER)
@blueprint.arguments(PagingSchema, location="query")
@blueprint.response(200, page_schema(SeasonSchema))
def index(page: PageQuery) -> Page[Season]:
    """List seasons, the one that began last first"""
    return page_by_position(seasons.list_seasons(group_id()), page)


@blueprint.post("/seasons")
@requires(Role.PLAYER)
@writes
@blueprint.arguments(NewSeasonSchema)
@blueprint.response(201, SeasonSchema)
def add(details: SeasonDetails) -> tuple[Season, dict[str, str]]:
    """Save a season"""
    season, headers = with_etag(seasons.add_season(group_id(), details))
    return season, headers | {"Location": url_for(".show", season_id=season.id)}


@blueprint.get("/seasons/<season_id>")
@requires(Role.VIEWER)
@blueprint.response(200, SeasonSchema)
def show(season_id: str) -> tuple[Season, dict[str, str]]:
    """Read a season"""
    return with_etag(seasons.get_season(group_id(), season_id))


@blueprint.patch("/seasons/<season_id>")
@requires(Role.PLAYER)
@writes
@blueprint.arguments(SeasonChangeSchema)
@blueprint.response(200, SeasonSchema)
def change(details: SeasonDetails, season_id: str) -> tuple[Season, dict[str, str]]:
    """Rename a season, or move its dates"""
    season = unchanged(seasons.get_season(group_id(), season_id))
    return with_etag(seasons.change_season(season, details))


@blueprint.delete("/seasons/<season_id>")
@requires(Role.PLAYER)
@writes
@blueprint.response(204)
def delete(season_id: str) -> None:
    """Delete a season; its games stay"""
    seasons.delete_season(unchanged(seasons.get_season(group_id(), season_id)))
