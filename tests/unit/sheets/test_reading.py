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
    "name", ["Rosa", "Ute", "Jan", "April", "Anna May", "Per", "Ab", "P", "L", "R", "G"]
)
@pytest.mark.parametrize(
    "sheet",
    [
        "3.5.2024: Ida 43, {} 5",
        "Lama 3.5.2024 / Round 1: {0} 2, Ida 20 / Round 2: {0} 3, Ida 23",
        "{};Ida;;3. Mai 2024 / 2;20 / 3;23",
        "Ida vs {0}, 3.5.2024 / Ida: 43 / {0}: 5",
    ],
)
def test_a_name_that_is_also_a_word_of_the_sheets_stays_a_name(sheet, name):
    read = read_sheet(sheet.format(name), ["Ida", name])
    assert (read.results, read.days) == ([{"Ida": 43, name: 5}], ["2024-05-03"])
    assert read.findings.questions == {}


@pytest.mark.parametrize("name", ["Rosa", "Ute"])
def test_a_new_name_that_is_also_a_hand_is_asked_about(name):
    assert f"Who is “{name}”?" in read_sheet(f"3.5.2024: Ida 43, Per 19, {name} 5").told


@pytest.mark.parametrize(
    ("heading", "proposal"), [("Liv total", "Liv"), ("Sum Liv", "Liv"), ("Grand total", "")]
)
def test_a_total_of_nobody_in_the_table_is_asked_about(heading, proposal):
    asked = read_sheet(f"Date;Ida;Per;{heading} / 3.5.24;43;19;62").findings.questions
    assert [(one.name, one.proposal) for one in asked.values()] == [(heading, proposal)]


def test_a_second_sum_that_is_not_the_games_is_reported():
    sheet = f"{NAMES} / {ROUNDS_A} / Sum;43;19;26"
    assert "Line 7 is no sum of this game" in read_sheet(f"{sheet} / Final;17;45;24").told
    assert "no sum" not in read_sheet(f"{sheet} / Final;43;19;26").told


def test_a_line_under_a_rounds_heading_holds_one_hand():
    hands = [("5 6 lama", "out"), ("lama", "3 3"), ("4 6 L", "4")]
    sheet = " / ".join(f"Round {n} / Ida: {a} / Per: {b}" for n, (a, b) in enumerate(hands, 1))
    assert read_sheet(f"Lama 3.5.2024 19:30 / {sheet}").results == [{"Ida": 51, "Per": 7}]


def test_a_capitalised_card_stays_in_its_hand():
    read = read_sheet("Lama Party / Ida: Pink lama, 25 / Per: 2, 3")
    assert read.results == [{"Ida": 45, "Per": 5}]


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
