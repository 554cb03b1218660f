"""Score sheets as people type them. In these sheets a slash between spaces ends a line."""

from datetime import date

import pytest

from lama_scorer.scorebook.clock import tonight
from tests.support.client import answered, refused
from tests.support.transfer import all_games, imported, previewed, results, send, workbook

ONE, OTHER = {"A": 41, "B": 5}, {"A": 2, "B": 42}

READABLE = {
    "only names": ("A,B / 20,2 / 21,3", [ONE]),
    "pasted with spaces": ("Round A B / 1 20 2 / 2 21 3", [ONE]),
    "aligned with spaces": ("A     B / 4 6 L   2 / 21    3", [ONE]),
    "markdown": ("| A | B | / |---|---| / | 20 | 2 | / | 21 | 3 |", [ONE]),
    "an unnamed round column": (",A,B / R1,20,2 / Round 2,21,3 / Total:,41,5", [ONE]),
    "cards": ("A;B / 4,6,lama;2 2 / 56L;1+2", [ONE]),
    "a sum that cannot be cards": ("A,B / 12+8,2 / 21,3", [ONE]),
    "10 is a lama": ("A,B / 10+6+4,2 / 10 10 5 6,3", [ONE]),
    "the Sum line picks cards": ("Round,A,B / 1,20,0 / 2,21,5+5 / Sum,41,5", [ONE]),
    "the Sum line picks the sum": ("Round,A,B / 1,10+10,2 / 2,21,3 / Sum,41,5", [ONE]),
    "the Sum line picks each": ("Round,A,B / 1,5+5,2 / 2,5+5,2 / 3,26,1 / Sum,41,5", [ONE]),
    "a Sum line that is pushed aside": ("A,B / 20,2 / 21,3 / Sum,41,5", [ONE]),
    "subtotals": ("Round,A,B / 1,20,2 / Sum,20,2 / 2,21,3 / Sum,41,5", [ONE]),
    "a chosen token": ("A,B / 20,6 / 1,10 / 20,-1", [{"A": 41, "B": 15}]),
    "going out in words": ("A,B / 20,15 / 21,raus", [ONE]),
    "unused lines": ("Round,A,B / 1,20,2 / 2,21,3 / 3,, / 4,, / Sum,41,5", [ONE]),
    "notes beside": ("Round,A,B,Notes / 1,20,2,close / 2,21,3 / Winner,,x", [ONE]),
    "the round column last": ("A,B,Round / 20,2,1 / 21,3,2 / 41,5,Sum", [ONE]),
    "a subheading": ("Round,A,B / ,points,points / -,-,- / 1,20,2 / 2,21,3", [ONE]),
    "newest round first": ("Round,A,B / 2,21,3 / 1,20,2", [ONE]),
    "a player called L": ("A,L / 20,2 / 21,3", [{"A": 41, "L": 5}]),
    "rounds start again": ("Round,A,B / 1,20,2 / 2,21,3 / 1,1,21 / 2,1,21", [ONE, OTHER]),
    "the game changes": ("Spill,A,B / 1,20,2 / ,21,3 / 2,1,21 / ,1,21", [ONE, OTHER]),
    "the date changes": ("Datum,A,B / 1.3.26,20,2 / ,21,3 / 2.3.26,1,21 / ,1,21", [ONE, OTHER]),
    "a Sum line between": (",A,B / ,20,2 / ,21,3 / Sum,41,5 / ,1,21 / ,1,21", [ONE, OTHER]),
    "captions": ("A,B / Game 1 / 20,2 / 21,3 / Game 2 / 1,21 / 1,21", [ONE, OTHER]),
    "a new header": ("A,B / 20,2 / 21,3 / B,A / 21,1 / 21,1", [ONE, OTHER]),
    "a header on each page": ("Round,A,B / 1,20,2 / Round,A,B / 2,21,3", [ONE]),
    "someone sits out": ("Round,A,C,B / 1,20,,2 / 2,21,,3", [ONE]),
    "two games alike": ("Round,A,B / 1,20,2 / 2,21,3 / 1,20,2 / 2,21,3", [ONE, ONE]),
    "results only": ("Date,A,B,C / 1.3.26,41,5, / 2.3.26,2,42,", [ONE, OTHER]),
    "turned": ("Player,1,2,Total / A,20,21,41 / B,2,3,5", [ONE]),
    "turned, under a title": ("Påske / Navn;Runde 1;Runde 2 / A;20;21 / B;2;3", [ONE]),
    "turned, names again": ("Name,R1,R2,R3 / A,20,21 / B,2,3 / A,1,1 / B,21,21", [ONE, OTHER]),
    "turned, with games": (
        "Spieler,Spiel,1,2 / A,1,20,21 / B,,2,3 / B,2,21,21 / A,,1,1",
        [ONE, OTHER],
    ),
    "turned, in running totals": ("Player,1,2 / A,20,41 / B,2,5", [ONE]),
}

