"""Starting, finding, ending and deleting whole games."""

from dataclasses import replace

from flask import Response

from lama_scorer.scorebook import games
from lama_scorer.scorebook.arrivals import Arrival, receive_game
from lama_scorer.scorebook.errors import GameNotFound
from lama_scorer.scorebook.game_lists import GameFilter, current_game_id, list_games, peek
from lama_scorer.scorebook.games import FinishedGame, Occasion
from lama_scorer.scorebook.keys import Role
from lama_scorer.scorebook.paging import Page, PageQuery
from lama_scorer.scorebook.stored_game import StoredGame, load_game
from lama_scorer.scoring import Ending
from lama_scorer.server.access import current_group, group_id, require, requires

from ..fields import PagingSchema
from ..resource import Resource
from ..writes import writes
from .answers import GamePageSchema, GameSchema
from .requests import (
    ChosenIdSchema,
    FinishedGameSchema,
    GameDetailsSchema,
    GameFilterSchema,
    KeptGameSchema,
    NewGameSchema,
)
from .versions import (
    GameResponse,
    changes_deleted_game,
    changes_game,
    etag_of,
    is_known_to_client,
    with_headers,
)

blueprint = Resource("games", "Starting, finding, ending and correcting games")


@blueprint.post("/games")
@requires(Role.PLAYER)
@writes
@blueprint.arguments(NewGameSchema)
@blueprint.alt_response(200, schema=GameSchema, description="It was there already", success=True)
@blueprint.response(201, GameSchema)
def start(arrival: Arrival) -> GameResponse:
    """Start a game

    House rules that are left out are those of the group's last game. A game with an `id` and a
    `started_at` began elsewhere, and may get 409 `alike_game` as from `PUT /kept-games/{id}`.
    """
    game, is_new = receive_game(current_group(), arrival)
    return with_headers(game, is_new=is_new)


@blueprint.put("/kept-games/<chosen>")
@requires(Role.PLAYER)
@writes
@blueprint.arguments(KeptGameSchema)
@blueprint.alt_response(200, schema=GameSchema, description="It was there already", success=True)
@blueprint.response(201, GameSchema)
def receive(arrival: Arrival, chosen: str) -> GameResponse:
    """Store a whole game under an id that the client has chosen, or add what is new in it

    The id is 13 hex digits of microseconds since 1970, then 8 random ones. If one of its players
    sat in another game at the same time, the answer is 409 `alike_game` with that `game_id`. If it
    contradicts what is saved, the answer is 409 `copies_differ`.
    """
    game, is_new = receive_game(current_group(), replace(arrival, id=chosen))
    return with_headers(game, is_new=is_new)


@blueprint.post("/results")
@requires(Role.PLAYER)
@writes
@blueprint.arguments(FinishedGameSchema)
@blueprint.response(201, GameSchema)
def add_finished(finished: FinishedGame) -> GameResponse:
    """Add a finished game of which only the final totals are known"""
    return with_headers(games.add_finished_game(current_group(), finished), is_new=True)


@blueprint.get("/games")
@requires(Role.VIEWER)
@blueprint.arguments(GameFilterSchema, location="query")
@blueprint.arguments(PagingSchema, location="query")
@blueprint.response(200, GamePageSchema)
def index(wanted: GameFilter, page: PageQuery) -> Page[StoredGame]:
    """List games, newest first"""
    if wanted.deleted:
        require(Role.HOST)
    return list_games(group_id(), wanted, page.limit, page.cursor)


@blueprint.get("/games/<game_id>")
@requires(Role.VIEWER)
@blueprint.alt_response(304, description="Nothing new since `If-None-Match`")
@blueprint.response(200, GameSchema)
def show(game_id: str) -> GameResponse | Response:
    """Read or poll a game"""
    version = peek(game_id)
    if (
        version
        and version.group_id == group_id()
        and not version.deleted
        and is_known_to_client(version)
    ):
        return Response(status=304, headers={"ETag": etag_of(version)})
    return with_headers(load_game(group_id(), game_id))


@blueprint.get("/current-game")
@requires(Role.VIEWER)
@blueprint.response(200, GameSchema)
def current() -> GameResponse:
    """Read the game that was last started or scored"""
    game_id = current_game_id(group_id())
    if game_id is None:
        raise GameNotFound
    return with_headers(load_game(group_id(), game_id))


@blueprint.patch("/games/<game_id>")
@requires(Role.PLAYER)
@writes
@changes_game
@blueprint.arguments(GameDetailsSchema)
@blueprint.response(200, GameSchema)
def correct(occasion: Occasion, game: StoredGame) -> StoredGame:
    """Correct the edition, house rules, date or place"""
    return games.correct_details(game, occasion)


@blueprint.post("/games/<game_id>/rematch")
@requires(Role.PLAYER)
@writes
@changes_game
@blueprint.alt_response(200, schema=GameSchema, description="It was there already", success=True)
@blueprint.response(201, GameSchema)
def rematch(game: StoredGame) -> GameResponse:
    """Start the game's one rematch"""
    following, is_new = games.rematch(game)
    return with_headers(following, is_new=is_new)


@blueprint.post("/games/<game_id>/stop")
@requires(Role.PLAYER)
@writes
@changes_game
@blueprint.arguments(ChosenIdSchema, required=False)
@blueprint.response(200, GameSchema)
def stop(ending_id: int | None, game: StoredGame) -> StoredGame:
    """Finish early, on the current standings"""
    return games.end_game(game, Ending.STOPPED, ending_id)


@blueprint.post("/games/<game_id>/abandon")
@requires(Role.PLAYER)
@writes
@changes_game
@blueprint.arguments(ChosenIdSchema, required=False)
@blueprint.response(200, GameSchema)
def abandon(ending_id: int | None, game: StoredGame) -> StoredGame:
    """End without a winner, outside all statistics"""
    return games.end_game(game, Ending.ABANDONED, ending_id)


@blueprint.post("/games/<game_id>/reopen")
@requires(Role.PLAYER)
@writes
@changes_game
@blueprint.arguments(ChosenIdSchema, required=False)
@blueprint.response(200, GameSchema)
def reopen(ending_id: int | None, game: StoredGame) -> StoredGame:
    """Undo stopping or abandoning; with an `id`, only that ending"""
    return games.reopen_game(game, ending_id)


@blueprint.delete("/games/<game_id>")
@requires(Role.HOST)
@writes
@changes_game
@blueprint.response(200, GameSchema)
def delete(game: StoredGame) -> StoredGame:
    """Delete a game, until it is restored"""
    return games.delete_game(game)


@blueprint.post("/games/<game_id>/restore")
@requires(Role.HOST)
@writes
@changes_deleted_game
@blueprint.response(200, GameSchema)
def restore(game: StoredGame) -> StoredGame:
    """Bring a deleted game back"""
    return games.restore_game(game)
