"""A group's players."""

from typing import ClassVar

from flask import url_for
from marshmallow import Schema, fields

from lama_scorer.scorebook import players
from lama_scorer.scorebook.keys import Role
from lama_scorer.scorebook.paging import Page, PageQuery
from lama_scorer.scorebook.players import COLOURS, NewPlayer, PlayerChange, get_player
from lama_scorer.server.access import group_id, requires
from lama_scorer.storage.backups import back_up_before
from lama_scorer.storage.models import Player

from .edits import unchanged, with_etag
from .fields import (
    Flag,
    Loading,
    OneField,
    PagingSchema,
    described,
    identifier,
    one_of,
    page_schema,
)
from .resource import Resource
from .writes import writes

blueprint = Resource("players", "Adding, renaming, archiving, merging and deleting players")
_GUEST = described("Kept off the leaderboard and the records")
_ARCHIVED = described("Not offered for new games, until seated again by name")
_COLOUR = described("The colour that the player has chosen; null leaves it to the app")


class NewPlayerSchema(Loading):
    loads_to: ClassVar[type] = NewPlayer

    name = fields.String(required=True)
    guest = Flag(metadata=_GUEST)


class PlayerDetailsSchema(NewPlayerSchema):
    loads_to = PlayerChange

    name = fields.String()
    archived = Flag(metadata=_ARCHIVED)
    colour = one_of(COLOURS, allow_none=True, metadata=_COLOUR)


class MergeSchema(OneField):
    into = identifier(required=True, metadata=described("The id of the player who stays"))


class PlayerSchema(Schema):
    id = fields.String(required=True)
    name = fields.String(required=True)
    guest = fields.Boolean(required=True, metadata=_GUEST)
    archived = fields.Boolean(required=True, metadata=_ARCHIVED)
    colour = one_of(COLOURS, required=True, allow_none=True, metadata=_COLOUR)


@blueprint.get("/players")
@requires(Role.VIEWER)
@blueprint.arguments(PagingSchema, location="query")
@blueprint.response(200, page_schema(PlayerSchema))
def index(page: PageQuery) -> Page[Player]:
    """List players, newest first"""
    return players.page_of_players(group_id(), page)


@blueprint.post("/players")
@requires(Role.PLAYER)
@writes
@blueprint.arguments(NewPlayerSchema)
@blueprint.response(201, PlayerSchema)
def add(new: NewPlayer) -> tuple[Player, dict[str, str]]:
    """Add a player

    A name that the group knows, whatever its case, spacing or Unicode form, is 409.
    """
    player = players.add_player(group_id(), new)
    return player, {"Location": url_for("players.show", player_id=player.id)}


@blueprint.get("/players/<player_id>")
@requires(Role.VIEWER)
@blueprint.response(200, PlayerSchema)
def show(player_id: str) -> tuple[Player, dict[str, str]]:
    """Read a player"""
    return with_etag(get_player(group_id(), player_id))


@blueprint.patch("/players/<player_id>")
@requires(Role.PLAYER)
@writes
@blueprint.arguments(PlayerDetailsSchema)
@blueprint.response(200, PlayerSchema)
def change(change: PlayerChange, player_id: str) -> tuple[Player, dict[str, str]]:
    """Rename or archive a player, choose their colour, or mark a guest"""
    player = unchanged(get_player(group_id(), player_id))
    return with_etag(players.change_player(player, change))


@blueprint.post("/players/<player_id>/merge")
@requires(Role.HOST)
@writes
@blueprint.arguments(MergeSchema)
@blueprint.response(200, PlayerSchema)
def merge(into: str, player_id: str) -> Player:
    """Give all of a player's games to another, for good

    Answers with the player who stays. Two who sat in one game cannot be merged: 409.
    """
    merged = players.merge_players(get_player(group_id(), player_id), get_player(group_id(), into))
    back_up_before("merge")
    return merged


@blueprint.delete("/players/<player_id>")
@requires(Role.HOST)
@writes
@blueprint.response(200, PlayerSchema)
def delete(player_id: str) -> Player:
    """Delete a player who sits in no game"""
    return players.delete_player(get_player(group_id(), player_id))
