"""What releases before 2.0 left waiting on a phone goes in, once, in each of their states."""

import pytest
from playwright.sync_api import expect

from tests.support.client import answered, hands, totals

from .offline import NOTHING_WAITS, games_of
from .table import button, path_of

STORE = """values => Object.entries(values).forEach(
    ([name, value]) => localStorage.setItem(`lama:1:${name}`, JSON.stringify(value)))"""
REFUSAL = {"detail": "No."}


def opened_with(phone, family, game, steps):
    page = phone("/api/v1/health")  # No script runs here, so none sees the storage before its time.
    seen = {"game": game, "group": family.id, "seenAt": 2**42}
    page.evaluate(STORE, {f"waiting:{game['id']}": steps, f"game:{game['id']}": seen})
    page.goto(path_of(game))
    return page


def second_round(game, **state):
    follows = game["rounds"][0]["id"]
    return {"key": "k2", "number": 2, "follows": follows, "hands": hands(game, "3", "4")} | state


def send_as_released(family, game, step):
    body = {name: step[name] for name in ("number", "follows", "hands")}
    answered(family.player.post(f"{path_of(game)}/rounds", body, {"Idempotency-Key": "k2"}), 201)


@pytest.mark.parametrize(
    ("state", "has_arrived", "expected"),
    [
        ({}, False, [9, 12]),
        ({"sent": True}, False, [9, 12]),
        ({"sent": True}, True, [9, 12]),
        ({"sent": True, "undone": True}, True, [6, 8]),
        ({"sent": True, "refusal": REFUSAL}, False, [9, 12]),
        ({"state": "sent"}, True, [9, 12]),
        ({"state": "refused", "refusal": REFUSAL}, False, [9, 12]),
        ({"state": "undone"}, False, [6, 8]),
        ({"state": "tracing"}, True, [6, 8]),
    ],
)
def test_a_round_counts_once_unless_it_was_undone(phone, family, state, has_arrived, expected):
    game = family.play([(1, 2)])
    step = second_round(game, **state)
    if has_arrived:
        send_as_released(family, game, step)
    following = {"key": "k3", "number": 3, "hands": hands(game, "5", "6")}
    if expected == [6, 8]:
        following |= {"number": 2, "follows": step["follows"]}
    opened_with(phone, family, game, [step, following]).wait_for_function(NOTHING_WAITS)
    assert totals(family.read(game)) == expected


def test_a_sent_round_that_another_phone_has_removed_stays_removed(phone, family):
    game = family.play([(1, 2)])
    step = second_round(game, state="sent")
    send_as_released(family, game, step)
    answered(family.player.delete(f"{path_of(game)}/rounds/2"))
    opened_with(phone, family, game, [step]).wait_for_function(NOTHING_WAITS)
    assert totals(family.read(game)) == [1, 2]


@pytest.mark.parametrize("state", ["removing", "stuck"])
def test_a_removal_a_correction_and_an_ending_go_in(phone, family, state):
    game = family.play([("1", "2"), ("3", "4")])
    first, second = (scored["id"] for scored in game["rounds"])
    version = {"version": game["version"], "state": "waiting"}
    steps = [
        second_round(game, state=state, roundId=second),
        {"key": "c", "corrects": first, "number": 1, "hands": hands(game, "6", "2")} | version,
        {"key": "e", "ending": "stopped"} | version,
    ]
    answered(family.player.patch(f"{path_of(game)}/rounds/1", {"hands": hands(game, 0, 5)[1:]}))
    page = opened_with(phone, family, game, steps)
    page.wait_for_function(NOTHING_WAITS)
    assert (totals(family.read(game)), family.read(game)["ending"]) == ([6, 5], "stopped")


@pytest.mark.parametrize("state", [{"state": "overtaken"}, {"onlyTapped": True}])
def test_overtaken_taps_are_still_asked_about(phone, family, state):
    game = family.play([(1, 2), (5, 5)])
    refusal = REFUSAL | {"rival": game["rounds"][1]["id"]}
    page = opened_with(phone, family, game, [second_round(game, refusal=refusal, **state)])
    expect(page.get_by_role("alert")).to_contain_text("Two versions of round 2")
    button(page, "Use this phone’s cards").click()
    page.wait_for_function(NOTHING_WAITS)
    assert totals(family.read(game)) == [4, 6]


@pytest.mark.parametrize(
    ("state", "arrived"),
    [
        ("waiting", [(1, 2)]),
        ("waiting", [(1, 2), (3, 4), (5, 6)]),
        ("waiting", [(1, 2), (5, 6)]),
        ("alike", []),
    ],
)
def test_an_offline_game_counts_once_without_what_was_undone(phone, family, state, arrived):
    known = answered(family.player.post("/players", {"name": "Bjørn"}), 201)["id"]
    seat = {"presence": "seated", "starting_points": 0, "total": 0}
    players = [
        seat | {"id": "a1" * 16, "name": "A"},
        seat | {"id": "b2" * 16, "name": "B", "lastingId": known},
    ]
    details = {"edition": "classic", "started_at": "2026-03-06T19:00:00Z"}
    details["house_rules"] = {"finish_at": 40, "pink_adds_to_lamas": False}
    game = details | {"id": "0" * 20 + "1", "version": 0, "status": "active", "ending": None}
    game |= {"players": players, "rounds": [], "seat_changes": [], "winners": []}
    steps = [
        {"key": "s", "state": state, "game": game, "group": family.id, "differsFrom": []},
        {"key": "r1", "state": "waiting", "number": 1, "follows": 0, "hands": hands(game, 1, 2)},
        {"key": "r2", "state": "waiting", "number": 2, "hands": hands(game, 3, 4)},
        {"key": "e", "state": "waiting", "ending": "stopped", "version": 0},
    ]
    if arrived:
        sent = {"players": [{"name": "A"}, {"name": "B", "id": known}]}
        sent["rounds"] = [{"hands": [{"points": a}, {"points": b}]} for a, b in arrived]
        sent["ending"] = "stopped" if len(arrived) > 1 else None
        answered(family.player.put(f"/kept-games/{game['id']}", details | sent), 201)
    page = phone()
    page.evaluate(STORE, {f"waiting:{game['id']}": steps})
    page.reload()
    expect(page.get_by_text("1 game has been saved.")).to_be_visible()
    (saved,) = games_of(family)
    assert [(p["name"], p["total"]) for p in saved["players"]] == [("A", 4), ("Bjørn", 6)]
    assert (saved["ending"], saved["night"]) == ("stopped", "2026-03-06")
