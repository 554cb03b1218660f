"""A game's versions: the ETag that names one, and the record of the changes between them.

The ETag is "<version>.<update count>". Polls compare all of it, and `If-Match` only the version,
so that a hand which another phone puts on the draft makes no correction stale.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any

from flask import Response, request, url_for

from lama_scorer.errors import Stale
from lama_scorer.scorebook.changes import revert_change
from lama_scorer.scorebook.game_lists import GameVersion
from lama_scorer.scorebook.keys import Role
from lama_scorer.scorebook.paging import Page, PageQuery
from lama_scorer.scorebook.record import list_changes
from lama_scorer.scorebook.stored_game import StoredGame, load_game
from lama_scorer.server.access import group_id, requires
from lama_scorer.storage.models import GameRow
from lama_scorer.storage.values import Change

from ..edits import is_stale
from ..fields import PagingSchema
from ..resource import Resource
from ..writes import writes
from .answers import ChangePageSchema, GameSchema

View = Callable[..., Response]
GameResponse = tuple[StoredGame, int, dict[str, str]]

blueprint = Resource("changes", "The record for disputes")


def etag_of(game: GameRow | GameVersion) -> str:
    return f'"{game.version}.{game.update_count}"'


def is_known_to_client(game: GameVersion) -> bool:
    return request.if_none_match.contains_weak(etag_of(game).strip('"'))


def with_headers(game: StoredGame, *, is_new: bool = False) -> GameResponse:
    """Adds the status and the ETag, for a view that `changes_game` does not wrap."""
    headers = {"ETag": etag_of(game.row)}
    if is_new:
        return game, 201, headers | {"Location": url_for("games.show", game_id=game.id)}
    return game, 200, headers


def changes_game(view: View, *, even_deleted: bool = False) -> View:
    """Loads the game in the address for the view, refuses a stale `If-Match`, and adds the ETag."""

    @wraps(view)
    def with_game(game_id: str, **path: Any) -> Response:
        game = load_game(group_id(), game_id, even_deleted=even_deleted)
        if is_stale(lambda tag: tag.partition(".")[0] == str(game.row.version)):
            raise Stale
        response = view(game=game, **path)
        response.headers.setdefault("ETag", etag_of(game.row))
        return response

    return with_game


def changes_deleted_game(view: View) -> View:
    return changes_game(view, even_deleted=True)


@blueprint.get("/games/<game_id>/changes")
@requires(Role.VIEWER)
@blueprint.arguments(PagingSchema, location="query")
@blueprint.response(200, ChangePageSchema)
def index(page: PageQuery, game_id: str) -> Page[Change]:
    """List a game's changes, newest first"""
    return list_changes(load_game(group_id(), game_id).row, page.limit, page.cursor)


@blueprint.post("/games/<game_id>/changes/<int:version>/revert")
@requires(Role.PLAYER)
@writes
@changes_game
@blueprint.response(200, GameSchema)
def revert(game: StoredGame, version: int) -> StoredGame:
    """Take one change back and keep the later ones; 409 if they build on it"""
    return revert_change(game, version)
