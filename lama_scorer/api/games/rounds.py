"""A game's rounds, and the shared draft of its next one."""

from lama_scorer.scorebook import rounds
from lama_scorer.scorebook.keys import Role
from lama_scorer.scorebook.rounds import NewRound, TappedHand, WrittenHand
from lama_scorer.scorebook.stored_game import StoredGame, load_game
from lama_scorer.server.access import group_id, requires

from ..resource import Resource
from ..writes import writes
from .answers import ExplainedRound, ExplainedRoundSchema, GameSchema, explained
from .requests import DraftHandSchema, HandsSchema, NewRoundSchema, RoundIdSchema
from .versions import changes_game

blueprint = Resource("rounds", "Entering and correcting rounds")


@blueprint.post("/games/<game_id>/rounds")
@requires(Role.PLAYER)
@writes
@changes_game
@blueprint.arguments(NewRoundSchema)
@blueprint.alt_response(200, schema=GameSchema, description="It was there already", success=True)
@blueprint.response(201, GameSchema)
def add(new: NewRound, game: StoredGame) -> tuple[StoredGame, int]:
    """Save the next round, or put in a forgotten one

    It is on disk before the answer is sent. A taken number, a gap or a finished game is 409.
    A round with an `id` goes after the one that it `follows`, whatever its number has become, and
    is stored uncounted if the finish was reached before it.
    """
    game, is_new = rounds.add_round(game, new)
    return game, 201 if is_new else 200


@blueprint.get("/games/<game_id>/rounds/<int:number>")
@requires(Role.VIEWER)
@blueprint.response(200, ExplainedRoundSchema)
def show(game_id: str, number: int) -> ExplainedRound:
    """Read a round, with each hand explained"""
    game = load_game(group_id(), game_id)
    return explained(rounds.scored_round(game, number), game.game.rules)


@blueprint.put("/games/<game_id>/rounds/<int:number>")
@requires(Role.PLAYER)
@writes
@changes_game
@blueprint.arguments(HandsSchema)
@blueprint.response(200, GameSchema)
def correct(hands: list[WrittenHand], game: StoredGame, number: int) -> StoredGame:
    """Correct a round; all after it is scored afresh"""
    return rounds.correct_round(game, number, hands)


@blueprint.patch("/games/<game_id>/rounds/<int:number>")
@requires(Role.PLAYER)
@writes
@changes_game
@blueprint.arguments(HandsSchema)
@blueprint.response(200, GameSchema)
def correct_hands(hands: list[WrittenHand], game: StoredGame, number: int) -> StoredGame:
    """Correct some hands of a round; the others stay"""
    return rounds.correct_hands(game, number, hands)


@blueprint.delete("/games/<game_id>/rounds/<int:number>")
@requires(Role.PLAYER)
@writes
@changes_game
@blueprint.arguments(RoundIdSchema, location="query")
@blueprint.response(200, GameSchema)
def remove(round_id: int | None, game: StoredGame, number: int) -> StoredGame:
    """Remove a round; later rounds move up"""
    if round_id:
        return rounds.remove_round_by_id(game, round_id)
    return rounds.remove_round(game, number)


@blueprint.put("/games/<game_id>/draft/<player_id>")
@requires(Role.PLAYER)
@writes
@changes_game
@blueprint.arguments(DraftHandSchema)
@blueprint.response(200, GameSchema)
def draft(tapped: TappedHand, game: StoredGame, player_id: str) -> StoredGame:
    """Put one hand on the shared draft, or clear it by giving only `number`

    This changes the game's ETag, but not its version.
    """
    return rounds.set_draft_hand(game, player_id, tapped)
