"""A sheet that is imported again: as it was, grown, or put right."""

import json

import pytest

from lama_scorer.storage.database import db, write_transaction
from lama_scorer.storage.models import GameRow
from tests.support.client import answered, hands
from tests.support.transfer import (
    all_games,
    exported,
    imported,
    previewed,
    questions,
    results,
    send,
)

pytestmark = pytest.mark.postgres_too

FIRST = "Date,Round,A,B,C\n6.3.2026,1,20,2,7\n,2,9,5,6\n,3,14,8,1\n"
SECOND = "6.3.2026,1,3,25,11\n,2,4,19,2\n"
SHEET = FIRST + SECOND
CORRECTED = SHEET.replace("9,5,6", "9,15,6")
UNDATED = "A,B\n20,2\n21,3\n"
RELEASED_KEY = "content:8cda1f3fec9b0ad251a89e54a1615ff4.1"  # of that sheet


def history(household):
    return results({"games": all_games(household)})


def ids(household):
    return sorted(game["id"] for game in all_games(household))


def undo(household, report):
    return answered(household.host.delete(f"/imports/{report['id']}"))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("9,5,6", "9,15,6"),
        ("9,5,6", "9,6,5"),
        (",3,14,8,1\n", ",3,4,8,1\n,4,9,9,9\n"),
        ("C\n6.3.2026", "C\n5.3.2026"),
        ("A,B,C", "A,B,Cato"),
        ("A,B,C", "B,A,C"),
    ],
    ids=["a cell", "two cells", "one more round", "the date", "a name", "two names"],
)
def test_a_corrected_game_is_asked_about_and_then_corrected_in_place(family, old, new):
    imported(family, SHEET)
    before, sheet, cato = ids(family), SHEET.replace(old, new), json.dumps({"Cato": "Cato"})
    question = questions(family, sheet, players=cato)[0]
    assert (question["option"], question["before"]["id"]) == ("corrected", before[0])
    assert answered(send(family, sheet, players=cato, corrected="keep"))["imported"] == 0
    report = answered(send(family, sheet, players=cato, corrected="replace"))
    assert report["imported"] == report["replaced"] > 0
    assert ids(family) == before
    assert results({"games": [question["after"]]})[0] in history(family)
    assert answered(send(family, sheet))["duplicates"] == 2


def test_a_sheet_is_not_doubled_after_a_column_was_put_right(family):
    sheet = "Date,A,B,Beers\n6.3.2026,41,15,2\n13.3.2026,12,44,3\n"
    imported(family, sheet, roles=json.dumps({"Beers": "player"}))
    imported(family, sheet, roles=json.dumps({"Beers": "ignore"}))
    assert history(family) == [{"A": 41, "B": 15}, {"A": 12, "B": 44}]


def test_each_game_of_a_file_has_its_own_answer(family):
    imported(family, SHEET)
    sheet = CORRECTED.replace("4,19,2", "4,19,3")
    first, second = (question["id"] for question in questions(family, sheet))
    answered(send(family, sheet, answers=json.dumps({first: "add", second: "replace"})))
    assert sorted(totals["C"] for totals in history(family)) == [14, 14, 14]


def test_another_game_of_the_same_night_raises_no_question(family):
    imported(family, FIRST)
    assert answered(send(family, "Date,Round,A,B,C\n" + SECOND))["imported"] == 1


def test_a_game_is_the_same_only_on_the_same_night_however_the_date_came(family):
    imported(family, UNDATED, date="2025-05-17")
    for sheet in (f"Lama 17.5.2025\n{UNDATED}", "Date,B,A\n17.5.25,2,20\n,3,21"):
        assert answered(send(family, sheet))["duplicates"] == 1
    assert answered(send(family, f"Lama 24.5.2025\n{UNDATED}"))["imported"] == 1
    assert answered(send(family, UNDATED, date="2025-05-31"))["imported"] == 1


def test_equal_games_of_many_nights_survive_an_export(family, neighbours):
    for day in range(1, 4):
        imported(family, "A,B\n41,5\n41,5", date=f"2025-05-0{day}")
    assert imported(neighbours, exported(family))["imported"] == 6


def test_a_game_is_here_as_often_as_it_stands_in_the_sheet(family):
    line = "6.3.2026,41,5\n"
    imported(family, "Date,A,B\n" + 2 * line)
    report = answered(send(family, "Date,A,B\n" + 3 * line))
    assert (report["imported"], report["duplicates"]) == (1, 2)


def test_an_undated_sheet_is_proposed_the_night_on_which_it_came_before(family):
    imported(family, UNDATED, date="2025-05-17")
    assert [one["proposal"] for one in questions(family, UNDATED)] == ["2025-05-17"]


def test_a_game_that_a_release_imported_is_recognised_even_if_corrected_since(app, family):
    game = imported(family, UNDATED, date="2025-05-17")["games"][0]
    with app.app_context(), write_transaction(family.id):
        row = db.session.get(GameRow, game["id"])
        row.source_key = RELEASED_KEY
    answered(family.player.put(f"/games/{game['id']}/rounds/1", {"hands": hands(game, 19, 9)}))
    assert imported(family, UNDATED)["duplicates"] == 1


@pytest.mark.parametrize(
    "sheet", [f"20250214\n{UNDATED}", "Game,A,B\nGame 1 - 14.02.2025,20,2\n,21,3"]
)
def test_a_game_that_a_release_put_on_the_day_of_its_import_gets_its_date(app, family, sheet):
    game = imported(family, UNDATED)["games"][0]
    with app.app_context(), write_transaction(family.id):
        db.session.get(GameRow, game["id"]).source_key = RELEASED_KEY
    assert questions(family, sheet)[0]["proposal"] == "replace"
    imported(family, sheet)
    assert [(one["id"], one["night"]) for one in all_games(family)] == [(game["id"], "2025-02-14")]


def test_a_result_that_was_also_scored_here_is_asked_about_and_loses_no_round(family):
    game = family.play([(20, 2), (21, 3)], started_at="2026-03-06T19:00")
    sheet = "Date,A,B\n6.3.2026,41,5"
    (question,) = questions(family, sheet)
    assert [choice["value"] for choice in question["choices"]] == ["keep", "add"]
    assert answered(send(family, sheet, corrected="replace"))["duplicates"] == 1
    assert family.read(game)["rounds"] == game["rounds"]
    assert answered(send(family, sheet))["duplicates"] == 1


def test_undoing_takes_a_correction_back_and_it_can_be_made_again(family):
    first = imported(family, SHEET)
    before = history(family)
    for _time in range(2):
        report = imported(family, CORRECTED)
        assert history(family) == [before[0] | {"B": 25}, before[1]]
        assert undo(family, report)["removed_games"] == 1
        assert history(family) == before
    assert undo(family, first)["removed_games"] == 2


def test_a_game_put_right_both_here_and_in_the_sheet_is_a_duplicate(family):
    game = imported(family, SHEET)["games"][0]
    answered(family.player.put(f"/games/{game['id']}/rounds/2", {"hands": hands(game, 9, 15, 6)}))
    report = previewed(family, CORRECTED)
    assert (report["duplicates"], report["corrections"]) == (2, [])


def test_duplicates_that_are_deleted_say_where_they_are(family):
    ids = [game["id"] for game in imported(family, SHEET)["games"]]
    for game_id in ids:
        answered(family.host.delete(f"/games/{game_id}"))
    report = previewed(family, SHEET)
    assert (report["duplicates"], report["deleted"], report["deleted_ids"]) == (2, 2, ids)
    assert "among the deleted games in Group settings" in report["warnings"][0]["reason"]
