"""The page of a club night: who is here, and who sits where."""

from flask import Blueprint, render_template

from lama_scorer.history.tonight import this_evening
from lama_scorer.scorebook.keys import Role
from lama_scorer.scorebook.players import list_players
from lama_scorer.scoring import CLASSIC, MIN_PLAYERS, MOST_PLAYERS
from lama_scorer.server.access import current_group, group_id, requires

blueprint = Blueprint("club_pages", __name__)


@blueprint.get("/club-night")
@requires(Role.PLAYER)
def show() -> str:
    evening = this_evening(current_group())
    return render_template(
        "history/club.html",
        evening=evening,
        live=evening.live,
        players=[player for player in list_players(group_id()) if not player.archived],
        sits_at=evening.next_tables,
        table_sizes=range(MIN_PLAYERS, MOST_PLAYERS + 1),
        came={player for game in evening.games for player in game.outcome.seated},
        edition=evening.games[-1].game.rules.edition if evening.games else CLASSIC,
    )
