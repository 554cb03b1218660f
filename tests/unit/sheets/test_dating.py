"""On which night a sheet's games land, and when that is asked."""

from datetime import date

import pytest

from lama_scorer.scorebook.clock import night_of
from lama_scorer.transfer.dates import dates_in
from tests.support.sheets import read_sheet

from .family_sheets import NAMES, ROUNDS_A, ROUNDS_B, TURNED_A, TURNED_B


def proposed_dates(read):
    return [one.proposal for one in read.findings.questions.values() if one.option == "date"]


@pytest.mark.parametrize(
    ("dates", "days"),
    [
        (["30.12.2025", "1.1.", "20.10."], ["2025-12-30", "2026-01-01", "2026-10-20"]),
        (["9.1.2026", "2.1.", "27.12."], ["2025-12-27", "2026-01-02", "2026-01-09"]),
        (["1/2-25", "20250214", "3. Mrz 25"], ["2025-02-01", "2025-02-14", "2025-03-03"]),
    ],
)
def test_these_dates_need_no_question(dates, days):
    read = read_sheet("Date;Ida;Per" + "".join(f" / {day};41;5" for day in dates))
    assert (read.days, read.findings.questions) == (days, {})


@pytest.mark.parametrize(
    ("text", "dates"),
    [
        ("Lama 27. sept. 2023", ["27. sept. 2023"]),
        ("Lama 2 August 2023", ["2 August 2023"]),
        ("From 2023-08-02T20:15", ["2023-08-02"]),
        ("1. Mart 12", []),
    ],
)
def test_a_month_is_read_to_its_last_letter(text, dates):
    assert [found[0] for found in dates_in(text)] == dates


def test_a_year_that_would_leave_the_titles_after_a_long_gap_is_asked_for():
    read = read_sheet("Lama 2025 / Date;Ida;Per / 20.12.;41;5 / 10.4.;4;45 / 3.1.;44;2")
    assert proposed_dates(read) == ["2025-04-10"]
    assert {found.started.year for found in read.games} == {2025}


def test_a_year_is_asked_for_where_the_list_may_run_either_way():
    assert proposed_dates(read_sheet("Date;Ida;Per / 10.1.2025;41;3 / 20.12.;5;44")) == [
        "2025-12-20"
    ]


def test_a_date_that_answers_for_the_year_overrules_no_title():
    read = read_sheet("Lama 10.1. / Ida;Per / 41;3 / Lama 17.1. / 3;44", date=date(2024, 1, 10))
    assert [found.started for found in read.games] == [date(2024, 1, 10), date(2024, 1, 17)]


@pytest.mark.parametrize(
    "games",
    [
        (f"{NAMES} / {ROUNDS_A}", f"{NAMES} / {ROUNDS_B}"),
        (f"{NAMES} / 43;19;26", f"{NAMES} / 17;45;24"),
        (TURNED_A, TURNED_B),
    ],
)
def test_dates_below_their_games_are_proposed_for_those(games):
    read = read_sheet("{} / Played 3.5.2024 /  / {} / Played 17.5.2024".format(*games))
    assert (proposed_dates(read), read.questions) == (["2024-05-03", "2024-05-17"], set())


def test_a_date_that_is_spread_over_the_last_lines_is_no_footer():
    sheet = "Ida;Per / 43;5 / 3.5.2024 / Ida;Per / 4;45 / 17th / May / 2024"
    assert len(read_sheet(sheet, unproved="add").games) == 2


def test_the_day_of_an_update_makes_no_titles_pass_for_footers():
    read = read_sheet("Name;Wins / Ida;3 / Per;2 / 3.5.2024 / Ida;Per / 4;45 / Updated 24.5.2024")
    assert read.days == ["2024-05-03"]


def test_per_in_small_letters_is_no_player_and_leaves_the_date_unclear():
    assert proposed_dates(read_sheet("Lama per 31.12.2024 / Ida;Per / 43;5")) == ["2024-12-31"]


SAME_DAY = ("Game 2", "Zweites Spiel", "Lama Party", "Won by Per", "Winner: Per")
OTHER_DAY = ("Saturday / Game 1", "Lørdag hos Per", "Lama in June", "Night 2", "Next day")


@pytest.mark.parametrize("header", [f"{NAMES} / ", ""])
@pytest.mark.parametrize("note", SAME_DAY + OTHER_DAY)
def test_a_date_is_asked_again_below_a_note_that_may_tell_of_another_day(header, note):
    night = f"{NAMES} / {ROUNDS_A} / {note} / {header}{ROUNDS_B}"
    read = read_sheet(f"Lama 3.5.2024 / {night} / Lama 17.5.2024 / {night}", unproved="add")
    assert len(read.games) == 4
    assert proposed_dates(read) == ([] if note in SAME_DAY else ["2024-05-03", "2024-05-17"])


@pytest.mark.parametrize(
    ("times", "asked"),
    [(("20:15", "21:00"), 0), (("0:25", "0:40"), 0), (("0:25", "1:05"), 1), (("23:30", "0:10"), 1)],
)
def test_a_time_moves_no_game_to_the_night_before_unasked(times, asked):
    sheet = "Date;Time;Ida;Per" + "".join(f" / 3.5.2024;{time};41;5" for time in times)
    assert proposed_dates(read_sheet(sheet)) == ["2024-05-02"] * asked
    games = read_sheet(sheet, date=date(2024, 5, 3)).games
    assert {night_of(found.started, "Europe/Oslo") for found in games} == {date(2024, 5, 3)}


def test_the_date_for_an_undated_game_answers_nothing_about_another_games_early_hour():
    read = read_sheet("Date;Time;Ida;Per / ;;7;44 / 4.5.2024;01:20;4;45", date=date(2023, 4, 20))
    asked = read.findings.questions.values()
    assert [one.proposal for one in asked if one.answer is None] == ["2024-05-03"]


def test_the_date_over_a_table_that_is_left_out_holds_for_the_next():
    figures = "Name;Age;Best / Ida;43;41 / Per;13;3"
    sheet = f"3.5.24 / {NAMES} / 43;19;26 / 10.5.24 / {figures} / {NAMES} / 17;45;24"
    assert read_sheet(sheet, answers={"roles:A5:C7": "none"}).days == ["2024-05-03", "2024-05-10"]
