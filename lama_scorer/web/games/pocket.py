"""The page that a phone keeps, to play without the server. It is the same for everybody."""

from flask import Blueprint, render_template

from lama_scorer.scoring import MIN_PLAYERS, Rules
from lama_scorer.server.access import public

blueprint = Blueprint("pocket", __name__)


@blueprint.get("/pocket")
@public
def page() -> str:
    return render_template("game/pocket.html", rules=Rules(), min_players=MIN_PLAYERS)
