from ..client import answered
from . import Call

GAME = "/api/v1/games/<game_id>"
ACTIVE = {"game_id": "active_game_id"}


def furnish(family, _values):
    deleted = answered(family.host.get("/games?deleted=true"))["items"][0]
    seated = answered(family.viewer.get("/games?status=active"))["items"][0]["players"]
    return {
        "chosen": "0" * 21,
        "deleted_game_id": deleted["id"],
        "seated": [player["id"] for player in seated],
    }


def hands(values):
    return {"hands": [{"player_id": seated, "cards": [2, "lama"]} for seated in values["seated"]]}


CALLS = [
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
]
