"""Sheets as families type them: titles, colons, ruled lines, and what they are told."""

import pytest

from tests.support.client import refused
from tests.support.transfer import previewed, results, send, workbook

from .test_sheets import ONE, OTHER, read, reasons

GAME = "A,B / 20,2 / 21,3"
TODAY = "No clear date"

READABLE = {
    "a line each": ("A: 20, 21 / B: 2, 3", [ONE]),
    "a line each, with spaces": ("A: 20 21 / B: 2 3", [ONE]),
    "a line each, with cards": ("A: 4 6 L, 21 / B: 2 2, 3", [ONE]),
    "a line each, in words": ("B: L, out / A: 20, 21", [{"A": 41, "B": 0}]),
    "a line each, with sums": ("A: 20, 21 = 41 / B: 2, 3 = 5", [ONE]),
    "a line each, among notes": ("Lama, hytta / A: 20, 21 /  / B: 2, 3 / Winner: B", [ONE]),
    "a colon forgotten": ("A: 20, 21 / B: 2, 3 / Aunt Jo 1, 1", [ONE | {"Aunt Jo": 2}]),
    "a line each, twice": ("A: 20, 21 / B: 2, 3 / A: 1, 1 / B: 21, 21", [ONE, OTHER]),
    "a newcomer first": (
        "A: 20, 21 / B: 2, 3 /  / C: 4, 4 / A: 1, 1 / B: 21, 21",
        [ONE, OTHER | {"C": 8}],
    ),
    "colons after rounds": ("Round A B / R1: 20 2 / R2: 21 3 / Sum: 41 5", [ONE]),
    "a ruled sum": ("A B / 20 2 / 21 3 / ----- / 41 5", [ONE]),
    "a ruled sum that could be a round": ("A,B / 5,9 / 3,1 / ——— / 8,10", [{"A": 8, "B": 10}]),
    "a ruled sum without a label": ("Round,A,B / 1,20,2 / 2,21,3 / === / ,41,5 / Fun!", [ONE]),
    "two ruled sums": (f"{GAME} / --- / 41,5 /  / 1,21 / 1,21 / --- / 2,42", [ONE, OTHER]),
    "a ruler under the names": ("A,B / --- / 20,2", [{"A": 20, "B": 2}]),
    "a ruler under each row": ("A,B / --- / 20,2 / --- / 1,1 / --- / 20,2 / ---", [ONE]),
    "a ruler above a numbered round": ("Round,A,B / 1,20,2 / --- / 2,21,3", [ONE]),
    "commas between the names only": ("A, Aunt Jo / 20 2 / 21 3", [{"A": 41, "Aunt Jo": 5}]),
}

UNREADABLE = {
    "a short line": ("A: 20, 21 / B: 2", "Line 2, B: Cell C2 holds no hand"),
    "a gap in a line": ("A: 20, , 1 / B: 2, 3, 4", "Line 1, A: Cell C1 holds no hand"),
    "a line that runs over": ("A: 20, 1 / B: 2, 3 / 4, 5", "no player’s name"),
    "a wrong sum in a line": ("A: 20, 21 = 44 / B: 2, 3", "41, but the sheet says 44"),
    "a wrong ruled sum": ("A,B / 20,3 / 1,1 / 20,1 / --- / 41,6", "B: The rounds add up to 5"),
    "a name of two words": (
        "Mum Dad Aunt Jo / 12 3 10 / 5 0 7",
        "more names than numbers. Put commas between the names.",
    ),
    "two out": ("A,B,C / 1,2,3 / 0,0,5", "Round 2: Only one"),
    **{mark: (f"{GAME} / 4,{mark}", "Write 0 for going out.") for mark in "-–xX"},
}


def nights(report):
    return [game["night"] for game in report["games"]]


def test_typed_sheets_are_read_as_they_were_meant(family):
    for name, (sheet, expected) in READABLE.items():
        report = read(family, sheet)
        assert (results(report), report["skipped"]) == (expected, []), name


def test_what_is_unclear_is_not_guessed_and_the_way_out_is_told(family):
    for name, (sheet, cause) in UNREADABLE.items():
        report = read(family, sheet)
        assert (report["games"], len(report["skipped"])) == ([], 1), name
        assert cause in reasons(report["skipped"]), name


