"""Who sits in a game."""

from lama_scorer.scorebook import seating
from lama_scorer.scorebook.keys import Role
from lama_scorer.scorebook.seating import Newcomer, SeatCorrection
from lama_scorer.scorebook.stored_game import StoredGame
from lama_scorer.server.access import requires

from ..resource import Resource
from ..writes import writes
from .answers import GameSchema
from .requests import JoinSchema, SeatCorrectionSchema, SeatOrderSchema
from .versions import changes_game

blueprint = Resource("seats", "Latecomers, leavers and wrongly chosen players")


@blueprint.post("/games/<game_id>/players")
@requires(Role.PLAYER)
@writes
@changes_game
@blueprint.arguments(JoinSchema)
@blueprint.response(201, GameSchema)
def join(newcomer: Newcomer, game: StoredGame) -> StoredGame:
    """Seat a latecomer, or bring a leaver back to their frozen total"""
    return seating.join(game, newcomer)


@blueprint.post("/games/<game_id>/players/<player_id>/leave")
@requires(Role.PLAYER)
@writes
@changes_game
@blueprint.response(200, GameSchema)
def leave(game: StoredGame, player_id: str) -> StoredGame:
    """Let a player leave; their total freezes and they cannot win"""
    return seating.leave(game, player_id)


@blueprint.put("/games/<game_id>/seats")
@requires(Role.PLAYER)
@writes
@changes_game
@blueprint.arguments(SeatOrderSchema)
@blueprint.response(200, GameSchema)
def reorder(player_ids: list[str], game: StoredGame) -> StoredGame:
    """Change the order in which the players sit"""
    return seating.reorder(game, player_ids)


@blueprint.patch("/games/<game_id>/players/<player_id>")
@requires(Role.PLAYER)
@writes
@changes_game
@blueprint.arguments(SeatCorrectionSchema)
@blueprint.response(200, GameSchema)
def correct(correction: SeatCorrection, game: StoredGame, player_id: str) -> StoredGame:
    """Give a seat to the player who really sat there, or correct its starting points or total

    Another spelling of the same name renames the player.
    """
    return seating.correct_seat(game, player_id, correction)


@blueprint.delete("/games/<game_id>/players/<player_id>")
@requires(Role.PLAYER)
@writes
@changes_game
@blueprint.response(200, GameSchema)
def remove(game: StoredGame, player_id: str) -> StoredGame:
    """Take out a player who never played, with all their hands"""
    return seating.remove_player(game, player_id)