UNREADABLE = {
    "an empty cell": ("Round,A,B / 1,20,2 / 2,,3", "B3", "B3 holds no hand"),
    "an empty cell in the only round": ("Round,A,B,C / 1,20,,2", "C2", "C2 holds no hand"),
    "an empty cell in a lone row": ("Date,A,B,C / 1.3.26,20,,2", "C2", "C2 holds no hand"),
    "an empty round": ("Round,A,B / 1,20,2 / 2,, / 3,21,3", "A4", "Round 2 should"),
    "a word": ("Round,A,B / 1,20,2 / 2,lots,3", "B3", "“lots”"),
    "a formula": ("Round,A,B / 1,20,2 / 2,=7*3,3", "B3", "“=7*3”"),
    "a fraction": ("Round,A,B / 1,2.5,2", "B2", "“2.5”"),
    "too many points": ("Round,A,B / 1,35,2", "B2", "cannot have 35"),
    "a card of another edition": ("Round,A,B / 1,pink,2", "B2", "no card “pink”"),
    "a token that is not held": ("Round,A,B / 1,4,2 / 2,-10,3", "B3", "no token worth 10"),
    "two out": ("Round,A,B,C / 1,out,0,5", "B2:D2", "Only one"),
    "a wrong Sum": ("Round,A,B / 1,20,2 / 2,21,3 / Sum,44,5", "B4", "41, but the sheet says 44"),
    "a missing round": ("Round,A,B / 1,20,2 / 3,21,3", "A3", "Round 2 should"),
    "a round twice": ("Round,A,B / 1,1,2 / 2,2,1 / 2,3,3", "A4", "Round 3 should"),
    "cards that spill over": ("Round,A,B / 1,3,5,2", "D2", "no player’s name"),
    "an impossible date": ("Date,A,B / 31.02.2026,1,2", "A2", "not a date"),
    "an unknown edition": ("Edition,A,B / Deluxe,1,2", "A2", "“Deluxe”"),
    "a name twice": ("Round,A,a / 1,1,2", "B2:C2", "in this game already"),
    "a long name": (f"Round,A,{'B' * 41} / 1,1,2", "C1", "too long"),
    "a hole in a turned sheet": ("Player,1,2 / A,20,21 / B,,3", "B3", "B3 holds no hand"),
}


@pytest.fixture(autouse=True)
def known_players(family):
    for name in "ABC":
        answered(family.host.post("/players", {"name": name}), 201)


def read(family, sheet, **options):
    return previewed(family, sheet.replace(" / ", "\n"), **options)


def reasons(remarks):
    return " ".join(remark["reason"] for remark in remarks)


def test_sheets_are_read_as_they_were_meant(family):
    for name, (sheet, expected) in READABLE.items():
        report = read(family, sheet)
        assert (results(report), report["skipped"]) == (expected, []), name


def test_a_skipped_game_names_the_cell_and_the_cause(family):
    for name, (sheet, cell, cause) in UNREADABLE.items():
        report = read(family, sheet)
        assert (report["games"], [s["where"] for s in report["skipped"]]) == ([], [cell]), name
        assert cause in reasons(report["skipped"]), name


def test_one_bad_game_does_not_stop_the_rest(family):
    report = read(family, "Round,A,B / 1,?,2 / 2,21,3 / 1,1,21 / 2,1,21")
    assert (results(report), len(report["skipped"])) == ([OTHER], 1)


