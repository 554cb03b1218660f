"""The pages of players."""

from flask import Blueprint, render_template

from lama_scorer.history.period import Period
from lama_scorer.history.review import Review
from lama_scorer.scorebook.keys import Role
from lama_scorer.scorebook.players import COLOURS, get_player, has_games, list_players
from lama_scorer.server.access import current_group, group_id, requires

from .charts import rating_chart
from .choices import periods

blueprint = Blueprint("player_pages", __name__)


@blueprint.get("/players")
@requires(Role.VIEWER)
def index() -> str:
    return render_template(
        "history/players.html",
        players=list_players(group_id()),
        standings={row.player.id: row for row in Review(current_group(), Period()).standings},
    )


@blueprint.get("/players/<player_id>")
@requires(Role.VIEWER)
def show(player_id: str) -> str:
    player, offered = get_player(group_id(), player_id), periods()
    review = Review(current_group(), offered.chosen.period)
    figures = review.statistics_of(player)
    return render_template(
        "history/player.html",
        player=player,
        figures=figures,
        periods=offered,
        ratings=None if figures.provisional else rating_chart(review.rated_standings, player.id),
        colours=COLOURS,
        others=[other for other in list_players(group_id()) if other.id != player.id],
        has_games=has_games(player),
    )
