"""Every route, with the role that it needs and a request that succeeds."""

from dataclasses import dataclass, field

from .client import answered
from .routes import furnish, url_of

GAME = "/api/v1/games/<game_id>"
PLAYER = "/api/v1/players/<player_id>"
ACTIVE = {"game_id": "active_game_id"}
IDLE = {"player_id": "idle_player_id"}
SEASON = {"name": "Spring", "since": "2026-03-01", "until": "2026-05-31"}
DECISION = {"question": "Can we play in teams?", "decision": "Only on holidays."}


@dataclass(frozen=True)
class Call:
    route: str
    role: str | None
    # This is JSON, a file's bytes, or a function that makes either from the values.
    body: object = None
    query: dict = field(default_factory=dict)
    # This maps a route's variable to the name of another value to fill it with.
    using: dict = field(default_factory=dict)
    status: int | None = None  # This is given only if the answer is not a success.

    def send(self, api, values):
        """A write is a dry run, which goes through every check and leaves all as it is."""
        method, rule = self.route.split(" ", 1)
        body = self.body(values) if callable(self.body) else self.body
        response = api.client.open(
            url_of(rule, values | {name: values[used] for name, used in self.using.items()}),
            method=method,
            headers=api.headers,
            query_string=self.query | ({} if method == "GET" else {"dry_run": "true"}),
            **{"data" if isinstance(body, bytes) else "json": body},
        )
        with response:
            response.make_sequence()
        return response


def furnish_all(family, **details):
    """Stores what the calls need, and returns a value for each variable of their routes."""
    values = furnish(family, **details)
    deleted = answered(family.host.get("/games?deleted=true"))["items"][0]
    seated = answered(family.viewer.get("/games?status=active"))["items"][0]["players"]
    return values | {
        "chosen": "0" * 21,
        "deleted_game_id": deleted["id"],
        "seated": [player["id"] for player in seated],
        "idle_player_id": answered(family.player.post("/players", {"name": "Liv"}), 201)["id"],
        "season_id": answered(family.player.post("/seasons", SEASON), 201)["id"],
        "house_ruling_id": answered(family.player.post("/house-rulings", DECISION), 201)["id"],
    }


def hands(values):
    return {"hands": [{"player_id": seated, "cards": [2, "lama"]} for seated in values["seated"]]}


