"""The scripts' own tests, and whatever a script must repeat compared with the Python."""

import json
import random
import re
import shutil
import subprocess
from datetime import UTC, datetime, timedelta
from graphlib import TopologicalSorter
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest

from lama_scorer.scorebook.clock import night_of
from lama_scorer.scorebook.text import name_key
from lama_scorer.scoring import EDITIONS, HOUSE_RULES
from lama_scorer.web.assets import STATIC, all_tables
from tests.support.client import answered, hands

HERE = Path(__file__).parent
pytestmark = pytest.mark.skipif(not shutil.which("node"), reason="Node was not found.")


def node(*arguments, **options):
    done = subprocess.run(["node", *arguments], capture_output=True, encoding="utf-8", **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def on_the_phone(calls):
    """Each call is a script, one of its functions, and the arguments."""
    asked = json.dumps({"tables": all_tables(), "calls": calls})
    return json.loads(node(HERE / "answer.mjs", input=asked))


def test_the_scripts_pass_their_own_tests():
    node("--test", *sorted(HERE.glob("*.test.mjs")))


def test_imports_between_folders_run_one_way():
    folders = TopologicalSorter()
    for script in STATIC.glob("js/**/*.js"):
        imported = re.findall(r'(?:from |import\()"(\.[^"]+)"', script.read_text(encoding="utf-8"))
        paths = {(script.parent / path).resolve() for path in imported}
        assert all(path.exists() for path in paths), script
        folders.add(script.parent, *({path.parent for path in paths} - {script.parent}))
    assert next(folders.static_order()) == STATIC / "js"


def random_round(chance, edition, game):
    plain = [card for card in edition.cards if edition.copies(card) > 1]
    seated = [player for player in game["players"] if player["presence"] == "seated"]
    written = [{"cards": chance.sample(edition.cards, 2)}]
    written += [
        chance.choice([{"cards": chance.choices(plain, k=2)}, {"points": chance.randint(1, 15)}])
        for _ in seated[1:]
    ]
    chance.shuffle(written)
    for hand in written:
        hand["triples"] = chance.randint(0, 2) if edition.has_triples else 0
    if chance.random() < 0.7:
        out = chance.randrange(len(seated))
        held = [token.value for token in edition.tokens if token.value <= seated[out]["total"]]
        token = {"return_token": chance.choice([None, 0, *held])}
        written[out] = chance.choice([{"cards": []}, {"points": 0}]) | token
    return written


def random_changes(family, chance, edition):
    """For each change to a game: the game before, the phone's step, and the game after."""
    # Every house rule varies, so that a new one fails here until the scripts know it too.
    rules = {rule.name: chance.choice(rule.numbers or (False, True)) for rule in HOUSE_RULES}
    rules["finish_at"] = chance.choice((35, 45))
    game = family.start("ABCD", edition=edition.id, house_rules=rules)
    path = f"/games/{game['id']}"
    while game["status"] == "active":
        before, number = game, len(game["rounds"]) + 1
        other = chance.choice(game["rounds"]) if game["rounds"] else None
        players = [{"player_id": hand["player_id"]} for hand in other["hands"]] if other else []
        others = [player | {"points": chance.randint(1, 25)} for player in players]
        if other and chance.random() < 0.15:
            step = {"kind": "removal", "roundId": other["id"]}
            game = answered(family.player.delete(f"{path}/rounds/{other['number']}"))
        elif other and chance.random() < 0.2:
            body = {"hands": others[:2]}
            step = {"kind": "correction", "roundId": other["id"]} | body
            game = answered(family.player.patch(f"{path}/rounds/{other['number']}", body))
        elif other and chance.random() < 0.2:
            body = {"number": other["number"], "hands": others, "insert": True}
            step = {"kind": "round", "id": 1} | body
            game = answered(family.player.post(f"{path}/rounds", body), 201)
        elif number > 3 and chance.random() < 0.2:
            action, ending = chance.choice([("stop", "stopped"), ("abandon", "abandoned")])
            step = {"kind": "ending", "id": 1, "ending": ending}
            game = answered(family.player.post(f"{path}/{action}"))
        else:
            written = random_round(chance, edition, game)
            step = {"kind": "round", "id": 1, "number": number, "hands": hands(game, *written)}
            game = family.add_round(game, *written)
        yield before, step, game
        if game["status"] == "active" and not game["seat_changes"] and chance.random() < 0.3:
            leaver = chance.choice(game["players"])["id"]
            game = answered(family.player.post(f"{path}/players/{leaver}/leave"))
        elif game["status"] == "active" and len(game["players"]) == 4 and chance.random() < 0.2:
            game = answered(family.player.post(f"{path}/players", {"name": "E"}), 201)


def essence(game):
    scores = [
        [(h["points"], h["returned"], h["total"]) for h in r["hands"]] for r in game["rounds"]
    ]
    standings = [(player["total"], player["rank"]) for player in game["players"]]
    seating = [change["after_round"] for change in game["seat_changes"]]
    return scores, standings, seating, game["status"], game["winners"], game["next_starter"]


def test_the_phone_scores_cards_points_tokens_seats_and_changes_as_the_server_does(family):
    chance = random.Random(4)
    editions = [*EDITIONS.values()] * 6
    changes = [change for one in editions for change in random_changes(family, chance, one)]
    shown = on_the_phone([["game/replay.js", "withQueue", game, [s]] for game, s, _ in changes])
    for (_before, step, after), game in zip(changes, shown, strict=True):
        assert essence(game) == essence(after), step
        if after["status"] == "active" and "number" in step:
            assert game["players"] == after["players"]


def test_the_phone_puts_a_game_on_the_same_night_as_the_server():
    clocks_change = datetime(2026, 3, 28, 12, tzinfo=UTC)
    cases = [
        (clocks_change + timedelta(minutes=30 * step), zone)
        for step in range(60)
        for zone in ("Europe/Oslo", "America/Los_Angeles", "Asia/Kolkata")
    ]
    calls = [["game/nights.js", "nightOf", when.timestamp() * 1000, zone] for when, zone in cases]
    assert on_the_phone(calls) == [night_of(*case).isoformat() for case in cases]


def test_the_phone_reads_a_typed_time_in_the_groups_zone():
    cases = [
        (f"2026-03-{day}T{hour:02}:30", zone)
        for day in (28, 29)
        for hour in (0, 1, 3, 23)
        for zone in ("Europe/Oslo", "America/Los_Angeles", "Asia/Kolkata")
    ]
    read = on_the_phone([["game/nights.js", "instantOf", *case] for case in cases])
    meant = [datetime.fromisoformat(time).replace(tzinfo=ZoneInfo(zone)) for time, zone in cases]
    assert list(map(datetime.fromisoformat, read)) == meant


def test_the_phone_takes_the_same_names_for_one_player_as_the_server():
    names = [" Anna  Lise", "ÅSE", "A\u030ase", "Strauß", "\uff25va", "Ev\u200ba"]
    calls = [["game/names.js", "nameKey", name] for name in names]
    assert on_the_phone(calls) == [name_key(name) for name in names]


def test_an_evening_that_release_919d528_left_on_a_phone_opens_whole():
    """Chromium stored this while the release's server was stopped.

    A running game was finished with two undos and two corrections. A rematch followed, then a game
    with a new guest, and one round of that game's rematch.
    """
    stored = json.loads((HERE / "storage-919d528.json").read_text(encoding="utf-8"))
    ids = [name.removeprefix("waiting:") for name in stored if name.startswith("waiting:")]
    storing = [["phone-storage.js", "store", *item] for item in stored.items()]
    showing = [["game/sync/games.js", "gameAsShown", game_id] for game_id in ids]
    games = on_the_phone(storing + showing)[len(storing) :]
    assert [[[hand["points"] for hand in r["hands"]] for r in g["rounds"]] for g in games] == [
        [[9, 4], [3, 21], [0, 15]],
        [[21, 3], [21, 0]],
        [[21, 3, 3], [21, 4, 0]],
        [[1, 2, 3]],
    ]
    assert [game["status"] for game in games] == ["finished", "finished", "finished", "active"]
