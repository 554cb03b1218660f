"""The home page."""

from datetime import timedelta

from flask import Blueprint, render_template

from lama_scorer.config import settings
from lama_scorer.history.tonight import tally
from lama_scorer.scorebook.clock import tonight
from lama_scorer.scorebook.game_lists import GameFilter, list_games
from lama_scorer.scoring import Status
from lama_scorer.server import access
from lama_scorer.server.access import public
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