CALLS = [
    # Games
    Call("GET /api/v1/current-game", "viewer"),
    Call("GET /api/v1/games", "viewer"),
    Call("POST /api/v1/games", "player", {"players": ["Kari", "Nina"]}),
    Call("POST /api/v1/results", "player", {"players": [{"name": n, "total": 41} for n in "AB"]}),
    Call("PUT /api/v1/kept-games/<chosen>", "player", {"players": [{"name": n} for n in "AB"]}),
    Call(f"GET {GAME}", "viewer"),
    Call(f"PATCH {GAME}", "player", {"location": "Home"}),
    Call(f"DELETE {GAME}", "host"),
    Call(f"POST {GAME}/restore", "host", using={"game_id": "deleted_game_id"}),
    Call(f"POST {GAME}/rematch", "player"),
    Call(f"POST {GAME}/stop", "player", using=ACTIVE),
    Call(f"POST {GAME}/abandon", "player"),
    Call(f"POST {GAME}/reopen", "player", using=ACTIVE),
    Call(f"POST {GAME}/rounds", "player", lambda v: hands(v) | {"number": 2}, using=ACTIVE),
    Call(f"GET {GAME}/rounds/<int:number>", "viewer"),
    Call(f"PUT {GAME}/rounds/<int:number>", "player", hands),
    Call(f"PATCH {GAME}/rounds/<int:number>", "player", hands),
    Call(f"PUT {GAME}/seats", "player", lambda v: {"player_ids": v["seated"][::-1]}, using=ACTIVE),
    Call(f"DELETE {GAME}/rounds/<int:number>", "player"),
    Call(f"PUT {GAME}/draft/<player_id>", "player", {"number": 2, "cards": [3]}, using=ACTIVE),
    Call(f"POST {GAME}/players", "player", {"name": "Nina"}, using=ACTIVE),
    Call(f"PATCH {GAME}/players/<player_id>", "player", {"name": "Nina"}),
    Call(f"DELETE {GAME}/players/<player_id>", "player"),
    Call(f"POST {GAME}/players/<player_id>/leave", "player", using=ACTIVE),
    Call(f"GET {GAME}/changes", "viewer"),
    Call(f"POST {GAME}/changes/<int:version>/revert", "player"),
    Call("GET /results/new", "player"),
    Call("GET /games/new", "player"),
    Call("GET /games/<game_id>", "viewer"),
    Call("GET /games/<game_id>/changes", "viewer"),
    Call("GET /games/<game_id>/options", "player"),
    # Groups, players and phones
    Call("POST /api/v1/groups", None, {"name": "Club"}),
    Call("GET /api/v1/group", "viewer"),
    Call("PATCH /api/v1/group", "host", {"timezone": "Europe/Berlin"}),
    Call("DELETE /api/v1/group", "host", {"name": "hytta"}),
    Call("POST /api/v1/group/keys/<any(host, player, viewer):role>", "host"),
    Call("GET /api/v1/players", "viewer"),
    Call("POST /api/v1/players", "player", {"name": "Nina"}),
    Call(f"GET {PLAYER}", "viewer"),
    Call(f"PATCH {PLAYER}", "player", {"name": "Nina"}),
    Call(f"DELETE {PLAYER}", "host", using=IDLE),
    Call(f"POST {PLAYER}/merge", "host", lambda values: {"into": values["idle_player_id"]}),
    Call("GET /", None),
    Call("GET /join/<path:key>", None, status=401),
    Call("POST /join", None, status=401),
    Call("GET /host-link", "host"),
    Call("POST /language", None),
    Call("GET /more", None),
    Call("POST /forget", "viewer"),
    Call("POST /groups/<group_id>/switch", "viewer"),
    Call("GET /invite", "viewer"),
    Call("GET /games/<game_id>/invite", "viewer"),
    Call("GET /settings", "host"),
    Call("GET /api/v1/health", None),
    Call("GET /api/v1/openapi.json", None),
    Call("GET /api/v1/editions", None),
    Call("GET /api/v1/editions/<edition>/tables", None),
    # History
    Call("GET /api/v1/games/<game_id>/story", "viewer"),
    Call("GET /api/v1/leaderboard", "viewer"),
    Call("GET /api/v1/nights", "viewer"),
    Call("GET /api/v1/nights/<date>", "viewer"),
    Call("PATCH /api/v1/nights/<date>", "player", {"title": "Easter"}),
    Call("GET /api/v1/players/<player_id>/statistics", "viewer"),
    Call("GET /api/v1/records", "viewer"),
    Call("GET /api/v1/review", "viewer"),
    Call("GET /api/v1/seasons", "viewer"),
    Call("POST /api/v1/seasons", "player", SEASON),
    Call("GET /api/v1/seasons/<season_id>", "viewer"),
    Call("PATCH /api/v1/seasons/<season_id>", "player", {"name": "Early spring"}),
    Call("DELETE /api/v1/seasons/<season_id>", "player"),
    Call("GET /api/v1/tonight", "viewer"),
    Call("POST /api/v1/tonight/draw", "player", {"players": list("ABCDEFG")}),
    Call("GET /club-night", "player"),
    Call("GET /display", "viewer"),
    Call("GET /games/<game_id>/story", "viewer"),
    Call("GET /leaderboard", "viewer"),
    Call("GET /nights", "viewer"),
    Call("GET /nights/<night>", "viewer"),
    Call("GET /players", "viewer"),
    Call("GET /players/<player_id>", "viewer"),
    # The referee
    Call("GET /api/v1/rules", None),
    Call("GET /api/v1/rules/search", None, query={"q": "31 points and a 4 and a 6 left"}),
    Call("POST /api/v1/rules/play", None, {"top": 6, "card": "lama"}),
    Call("POST /api/v1/rules/score", None, {"cards": [3, 3, "lama"]}),
    Call("GET /api/v1/house-rulings", "viewer"),
    Call("POST /api/v1/house-rulings", "player", DECISION),
    Call("GET /api/v1/house-rulings/<house_ruling_id>", "viewer"),
    Call("PUT /api/v1/house-rulings/<house_ruling_id>", "player", DECISION),
    Call("DELETE /api/v1/house-rulings/<house_ruling_id>", "player"),
    Call("GET /rules", None),
    Call("GET /rules/house-rulings", "viewer"),
    Call("GET /rules/<ruling_id>", None),
    Call("GET /rules/check-hand", None),
    Call("GET /rules/check-play", None),
    Call("GET /rules/how-to-play", None),
    # Files
    Call("GET /api/v1/export", "player"),
    Call("GET /api/v1/games/<game_id>/bgstats", "viewer"),
    Call("GET /api/v1/imports", "host"),
    Call("POST /api/v1/imports", "host", b"Date,X,Y\n2025-02-01,30,1\n,12,2\n"),
    Call("DELETE /api/v1/imports/<import_id>", "host"),
    Call("GET /transfer", "player"),
    # Hosting, and what works offline
    Call("GET /api/v1/backups", "host"),
    Call("GET /api/docs", None),
    Call('GET /api/docs/<any("swagger-ui.css", "swagger-ui-bundle.js"):name>', None),
    Call("GET /manifest.webmanifest", None),
    Call("GET /offline", None),
    Call("GET /service-worker.js", None),
    Call("GET /static/files.json", None),
    Call("GET /static/<version>/<path:name>", None),
    Call("GET /pocket", None),
]
