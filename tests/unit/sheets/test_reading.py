"""Whole sheets, from their bytes to their games."""

import json
from pathlib import Path
from random import Random

import pytest

from lama_scorer.transfer.keys import stored_keys
from lama_scorer.transfer.questions import ColumnRole
from tests.support.sheets import read_sheet

from .family_sheets import NAMES, NOT_PROVED, READ, ROUNDS_A
from .writing import WORDS, evenings, shapes, text_of

DATA = Path(__file__).parents[2] / "data"
CASES = DATA / "sheets"
SAMPLES = {
    folder / name: expected
    for folder in (CASES, DATA / "doubtful-sheets")
    for name, expected in json.loads((folder / "expected.json").read_text("utf-8")).items()
}
PLAYERS = ("Tuva", "Eskil", "Runa", "Åsne", "Bjørg", "Kåre")
# These raise a question beside the one about a missing date.
ASKING = {
    "stats-tab.xlsx": {"unproved"},
    "game-over-two-days.csv": {"unproved"},
    "places-only.csv": {"unproved"},
    "figure-column.csv": {"players"},
}


@pytest.mark.parametrize("file", SAMPLES, ids=lambda file: file.name)
def test_a_sample_sheet_gives_its_games(file):
    expected = SAMPLES[file]
    assert read_sheet(file.read_bytes(), PLAYERS).questions == ASKING.get(file.name, set())
    read = read_sheet(file.read_bytes(), PLAYERS, players={"draws": ""})
    assert read.results == [game["totals"] for game in expected["games"]]
    assert read.days == [game.get("night") for game in expected["games"]]
    assert read.findings.skipped == []
    assert any(found.warnings for found in read.games) or not expected.get("warns")


@pytest.mark.parametrize("name", READ)
def test_a_familys_sheet_gives_its_games_and_no_others(name):
    sheet, games = READ[name]
    read = read_sheet(sheet)
    expected = [
        (game[0] if game[3:] else None, dict(zip(NAMES.split(";"), game[-3:], strict=True)))
        for game in games
    ]
    by_night = sorted(expected, key=lambda game: game[0] or "")
    assert list(zip(read.days, read.results, strict=True)) == by_night


@pytest.mark.parametrize("name", NOT_PROVED)
def test_a_sheet_that_is_not_proved_is_asked_about_or_skipped_with_the_cause(name):
    sheet, cause = NOT_PROVED[name]
    read = read_sheet(sheet)
    assert read.questions or not read.games
    assert cause in read.told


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


def test_a_year_that_would_leave_the_titles_after_a_long_gap_is_asked_for():
    read = read_sheet("Lama 2025 / Date;Ida;Per / 20.12.;41;5 / 10.4.;4;45 / 3.1.;44;2")
    assert [one.proposal for one in read.findings.questions.values()] == ["2025-04-10"]
    assert {found.started.year for found in read.games} == {2025}


def test_a_second_sum_that_is_not_the_games_is_reported():
    sheet = f"{NAMES} / {ROUNDS_A} / Sum;43;19;26"
    assert "Line 7 is no sum of this game" in read_sheet(f"{sheet} / Final;17;45;24").told
    assert "no sum" not in read_sheet(f"{sheet} / Final;43;19;26").told


def test_the_date_over_a_table_that_is_left_out_holds_for_the_next():
    figures = "Name;Age;Best / Ida;43;41 / Per;13;3"
    sheet = f"3.5.24 / {NAMES} / 43;19;26 / 10.5.24 / {figures} / {NAMES} / 17;45;24"
    assert read_sheet(sheet, answers={"roles:A5:C7": "none"}).days == ["2024-05-03", "2024-05-10"]


def test_an_endless_typed_line_is_a_note():
    assert read_sheet("1/2 " * 10_000 + " / Ida 41 / Per 5").results == [{"Ida": 41, "Per": 5}]


@pytest.mark.parametrize("seed", range(40))
def test_random_games_are_read_back_from_every_shape(seed):
    random = Random(seed)
    games = evenings(random)
    totals = [dict(zip(game.names, game.running[-1], strict=True)) for game in games]
    for shape, is_dated, rows in shapes(games, random.choice(WORDS)):
        read = read_sheet(text_of(rows, random.choice(",;\t")), games[0].names)
        assert (read.results, read.findings.skipped) == (totals, []), shape
        assert read.days == [game.day if is_dated else None for game in games], shape


def test_games_keep_the_keys_that_the_first_release_gave_them():
    for sheet, keys in json.loads((CASES / "released-keys.json").read_text("utf-8")).items():
        games = read_sheet(sheet, [*"ABC", "player_id"], unproved="add").games
        for game, key in zip(games, stored_keys(" ".join(keys)), strict=True):
            assert key in game.keys, sheet


def test_the_preview_shows_each_table_with_its_roles_and_first_lines():
    sheet = "Dato;Ida;Per;Minutter / 3.5.24;43;19;20 /  / Navn;1;2 / Ida;20;21 / Per;2;3"
    results, turned = read_sheet(sheet).findings.tables
    assert (results.where, results.shape, results.turned, results.games) == (
        "A1:D2",
        "results",
        False,
        1,
    )
    assert [(c.cell, c.role, c.cells) for c in results.columns[2:]] == [
        ("C1", "player", ["19"]),
        ("D1", "ignore", ["20"]),
    ]
    assert (turned.where, turned.shape, turned.turned) == ("A4:C6", "rounds", True)


@pytest.mark.parametrize("column", ["C1", "minutter"])
def test_a_role_is_chosen_by_the_top_cells_address_or_text(column):
    sheet = "Ida;Per;Minutter / 43;19;20"
    assert read_sheet(sheet).results == [{"Ida": 43, "Per": 19}]
    chosen = read_sheet(sheet, roles={column: ColumnRole.PLAYER})
    assert chosen.results == [{"Ida": 43, "Per": 19, "Minutter": 20}]


def test_a_column_of_names_turns_the_table():
    sheet = ";Ida;Per / Ola;43;19 / Liv;17;45"
    assert read_sheet(sheet, roles={"A1": ColumnRole.NAME}).results[0] == {"Ola": 43, "Liv": 17}
    assert read_sheet(sheet, roles={"B1": ColumnRole.PLAYER}).results[0] == {"Ida": 43, "Per": 19}


def test_lines_that_are_no_rounds_can_be_declared_results():
    sheet = "Ida;Per / 35;19 / 12;33"
    assert read_sheet(sheet, numbers="results").results == [
        {"Ida": 35, "Per": 19},
        {"Ida": 12, "Per": 33},
    ]


def test_a_title_gives_the_edition_unless_one_is_chosen():
    sheet = f"L.A.M.A. Party / {NAMES} / {ROUNDS_A}"
    editions = [read_sheet(sheet, edition=e).games[0].game.rules.edition.id for e in (None, "dice")]
    assert editions == ["party", "dice"]


def test_a_table_of_running_totals_holds_its_stopped_games_so_too():
    read = read_sheet("Round;A;B / 1;5;2 / 2;9;6 / 1;20;2 / 2;41;5")
    assert read.results == [{"A": 9, "B": 6}, {"A": 41, "B": 5}]


def test_plays_of_other_games_are_counted():
    assert read_sheet((CASES / "other-games.csv").read_bytes()).findings.other_games == 2