@pytest.mark.parametrize(
    ("sheet", "option", "outcomes"),
    [
        ("A,B / 5+5,2", "plus", {"cards": (5, 2), "sum": (10, 2)}),
        ("A,B / 5,2 / 9,6", "numbers", {"points": (14, 8), "totals": (9, 6)}),
    ],
)
def test_an_option_answers_the_question_that_a_sheet_raises(family, sheet, option, outcomes):
    assert option in [question["option"] for question in read(family, sheet)["answered"]]
    for choice, (a, b) in outcomes.items():
        assert results(read(family, sheet, **{option: choice})) == [{"A": a, "B": b}]


def test_where_both_readings_fit_the_numbers_are_points_unless_the_sum_says_otherwise(family):
    assert results(read(family, "A,B / 5,2 / 9,6")) == [{"A": 14, "B": 8}]
    report = read(family, "Round,A,B / 1,5,2 / 2,9,6 / Sum,9,6")
    assert results(report) == [{"A": 9, "B": 6}]
    assert "running totals" in reasons(report["warnings"])


def test_the_order_of_day_and_month_comes_from_another_date_or_an_option(family):
    def nights(sheet, **options):
        return [game["night"] for game in read(family, sheet, **options)["games"]]

    sheet = "Date,A,B / 01/02/2026,1,2"
    assert nights(sheet, date_order="day_first") == ["2026-02-01"]
    assert nights(sheet, date_order="month_first") == ["2026-01-02"]
    assert nights(f"{sheet} / 24/12/2025,1,2") == ["2025-12-24", "2026-02-01"]
    assert nights(f"{sheet} / 12/24/2025,1,2") == ["2025-12-24", "2026-01-02"]


def test_an_unfinished_undated_game_is_stopped_tonight_with_warnings(family):
    report = read(family, "A,B / 5,2")
    (game,) = report["games"]
    assert (game["status"], game["ending"]) == ("finished", "stopped")
    assert game["night"] == tonight("Europe/Oslo").isoformat()
    assert "stopped early" in reasons(report["warnings"])
    assert "No clear date" in reasons(report["warnings"])


def test_rounds_after_the_finish_count_only_under_a_later_finish(family):
    sheet = "A,B / 21,3 / 20,2 / 9,1"
    assert results(read(family, sheet)) == [ONE]
    assert "not counted" in reasons(read(family, sheet)["warnings"])
    assert results(read(family, sheet, finish_at=50)) == [{"A": 50, "B": 6}]


def test_a_result_that_nobody_finished_is_stored_with_a_warning(family):
    report = imported(family, "A,B\n41,5\n35,20\n2,42")
    assert results({"games": all_games(family)}) == [ONE, {"A": 35, "B": 20}, OTHER]
    assert "stopped early" in reasons(report["warnings"])


def test_edition_and_place_come_from_their_columns(family):
    (game,) = read(family, "Utgave,Sted,A,B / L.A.M.A. Party,Hytta,pink 4+,2 / ,,-20,3")["games"]
    assert (game["edition"], game["location"]) == ("party", "Hytta")
    assert [player["total"] for player in game["players"]] == [4, 5]


def test_every_sheet_of_a_workbook_is_read_and_named(family):
    file = workbook(
        Easter=[["Date", "A", "B"], [date(2026, 4, 3), 20, 2.0], [None, 21, 3]],
        Summer=[["Round", "A", "B"], [1, 20, "=1+1"]],
        Shopping=[["Milk"]],
    )
    report = previewed(family, file)
    assert (results(report), report["games"][0]["night"]) == ([ONE], "2026-04-03")
    assert [remark["where"] for remark in report["skipped"]] == ["Summer!C2"]
    assert [remark["where"] for remark in report["warnings"]] == ["Shopping"]


def test_text_without_scores_is_refused(family):
    for text in ("", " \n", "Dear diary,\nwe played cards.", "1,2\n3,4", "Round,A,B\n"):
        assert refused(send(family, text), 422) == "unreadable_file"


def test_a_stray_quotation_mark_cannot_swallow_the_rest_unnoticed(family):
    response = send(family, 'A,B,Notes\n1,2,\n3,4,"oops\n5,6,\n')
    assert refused(response, 422) == "unreadable_file"
    assert "line 3" in response.json["detail"]


def test_reasons_are_in_the_language_of_the_request(family):
    report = read(family, "Round,A,B / 1,20,2 / 2,,3", lang="nb")
    assert "B3 mangler poeng" in reasons(report["skipped"])
