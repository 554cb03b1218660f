"""The pages of a game."""

from flask import Blueprint, render_template, request

from lama_scorer.api.games.answers import GameSchema
from lama_scorer.scorebook.game_lists import last_game
from lama_scorer.scorebook.groups import usual_rules
from lama_scorer.scorebook.keys import Role
from lama_scorer.scorebook.players import COLOURS, list_players
from lama_scorer.scorebook.stored_game import load_game
from lama_scorer.scoring import CLASSIC, MIN_PLAYERS
from lama_scorer.server.access import current_group, grant, group_id, requires

from ..phone import came_by_invite
from ..preloads import module_urls
from .change_record import change_record

blueprint = Blueprint("game_pages", __name__)


@blueprint.get("/games/new")
@requires(Role.PLAYER)
def new() -> str:
    last = last_game(current_group())
    known = {player.id: player for player in list_players(group_id()) if not player.archived}
    last_seated = last.outcome.seated if last else []
    start = {
        "players": [
            {"id": id_, "name": player.name, "colour": player.colour}
            for id_, player in known.items()
        ],
        "lastSeated": [known[id_].name for id_ in last_seated if id_ in known],
    }
    rules = usual_rules(current_group(), last.game.rules.edition if last else CLASSIC)
    return render_template("game/new.html", start=start, rules=rules, min_players=MIN_PLAYERS)


@blueprint.get("/games/<game_id>")
@requires(Role.VIEWER)
def show(game_id: str) -> tuple[str, int]:
    """A deleted game keeps its page, as a phone may still hold rounds for it."""
    game, role = load_game(group_id(), game_id, even_deleted=True), grant().role
    start = {"game": GameSchema().dump(game), "role": role, "isInvited": came_by_invite()}
    status = 404 if game.row.deleted else 200
    modules = module_urls("js/pages/game.js", "js/pages/game-editing.js")
    return render_template("game/table.html", game=game, start=start, modules=modules), status


@blueprint.get("/games/<game_id>/options")
@requires(Role.PLAYER)
def options(game_id: str) -> str:
    stored = load_game(group_id(), game_id)
    return render_template(
        "game/options.html",
        game=stored,
        colours=COLOURS,
        known=[player for player in list_players(group_id()) if not player.archived],
    )


@blueprint.get("/games/<game_id>/changes")
@requires(Role.VIEWER)
def changes(game_id: str) -> str:
    stored = load_game(group_id(), game_id)
    record = change_record(stored, request.args.get("cursor"))
    return render_template("game/changes.html", game=stored.row, record=record)


@blueprint.get("/display")
@requires(Role.VIEWER)
def display() -> str:
    return render_template("game/display.html", group=current_group())
