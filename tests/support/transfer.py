"""Importing and exporting through the API, and files to try it with."""

import io
import json
from pathlib import Path

from openpyxl import Workbook

from .client import answered, player_id, refused, winners

SAMPLES = Path(__file__).parents[1] / "data" / "imports"


def send(household, file, headers=None, **options):
    data = json.dumps(file) if isinstance(file, dict) else file
    return household.host.post("/imports", data=data, query_string=options, headers=headers)


def imported(household, file, **options):
    """With our proposals for whatever the file leaves open."""
    return answered(send(household, file, **{"accept": "true", **options}))


def previewed(household, file, **options):
    return imported(household, file, dry_run="true", **options)


def questions(household, file, **options):
    """Those that keep the file from being imported."""
    response = send(household, file, **options)
    assert refused(response, 409) == "open_questions"
    return response.json["questions"]


def exported(household, file_format="json", **options):
    response = household.player.get("/export", query_string={"format": file_format, **options})
    assert response.status_code == 200, response.text
    return response.data


def results(report):
    return [{p["name"]: p["total"] for p in game["players"]} for game in report["games"]]


def outline(game):
    return {
        "totals": results({"games": [game]})[0],
        "winners": winners(game),
        "night": game["night"],
    }


def all_games(household, **query):
    games, query = [], {"limit": 100, **query}
    while True:
        page = answered(household.host.get("/games", query_string=query))
        games += page["items"]
        if not page["next"]:
            return games[::-1]
        query["cursor"] = page["next"]


def player_names(household):
    return [player["name"] for player in json.loads(exported(household))["players"]]


def workbook(**sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def long_sheet(games):
    rows = (f"2026-03-06,{n},1,{n % 20 + 1},21\n,,2,{n % 7},21\n" for n in range(games))
    return "Date,Game,Round,A,B\n" + "".join(rows)


def play_everything(household):
    """A history with one of each thing that a group can hold."""
    player, host = household.player, household.host
    details = {"started_at": "2026-03-06T19:00:00", "location": "=Hytta"}
    game = household.play([("3 3 lama", "", 7)], ["Sølvi", "=1+1", "Jürgen"], **details)
    path = f"/games/{game['id']}"
    game = answered(player.post(f"{path}/players", {"name": "007", "starting_points": 5}), 201)
    game = household.add_round(game, {"cards": [], "return_token": 1}, 20, "5", "6")
    game = answered(player.post(f"{path}/players/{player_id(game, 'Jürgen')}/leave"))
    game = household.add_round(game, 1, 2, 3)
    game = answered(player.delete(f"{path}/rounds/3"))
    household.add_round(game, 4, 25, "")
    answered(player.post(f"{path}/rematch"), 201)
    party = {"edition": "party", "house_rules": {"finish_at": 30, "pink_adds_to_lamas": True}}
    household.play([("pink lama", "1")], ["'Åse", "Sølvi"], **party, **details)
    dice = [(12, 3), ({"cards": ["5", "5"], "triples": 2}, 0)]
    stopped = household.play(dice, ["'Åse", 'B; "C", D'], edition="dice", **details)
    answered(player.post(f"/games/{stopped['id']}/stop"))
    abandoned, deleted = (household.play([(1, 2)], ["Sølvi", "007"], **details) for _ in "ab")
    answered(player.post(f"/games/{abandoned['id']}/abandon"))
    answered(host.delete(f"/games/{deleted['id']}"))
    imported(household, (SAMPLES / "bgstats.json").read_bytes())
    answered(host.post("/players", {"name": "Guest", "guest": True}), 201)
    answered(host.patch(f"/players/{player_id(game, '007')}", {"archived": True}))
    answered(host.patch("/nights/2026-03-06", {"title": "Påske", "note": "Two\nlines"}))
