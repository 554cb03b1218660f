from ..client import answered
from . import Call

DECISION = {"question": "Can we play in teams?", "decision": "Only on holidays."}


def furnish(family, _values):
    return {"house_ruling_id": answered(family.player.post("/house-rulings", DECISION), 201)["id"]}


CALLS = [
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
]
