"""The home page, and its form for adding a game that was scored on paper."""

from datetime import timedelta

from flask import Blueprint, render_template, request

from lama_scorer.config import settings
from lama_scorer.history.tonight import tally
from lama_scorer.scorebook.clock import tonight
from lama_scorer.scorebook.game_lists import GameFilter, list_games
from lama_scorer.scorebook.groups import usual_rules
from lama_scorer.scorebook.keys import Role
from lama_scorer.scorebook.players import list_players
from lama_scorer.scorebook.stored_game import load_game
from lama_scorer.scoring import MOST_PLAYERS, Status
from lama_scorer.server import access
from lama_scorer.server.access import public, requires
from lama_scorer.storage.columns import now

blueprint = Blueprint("home", __name__)

_MOST_RESUMABLE = 20
_MOST_RECENT = 5
# A game that has rested for longer is still listed, but New game is the big button again.
_LONGEST_PAUSE = timedelta(hours=24)


@blueprint.get("/")
@public
def index() -> str:
    if access.optional_grant() is None:
        return render_template("welcome.html", open_signup=settings().open_signup)
    group = access.current_group()
    finished = GameFilter(status=Status.FINISHED, until=tonight(group.timezone))
    active = list_games(group.id, GameFilter(status=Status.ACTIVE), _MOST_RESUMABLE).items
    running = [game for game in active if now() - game.row.played_at < _LONGEST_PAUSE]
    return render_template(
        "home.html",
        group=group,
        tally=tally(group),
        active=sorted(active, key=lambda game: game.row.table_number or 0),
        running=sorted(running, key=lambda game: game.row.played_at, reverse=True),
        recent=list_games(group.id, finished, _MOST_RECENT).items,
    )


@blueprint.get("/results/new")
@requires(Role.PLAYER)
def add_result() -> str:
    """With `?after=`, the date, place and players are those of the game just added."""
    group, after = access.current_group(), request.args.get("after", "")
    earlier = load_game(group.id, after) if after.isalnum() else None
    return render_template(
        "game/result.html",
        earlier=earlier,
        night=earlier.night if earlier else tonight(group.timezone),
        rules=earlier.game.rules if earlier else usual_rules(group),
        known=[player for player in list_players(group.id) if not player.archived],
        most_players=MOST_PLAYERS,
    )
