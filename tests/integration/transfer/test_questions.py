"""What a sheet does not prove is asked about, and nothing is stored meanwhile."""

import io
import json

import pytest

from tests.support.client import answered, refused
from tests.support.transfer import all_games, player_names, questions, results, send

BEERS = "Date,A,B,Beers\n6.3.2026,41,15,2\n13.3.2026,12,44,3\n"


@pytest.fixture(autouse=True)
def known_players(family):
    for name in "AB":
        answered(family.host.post("/players", {"name": name}), 201)


def test_a_clean_sheet_of_known_players_needs_no_answer(family):
    report = answered(send(family, "Date,A,B\n6.3.2026,20,2\n,21,3"))
    assert (results(report), report["questions"]) == ([{"A": 41, "B": 5}], [])


@pytest.mark.parametrize(
    ("sheet", "option", "answer", "totals"),
    [
        ("6.3.26 / A,Jo / 41,5", "players", '{"Jo": "B"}', {"A": 41, "B": 5}),
        ("A,B / 41,5", "date", "2026-03-06", {"A": 41, "B": 5}),
        ("Date,A,B / 6. mars,41,5", "date", "2026-01-01", {"A": 41, "B": 5}),
        ("Date,A,B / 03/06/2026,41,5", "date_order", "month_first", {"A": 41, "B": 5}),
        ("6.3.26 / A,B / 20,2 / 11,3", "unproved", "add", {"A": 31, "B": 5}),
        ("6.3.26 / A,B / 20,2 / 21,3 / 1,1", "unproved", "add", {"A": 41, "B": 5}),
        ("6.3.26 / A,B / 20,5+5 / 21,3", "plus", "sum", {"A": 41, "B": 13}),
        ("6.3.26 / A,B / 20,2 / 21,3 / 41,5", "numbers", "points", {"A": 41, "B": 5}),
    ],
)
def test_a_question_holds_the_import_until_its_option_answers_it(
    family, sheet, option, answer, totals
):
    sheet = sheet.replace(" / ", "\n")
    asked = questions(family, sheet)
    assert [question["option"] for question in asked] == [option]
    preview = answered(send(family, sheet, dry_run="true"))
    assert (preview["questions"], preview["imported"], all_games(family)) == (asked, 1, [])
    report = answered(send(family, sheet, **{option: answer}))
    assert (results(report), report["games"][0]["night"]) == ([totals], "2026-03-06")


@pytest.mark.parametrize(
    "answer", [{"accept": "true"}, {"roles": '{"D1": "ignore"}'}, {"players": '{"Beers": ""}'}]
)
def test_that_a_heading_is_no_player_is_remembered_until_the_import_is_undone(family, answer):
    report = answered(send(family, BEERS, **answer))
    assert player_names(family) == ["A", "B"]
    later = "Date,A,B,beers\n20.3.2026,40,15,22"
    preview = answered(send(family, later, dry_run="true"))
    assert (results(preview), preview["questions"]) == ([{"A": 40, "B": 15}], [])
    assert [one["answer"] for one in preview["answered"]] == [""]
    answered(family.host.delete(f"/imports/{report['id']}"))
    assert questions(family, later)[0]["name"] == "beers"


def test_a_remembered_heading_can_become_a_player_after_all(family):
    answered(send(family, BEERS, accept="true"))
    answer = json.dumps({"players:Beers": "Beers"})
    report = answered(send(family, "Date,A,B,Beers\n20.3.2026,40,15,22", answers=answer))
    assert results(report) == [{"A": 40, "B": 15, "Beers": 22}]