@pytest.mark.parametrize("language", ["en", "nb", "de"])
def test_the_example_for_an_unreadable_text_can_itself_be_read(family, language):
    _advice, *example = send(family, "Hello", lang=language).json["detail"].splitlines()
    assert results(previewed(family, "\n".join(example))) == [{"Kari": 25, "Ola": 26, "Emma": 6}]


def test_a_wrong_sum_tells_how_going_out_was_counted(family):
    sheet = "A,B / 5,9 / 10,1 / %s,2 / 3,1 / Sum,17,13"
    told = reasons(read(family, sheet % "out")["skipped"])
    assert "add up to 8, but the sheet says 17" in told
    assert "If a smaller token was returned, write that" in told
    assert results(read(family, sheet % "-1")) == [{"A": 17, "B": 13}]
    assert "token" not in reasons(read(family, sheet % "1")["skipped"])


def test_the_bad_cells_of_a_game_are_told_together_by_line_and_player(family):
    (skipped,) = read(family, "Mum,Dad /  / 1,? / 35,2 / 3,")["skipped"]
    assert skipped["where"] == "B3, A4, B5"
    word, too_many, empty = skipped["reason"].splitlines()
    assert word == "Line 3, Dad: “?” is neither points nor cards."
    assert too_many.startswith("Line 4, Mum: Mum cannot have 35")
    assert empty.startswith("Line 5, Dad: Cell B5 holds no hand")
    (skipped,) = read(family, "A,B / 1,2" + " / 1,?" * 8)["skipped"]
    assert len(skipped["reason"].splitlines()) == 5


def test_a_date_in_the_title_dates_the_games_under_it(family):
    titles = ("Lama 24.12.2024", "Lama, 24/12/24", "Jul 2024-12-24", "Am 24. Dezember 2024")
    titles += ("Lama December 24th, 2024", "Date: 24.12.2024", "24/12-24", "20241224")
    for title in titles:
        for sheet in (GAME, GAME.replace(",", " "), "A: 20, 21 / B: 2, 3"):
            report = read(family, f"{title} / {sheet}")
            assert (results(report), nights(report)) == ([ONE], ["2024-12-24"]), (title, sheet)
            assert TODAY not in reasons(report["warnings"])


def test_each_game_takes_the_nearest_title_of_its_own_sheet(family):
    for sheet in (GAME, GAME.replace(",", " "), "A: 20, 21 / B: 2, 3"):
        report = read(family, f"Lama 24.12.2024 / {sheet} / Lama 25.12.2024 / {sheet}")
        assert nights(report) == ["2024-12-24", "2024-12-25"], sheet
    rows = [["A", "B"], [41, 2]]
    report = previewed(family, workbook(One=[["Lama 24.12.2024"], *rows], Two=rows), unproved="add")
    assert [one["where"] for one in report["answered"] if one["option"] == "date"] == ["Two!A2:B2"]


def test_a_title_without_one_clear_day_of_play_raises_the_question(family):
    unclear = ("24.12.2024 and 26.12.2024", "Lama 24.-26.12.2024", "Lama 24.12.2024 / 25.12.2024")
    for title in (*unclear, "Exported on 24.12.2024", "Stand: 24.12.2024", "Lama 2024"):
        assert "date" in [one["option"] for one in read(family, f"{title} / {GAME}")["answered"]]
    report = read(family, f"Lama 01/02/2024 / {GAME}", date_order="day_first")
    assert nights(report) == ["2024-02-01"]


def test_a_games_own_date_comes_before_a_chosen_one_and_that_before_the_title(family):
    sheet = "Lama 24.12.2024 / Date,A,B / ,20,2 / Date,B,A / 6.3.26,1,2"
    assert nights(read(family, sheet)) == ["2024-12-24", "2026-03-06"]
    report = read(family, sheet, date="2025-05-17")
    assert (nights(report), report["undated"]) == (["2025-05-17", "2026-03-06"], 1)
    assert "date" not in reasons(report["warnings"])


@pytest.mark.parametrize("day", ["0001-01-01", "9999-12-31", "Christmas"])
def test_an_impossible_chosen_date_is_refused(family, day):
    assert refused(send(family, "A,B\n1,2", date=day), 422)
