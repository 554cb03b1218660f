"""A group that talks to the API as a program would."""

from lama_scorer.scorebook.groups import create_group
from lama_scorer.scorebook.keys import keys_of
from lama_scorer.storage.database import write_transaction


class Api:
    """`api.post("/games", {...})`, under /api/v1 and with one key."""

    def __init__(self, app, key=None):
        self.client = app.test_client()
        self.headers = {"Authorization": f"Bearer {key}"} if key else {}

    def call(self, method, path, json=None, headers=None, **options):
        if json is not None:
            options["json"] = json
        headers = self.headers | (headers or {})
        return self.client.open(f"/api/v1{path}", method=method, headers=headers, **options)

    def page(self, path, headers=None):
        return self.client.get(path, headers=self.headers | (headers or {}))

    def __getattr__(self, method):
        return lambda *arguments, **options: self.call(method.upper(), *arguments, **options)


def answered(response, status=200):
    assert response.status_code == status, response.get_data(as_text=True)
    return response.json


def refused(response, status):
    """Returns the code of the problem that the request was refused with."""
    assert response.mimetype == "application/problem+json", response.get_data(as_text=True)
    return answered(response, status)["code"]


def hands(game, *written):
    """One hand per seated player: "3 5 lama" is cards, "" going out, 12 points, a dict itself."""
    seated = [player for player in game["players"] if player["presence"] == "seated"]
    return [{"player_id": p["id"]} | _hand(hand) for p, hand in zip(seated, written, strict=True)]


def _hand(written):
    if isinstance(written, dict):
        return written
    return {"points": written} if isinstance(written, int) else {"cards": written.split()}


def totals(game):
    return [player["total"] for player in game["players"]]


def winners(game):
    return [player["name"] for player in game["players"] if player["id"] in game["winners"]]


def player_id(game, name):
    return next(player["id"] for player in game["players"] if player["name"] == name)


class Household:
    def __init__(self, app, name, timezone="Europe/Oslo"):
        with app.app_context(), write_transaction():
            self.id = create_group(name, timezone).id
            self.keys = {role.value: key for role, key in keys_of(self.id).items()}
        self.host, self.player, self.viewer = (Api(app, key) for key in self.keys.values())

    def start(self, players=("A", "B"), **details):
        return answered(self.player.post("/games", {"players": list(players), **details}), 201)

    def add_round(self, game, *written):
        body = {"number": len(game["rounds"]) + 1, "hands": hands(game, *written)}
        return answered(self.player.post(f"/games/{game['id']}/rounds", body), 201)

    def play(self, rounds, players=("A", "B"), **details):
        game = self.start(players, **details)
        for written in rounds:
            game = self.add_round(game, *written)
        return game

    def read(self, game):
        return answered(self.viewer.get(f"/games/{game['id']}"))
