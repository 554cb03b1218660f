"""A game that comes by file counts once and loses nothing, also if it comes by another road too."""

import copy
import json

import pytest

from tests.support.client import Household, answered, hands
from tests.support.transfer import all_games, exported, imported, questions, results, send

pytestmark = pytest.mark.postgres_too

OTHER_ID, START = "a" * 21, "2026-03-06T19:00:00+01:00"


def file_of(household):
    return json.loads(exported(household))


def with_round(file, round_id, *points):
    """The file, after a phone has played on without a connection."""
    file = copy.deepcopy(file)
    game = file["games"][0]
    played = zip(game["seats"], points, strict=True)
    entered = [{"player_id": seat["player_id"], "points": one} for seat, one in played]
    game["events"].append({"id": round_id, "type": "round", "hands": entered})
    return file


def totals(household):
    return [list(one.values()) for one in results({"games": all_games(household)})]


def undo(household, report):
    return answered(household.host.delete(f"/imports/{report['id']}"))


def deliver_round(household, game, round_id, *points):
    body = {"id": round_id, "number": 2, "hands": hands(game, *points)}
    return household.player.post(f"/games/{game['id']}/rounds", body)


def test_a_file_adds_its_rounds_and_its_ending_to_the_game_that_is_here(family):
    game = family.play([(1, 2)])
    file = with_round(file_of(family), 2**30, 3, 4)
    file["games"][0] |= {"ending": "stopped", "ending_id": 2**30 + 1}
    report = answered(send(family, file))
    assert (report["imported"], report["replaced"], report["duplicates"]) == (1, 1, 0)
    assert (family.read(game)["ending"], totals(family)) == ("stopped", [[4, 6]])
    assert answered(send(family, file))["id"] is None


def test_a_file_from_a_released_phone_adds_its_rounds(family):
    family.play([(1, 2)])
    file = with_round(file_of(family), 3, 3, 4)
    file["games"][0]["changes"], file["games"][0]["events"][0]["id"] = [], 2
    answered(send(family, file))
    assert totals(family) == [[4, 6]]


@pytest.mark.parametrize("file_format", ["json", "csv"])
def test_a_stale_export_takes_no_correction_or_undo_back(family, file_format):
    game = family.play([(1, 2), (3, 4)])
    file = exported(family, file_format)
    answered(family.player.put(f"/games/{game['id']}/rounds/1", {"hands": hands(game, 5, 2)}))
    answered(family.player.delete(f"/games/{game['id']}/rounds/2"))
    assert answered(send(family, file))["duplicates"] == 1
    assert totals(family) == [[5, 2]]


@pytest.mark.parametrize(("answer", "expected"), [("keep", 6), ("replace", 4), ("add", 9)])
def test_a_real_conflict_is_asked_about_with_both_games(family, answer, expected):
    game = family.play([(1, 2)])
    file = with_round(file_of(family), 2**30, 3, 4)
    family.add_round(game, 5, 6)
    (question,) = questions(family, file)
    shown = results({"games": [question["before"], question["after"]]})
    assert shown == [{"A": 6, "B": 8}, {"A": 4, "B": 6}]
    answered(send(family, file, corrected=answer))
    assert [one[0] for one in totals(family)] == [expected]


def test_a_twin_from_another_phone_is_asked_about_and_counted_once(family):
    game = family.play([(1, 2)], ["A", "Jon"], started_at=START)
    file = with_round(file_of(family), 2**30, 3, 4)
    file = json.loads(
        json.dumps(file).replace(game["players"][1]["id"], "john").replace("Jon", "John")
    )
    file["games"][0] |= {"id": OTHER_ID, "changes": []}
    file["games"][0]["events"][0]["id"] = 2**29
    assert [question["before"]["id"] for question in questions(family, file)] == [game["id"]]
    report = answered(send(family, file, corrected="keep"))
    assert [player["name"] for player in report["players"]] == ["A"]
    assert results({"games": all_games(family)}) == [{"A": 4, "Jon": 6}]
    assert answered(family.player.get(f"/games/{OTHER_ID}"))["id"] == game["id"]
    assert len(answered(family.player.get("/players"))["items"]) == 2


@pytest.mark.parametrize("file_format", ["json", "csv", "bgsplay"])
def test_an_export_that_went_elsewhere_and_back_does_not_double(family, neighbours, file_format):
    family.play([(22, 1), (22, 1)], started_at=START)
    answered(send(neighbours, exported(family, file_format)))
    for back in ("json", "csv", "bgsplay"):
        assert answered(send(family, exported(neighbours, back)))["duplicates"] == 1
    assert totals(family) == [[44, 2]]


@pytest.mark.parametrize("file_format", ["json", "csv"])
def test_games_rounds_and_rematches_keep_their_ids_on_a_new_server(app, family, file_format):
    game = family.play([(22, 1), (22, 1)])
    answered(family.player.post(f"/games/{game['id']}/rematch"), 201)

    def ids(household):
        games = all_games(household)
        return [(g["id"], g["rematch_id"], [r["id"] for r in g["rounds"]]) for g in games]

    before, file = ids(family), exported(family, file_format)
    assert family.host.delete("/group", {"name": "Family"}).status_code == 204
    moved = Household(app, "Moved")
    answered(send(moved, file))
    assert ids(moved) == before


def test_seat_order_and_the_other_ids_of_a_round_move_along(family, neighbours):
    game = family.play([(1, 2)])
    path, order = f"/games/{game['id']}", [player["id"] for player in game["players"]][::-1]
    answered(family.player.put(f"{path}/seats", {"player_ids": order}))
    again = {"id": 2**30, "number": 1, "follows": 0, "hands": hands(game, 1, 2)}
    answered(family.player.post(f"{path}/rounds", again))
    (moved,) = answered(send(neighbours, exported(family)))["games"]
    assert [player["name"] for player in moved["players"]] == ["B", "A"]
    assert moved["aliases"]["events"] == {str(2**30): moved["rounds"][0]["id"]}


def test_a_rematch_in_a_file_is_linked_to_a_game_that_is_not_in_it(family):
    game = family.play([(22, 1), (22, 1)])
    file = file_of(family)
    file["games"][0] |= {"id": OTHER_ID, "rematch_of": game["id"], "events": [], "changes": []}
    report = answered(send(family, file))
    assert family.read(game)["rematch_id"] == OTHER_ID
    undo(family, report)
    assert family.read(game)["rematch_id"] is None


def test_undoing_spares_a_game_that_its_phone_has_since_delivered(family):
    game = family.play([(1, 2)], started_at=START)
    file = file_of(family)
    later = "2026-03-13T19:00:00+01:00"
    file["games"][0] |= {"id": OTHER_ID, "changes": [], "started_at": later, "played_at": later}
    report = imported(family, file)
    answered(family.player.post("/games", {"id": OTHER_ID, "players": ["A", "B"]}))
    assert list(undo(family, report).values())[:2] == [0, 1]
    assert [one["id"] for one in all_games(family)] == [game["id"], OTHER_ID]


@pytest.mark.parametrize("is_delivered_first", [True, False])
def test_undoing_never_loses_a_round_that_the_phone_also_sends(family, is_delivered_first):
    game = family.play([(1, 2)])
    report = imported(family, with_round(file_of(family), 2**30, 3, 4))
    if is_delivered_first:
        answered(deliver_round(family, game, 2**30, 3, 4))
    undo(family, report)
    if not is_delivered_first:
        assert totals(family) == [[1, 2]]
        answered(deliver_round(family, game, 2**30, 3, 4), 201)
    assert totals(family) == [[4, 6]]
