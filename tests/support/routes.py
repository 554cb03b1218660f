"""The app's routes, and a group furnished so that every one of them has something to show."""

import re

from .client import answered, hands, player_id

NIGHT = "2026-03-06"
_VARIABLE = re.compile(r"<(?:\w+(?:\(.*?\))?:)?(\w+)>")


def routes_of(app):
    """Returns the views by "METHOD /rule"."""
    return {
        f"{method} {rule.rule}": app.view_functions[rule.endpoint]
        for rule in app.url_map.iter_rules()
        for method in rule.methods - {"HEAD", "OPTIONS"}
    }


def url_of(rule, values):
    if rule.startswith("/api/docs/"):
        values = {"name": "swagger-ui.css"}
    return _VARIABLE.sub(lambda variable: str(values[variable[1]]), rule)


def furnish(family, names=("Kari", "Ola", "Per"), text="Hytta", edition="classic"):
    """Fills every kind of text field, and returns a value for each variable of the routes."""
    details = {"started_at": f"{NIGHT}T19:00:00+01:00", "location": text, "edition": edition}
    rest = [str(1 + seat % 6) for seat in range(len(names) - 2)]
    rounds = [("4 6 lama", "", *rest), ("3 3 5", "lama", *rest), ("2 lama", "1", *rest)]
    game = family.play(rounds, names, **details)
    path = f"/games/{game['id']}"
    answered(family.player.put(f"{path}/rounds/2", {"hands": hands(game, "3 5", "6", *rest)}))
    answered(family.player.patch(path, {"location": f"{text}!"}))
    answered(family.host.delete(f"/games/{family.start(names, **details)['id']}"))
    active = family.play(rounds[:1], names, **details)
    answered(family.player.patch(f"/nights/{NIGHT}", {"title": text, "place": text, "note": text}))
    answered(family.host.patch("/group", {"name": text}))
    answered(family.host.post("/imports?accept=true", data=b"Date,X,Y\n2025-01-01,31,1\n,9,2\n"))
    return {
        "game_id": game["id"],
        "active_game_id": active["id"],
        "player_id": player_id(game, names[0]),
        "import_id": answered(family.host.get("/imports"))["items"][0]["id"],
        "group_id": family.id,
        "date": NIGHT,
        "night": NIGHT,
        "number": 1,
        "version": 2,
        "edition": "party",
        "ruling_id": "count-once",
        "role": "viewer",
        "key": "not-a-key",
        "name": "all.css",
    }