@pytest.mark.parametrize(
    ("other", "numbers"), [("Total", (51, 45)), ("Points", (0, 3)), ("Age", (44, 9))]
)
def test_which_column_holds_the_scores_is_asked_once(family, other, numbers):
    sheet = "Date,Name,{},Minus\n6.3.26,A,{},41\n6.3.26,B,{},5".format(other, *numbers)
    asked = questions(family, sheet)[0]
    answer = {choice["label"]: choice["value"] for choice in asked["choices"]}["Minus"]
    report = answered(send(family, sheet, answers=json.dumps({asked["id"]: answer})))
    assert results(report) == [{"A": 41, "B": 5}]
    later = sheet.replace("6.3.", "7.3.").replace(",41", ",42")
    assert results(answered(send(family, later))) == [{"A": 42, "B": 5}]


def test_a_season_total_is_no_check_of_a_remembered_column_but_a_running_total_is(family):
    def sheet(day, *totals):
        hands = ("1,A,21", "1,B,2", "2,A,20", "2,B,3")
        lines = (f"{day}.3.26,{hand},{total}" for hand, total in zip(hands, totals, strict=True))
        return "\n".join(["Date,Round,Name,Minus,Total", *lines])

    answer = json.dumps({"roles:A1:E5": "D1"})
    for report in (
        answered(send(family, sheet(6, 33, 14, 53, 17), answers=answer)),
        answered(send(family, sheet(7, 74, 19, 94, 22))),
    ):
        assert results(report) == [{"A": 41, "B": 5}]
    (slip,) = answered(send(family, sheet(8, 21, 2, 41, 6)))["skipped"]
    assert slip["where"] == "E5"


def test_the_column_of_scores_can_be_named_or_its_table_left_out(family):
    sheet = "Date,Name,Minus,Total\n6.3.26,A,41,51\n6.3.26,B,5,45"
    none, other = (json.dumps({"roles:A1:D3": answer}) for answer in ("none", "B1"))
    assert answered(send(family, sheet, answers=none))["imported"] == 0
    assert refused(send(family, sheet, answers=other), 422) == "impossible_answer"
    assert results(answered(send(family, sheet, roles='{"Total": "points"}'))) == [
        {"A": 51, "B": 45}
    ]


def test_a_decorated_name_is_proposed_to_be_the_player_behind_it(family):
    assert results(answered(send(family, "6.3.26\nA (9),B 🏆\n41,5", accept=1))) == [
        {"A": 41, "B": 5}
    ]


def test_a_former_name_beside_its_player_is_asked_about(family):
    answered(send(family, "6.3.26\nMum,B\n41,5", players='{"Mum": "A"}'))
    assert [one["name"] for one in questions(family, "7.3.26\nMum,A\n42,7")] == ["Mum"]


@pytest.mark.parametrize("answer", ["soon", "0001-01-01"])
def test_an_impossible_answer_is_refused(family, answer):
    sheet = "A,B\n20,2\n11,3"
    for question in questions(family, sheet):
        assert refused(
            send(family, sheet, answers=json.dumps({question["id"]: answer}), accept=1), 422
        )
    assert all_games(family) == []


def test_open_questions_are_the_last_line_of_an_import_that_shows_its_progress(family):
    last = json.loads(send(family, BEERS, progress="true").text.splitlines()[-1])
    assert [question["name"] for question in last["problem"]["questions"]] == ["Beers"]


def test_options_too_long_for_an_address_go_in_a_form(family):
    names = [f"Somebody with a rather long name {number:x}x" for number in range(200)]
    form = {"players": json.dumps(dict.fromkeys(names, "A")), "listed": "1", "unproved": "add"}
    sheet = "6.3.2026\n" + "".join(f"{name};B\n41;{n % 30}\n" for n, name in enumerate(names))
    file = {"file": (io.BytesIO(sheet.encode()), "sheet.csv")}
    report = answered(family.host.post("/imports", data=form | file))
    assert (report["imported"], results(report)) == (200, [{"A": 41, "B": 0}])
    file = {"file": (io.BytesIO(b""), "sheet.csv"), "players": "Mum"}
    assert refused(family.host.post("/imports", data=file), 422) == "invalid_fields"
