"""The night that is going on: for a scoreboard, here or on another site, and for a club's draw."""

from dataclasses import dataclass
from random import Random
from typing import cast

from flask import Flask, Response, request
from flask.blueprints import BlueprintSetupState
from flask_cors import CORS
from marshmallow import Schema, fields
from werkzeug.http import quote_etag

from lama_scorer.history.draw import MAX_DRAWN, DrawnTable
from lama_scorer.history.tonight import (
    MAX_GAMES_LISTED,
    Tonight,
    draw_next_tables,
    read_tonight,
    tonight_etag,
)
from lama_scorer.scorebook.keys import Role
from lama_scorer.scorebook.paging import Page
from lama_scorer.scoring import CLASSIC, MIN_PLAYERS, MOST_PLAYERS, Edition
from lama_scorer.server.access import current_group, requires

from ..fields import AtMost, EditionField, Loading, described, list_of, page_schema, whole_number
from ..games.answers import GameSchema
from ..resource import Resource
from .schemas import NightStandingSchema, integer, text

blueprint = Resource("tonight", "The latest night as it goes on, and the draw of a club's tables")
_PREFLIGHT_SECONDS = 3600


@blueprint.record_once
def _let_other_sites_read(setup: BlueprintSetupState) -> None:
    """Lets other sites read the API with a key.

    A phone's cookie gives them nothing, because browsers hide an answer that allows every origin
    from a request that carried cookies.
    """
    CORS(
        cast(Flask, setup.app),
        resources=f"{setup.url_prefix}/*",
        methods=["GET", "HEAD"],
        send_wildcard=True,
        allow_headers=["Authorization", "If-None-Match"],
        expose_headers=["ETag"],
        max_age=_PREFLIGHT_SECONDS,
    )


class TonightSchema(Schema):
    date = fields.Date(required=True, allow_none=True, metadata=described("null: no game yet"))
    title = text(allow_none=True)
    games = list_of(
        GameSchema, metadata=described(f"In order of play; at most the last {MAX_GAMES_LISTED}")
    )
    finished_count = integer()
    standings = list_of(NightStandingSchema)
    on_the_tables = fields.Pluck(
        GameSchema,
        "id",
        many=True,
        attribute="tables",
        required=True,
        metadata=described("The games being played, with those that have ended meanwhile"),
    )
    next_tables = fields.Dict(
        fields.String(),
        fields.Pluck(GameSchema, "id"),
        required=True,
        metadata=described("By player id, the id of the running game where that player sits"),
    )
    current_game = fields.Nested(
        GameSchema, required=True, allow_none=True, metadata=described("As at `/current-game`")
    )


@dataclass(frozen=True)
class Draw:
    players: list[str]
    edition: Edition = CLASSIC
    table_size: int | None = None


class DrawSchema(Loading):
    loads_to = Draw
    players = fields.List(
        fields.String(), required=True, validate=AtMost(MAX_DRAWN), metadata=described("Names")
    )
    edition = EditionField()
    table_size = whole_number(
        MIN_PLAYERS,
        MOST_PLAYERS,
        metadata=described("The most players at a table; by default what the edition allows"),
    )


class DrawnTableSchema(Schema):
    table = integer()
    players = fields.List(fields.String(), required=True, metadata=described("In seat order"))


@blueprint.get("/tonight")
@requires(Role.VIEWER)
@blueprint.response(200, TonightSchema)
@blueprint.alt_response(304, description="Nothing has changed since `If-None-Match`")
def show() -> Response | tuple[Tonight, dict[str, str]]:
    """Read the latest night, with its games and standings

    Poll it with `If-None-Match`. The `ETag` changes with every round, too.
    """
    tag = tonight_etag(current_group())
    headers = {"ETag": quote_etag(tag)}
    if request.if_none_match.contains_weak(tag):
        return Response(status=304, headers=headers)
    return read_tonight(current_group()), headers


@blueprint.post("/tonight/draw")
@requires(Role.PLAYER)
@blueprint.arguments(DrawSchema)
@blueprint.response(200, page_schema(DrawnTableSchema))
def draw(wanted: Draw) -> Page[DrawnTable]:
    """Draw even tables, with few repeats of tonight's company

    Nothing is stored: start each table with `POST /games`.
    """
    tables = draw_next_tables(
        current_group(), wanted.players, wanted.edition, wanted.table_size, Random()
    )
    return Page(tables, None)
