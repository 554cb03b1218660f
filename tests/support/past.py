"""A small history, with every kind of game, whose figures were worked out apart from the code.

    game         night       Ada      Ben   Cy    Di
    comeback     2025-12-31  7 won    15    20
    shared       2025-12-31  2 won    2 won 23
    points       2026-03-06  21       6 won
    totals       2026-03-06  30       41    5 won
    winners      2026-03-13  -        won   -
    dice         2026-03-20  7 won          22    left on 0

On the last night there are also an active, an abandoned and a deleted game, which count nowhere.
"""

import json
import re
from datetime import datetime
from html import unescape

from lama_scorer.history.demo import fill_group
from lama_scorer.scorebook.groups import get_group
from lama_scorer.scorebook.new_games import NewGame, add_game
from lama_scorer.scorebook.players import player_named
from lama_scorer.scoring import Game, Result, Seat
from lama_scorer.storage.database import write_transaction
from lama_scorer.storage.values import Details

from .client import answered, player_id

THREE = ("Ada", "Ben", "Cy")


def play_to_20(family, started_at, rounds, players=THREE, **details):
    return family.play(
        rounds, players, started_at=started_at, house_rules={"finish_at": 20}, **details
    )


def add_result(app, family, started_at, players, totals=(), winners=()):
    """A game without rounds, as an import stores it."""
    with app.app_context(), write_transaction(family.id):
        ids = {name: player_named(family.id, name).id for name in players}
        result = Result(
            {ids[name]: total for name, total in dict(totals).items()},
            tuple(ids[name] for name in winners),
        )
        game = Game(tuple(map(Seat, ids.values())), result=result)
        new = NewGame(game, Details(datetime.fromisoformat(started_at)))
        add_game(get_group(family.id), new)
    return family.read({"id": new.id})


def add_demo_games(app, family, games, seed=1):
    with app.app_context():
        fill_group(get_group(family.id), games, seed)


def leave(family, game, name):
    path = f"/games/{game['id']}/players/{player_id(game, name)}/leave"
    return answered(family.player.post(path))


def items(family, path):
    return answered(family.viewer.get(path))["items"]


def words(api, path):
    response = api.page(path)
    assert response.status_code == 200, path
    return " ".join(unescape(re.sub("<[^>]+>", " ", response.text)).split())


def poster_of(api, path):
    return json.loads(re.search("data-poster='([^']*)'", api.page(path).text)[1])


def ids_by_name(family):
    return {player["name"]: player["id"] for player in items(family, "/players?limit=100")}


def statistics(family, name, query=""):
    return answered(family.viewer.get(f"/players/{ids_by_name(family)[name]}/statistics{query}"))


def fraction(rate):
    return rate["count"], rate["of"]


def play_the_past(app, family):
    """Plays the history, and returns its games by the names above."""
    comeback = [("6 lama", "", "1 1 2"), ("", "5 6", "lama lama"), ("1", "4", "3 4")]
    games = {
        "comeback": play_to_20(family, "2025-12-31T20:00", comeback, location="Cabin"),
        "shared": play_to_20(
            family, "2026-01-01T01:00", [("2", "2", "pink lama 3")], edition="party"
        ),
        "points": play_to_20(family, "2026-03-06T19:00", [(5, 12), (3, 0), (13, 4)], THREE[:2]),
        "totals": add_result(
            app, family, "2026-03-06T20:00Z", THREE, totals={"Ada": 30, "Ben": 41, "Cy": 5}
        ),
        "winners": add_result(app, family, "2026-03-13T20:00Z", THREE, winners=["Ben"]),
    }
    dice = play_to_20(
        family, "2026-03-20T19:00", [("lama 2", "3", "")], ("Ada", "Cy", "Di"), edition="dice"
    )
    with_triple = {"cards": ["5"], "triples": 1}
    games["dice"] = family.add_round(leave(family, dice, "Di"), with_triple, "lama 4 5")
    games["active"] = play_to_20(family, "2026-03-20T20:00", [("lama", "", "6")])
    games["abandoned"] = play_to_20(family, "2026-03-20T21:00", [("lama", "", "6")])
    games["deleted"] = play_to_20(family, "2026-03-20T22:00", [(31, 0, 1)])
    answered(family.player.post(f"/games/{games['abandoned']['id']}/abandon"))
    answered(family.host.delete(f"/games/{games['deleted']['id']}"))
    return games
