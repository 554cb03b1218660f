"""All that a group holds beside its games goes out with the JSON export, and comes back."""

import json

import pytest

from lama_scorer.scorebook.house_rulings import MAX_HOUSE_RULINGS
from lama_scorer.scorebook.identity import find_game
from tests.support.client import Household, answered, player_id, refused
from tests.support.transfer import all_games, exported, imported, previewed, results, send

pytestmark = pytest.mark.postgres_too

RULING = {"question": "May a child peek?", "decision": "Once"}
SEASON = {"name": "Spring", "since": "2026-03-01", "until": "2026-05-31"}


def document(household):
    return json.loads(exported(household))


def kept(household, part, *names):
    return [[item[name] for name in names] for item in document(household)[part]]


@pytest.fixture
def file(family):
    """An export with one of each thing, and a merge behind it."""
    game = family.play([(22, 1), (22, 1)], ["Mum", "Ola"], started_at="2026-03-06", table=3)
    kari = answered(family.host.post("/players", {"name": "Kari", "guest": True}), 201)["id"]
    answered(family.host.post(f"/players/{player_id(game, 'Mum')}/merge", {"into": kari}))
    written = document(family)
    written["games"][0]["changes"][0]["made_by"] = kari
    written["seasons"] = [SEASON | {"id": "s"}]
    written["house_rulings"] = [RULING | {"id": "r", "decided_at": "2026-03-06T20:00:00+00:00"}]
    return written


def test_all_that_is_stored_arrives_once_and_leaves_on_undoing(app, file):
    west = Household(app, "West", "America/Los_Angeles")
    empty = document(west)
    report = imported(west, file)
    assert imported(west, file)["changes_something"] is False
    arrived = document(west)
    (game,), (kari, _ola) = arrived["games"], arrived["players"]
    assert (game["date_only"], game["table_number"]) == (True, 3)
    assert game["changes"][0]["made_by"] == kari["id"]
    assert game["changes"][0]["after"]["events"][0]["hands"][0]["player_id"] == kari["id"]
    assert (kari["guest"], kari["former_names"]) == (True, ["Mum"])
    assert kept(west, "seasons", *SEASON) == [list(SEASON.values())]
    assert arrived["house_rulings"][0] | {"id": "r"} == file["house_rulings"][0]
    answered(west.host.delete(f"/imports/{report['id']}"))
    assert document(west) | {"exported_at": ""} == empty | {"exported_at": ""}


def test_undoing_spares_a_ruling_and_a_season_that_were_edited(neighbours, file):
    report = imported(neighbours, file)
    ((ruling,),), ((season,),) = (kept(neighbours, p, "id") for p in ("house_rulings", "seasons"))
    answered(neighbours.player.put(f"/house-rulings/{ruling}", RULING | {"decision": "Never"}))
    answered(neighbours.player.patch(f"/seasons/{season}", {"name": "Vår"}))
    answered(neighbours.host.delete(f"/imports/{report['id']}"))
    assert kept(neighbours, "house_rulings", "decision") == [["Never"]]
    assert kept(neighbours, "seasons", "name") == [["Vår"]]


def test_rulings_beyond_the_limit_are_left_out_with_a_warning(neighbours, file):
    (ruling,) = file["house_rulings"]
    file["house_rulings"] = [ruling | {"question": str(n)} for n in range(MAX_HOUSE_RULINGS + 1)]
    assert "left out" in imported(neighbours, file)["warnings"][-1]["reason"]
    assert len(document(neighbours)["house_rulings"]) == MAX_HOUSE_RULINGS


def test_former_ids_come_along_where_the_exporting_group_is_gone(family, neighbours, file):
    assert family.host.delete("/group", {"name": "Family"}).status_code == 204
    imported(neighbours, file)
    kari = document(neighbours)["players"][0]["id"]
    assert kept(neighbours, "former_ids", "id", "player_id") == [
        [file["former_ids"][0]["id"], kari]
    ]


def test_an_export_from_before_a_merge_seats_the_player_who_stayed(family):
    game = family.play([(1, 2)], ["Mum", "Ola"])
    file = document(family)
    file["games"][0]["id"], file["players"][0]["name"] = "kept-on-a-phone", "Mummy"
    kari = answered(family.host.post("/players", {"name": "Kari"}), 201)["id"]
    answered(family.host.post(f"/players/{player_id(game, 'Mum')}/merge", {"into": kari}))
    assert results(imported(family, file, corrected="add")) == [{"Kari": 1, "Ola": 2}]


def test_a_game_is_found_by_the_id_that_it_had_in_a_file(app, family, neighbours, file):
    written = file["games"][0]["id"]
    with app.app_context():
        assert find_game(neighbours.id, written) is None
    (game,) = imported(neighbours, file)["games"]
    with app.app_context():
        assert [find_game(h.id, written).id for h in (family, neighbours)] == [written, game["id"]]


def test_a_group_whose_only_game_is_deleted_takes_over_zone_and_marks(app, file):
    west = Household(app, "West", "America/Los_Angeles")
    answered(west.host.delete(f"/games/{west.start(['Kari', 'Ola'])['id']}"))

    def settings():
        return document(west)["group"]["timezone"], kept(west, "players", "guest")

    report = imported(west, file)
    assert settings() == ("Europe/Oslo", [[True], [False]])
    answered(west.host.delete(f"/imports/{report['id']}"))
    assert settings() == ("America/Los_Angeles", [[False], [False]])


def test_a_group_with_games_is_told_what_it_does_not_take_over(app, file):
    east = Household(app, "East", "Pacific/Kiritimati")
    east.start(["Kari", "Ola"])
    report = imported(east, file)
    assert [warning["where"] for warning in report["warnings"]] == ["Time zone", "Kari"]
    assert report["games"][0]["night"] == "2026-03-06"


@pytest.mark.parametrize("file_format", ["json", "csv", "bgsplay"])
def test_games_at_the_ends_of_the_calendar_read_back(family, neighbours, file_format):
    for start in ("1970-01-01T00:00", "2200-12-31T23:59"):
        family.play([(22, 1), (22, 1)], started_at=start)
    imported(neighbours, exported(family, file_format))
    here, there = ([g["started_at"] for g in all_games(h)] for h in (family, neighbours))
    assert there == here


def test_a_name_that_shows_as_nothing_does_not_stop_an_export(family, neighbours, file):
    file["players"][1]["name"] = "\u3164"
    assert results(imported(neighbours, file)) == [{"Kari": 44, "\u3164": 2}]
    assert imported(family, exported(neighbours, "csv"))["skipped"] == []


def test_damage_is_told_by_its_part_and_its_value(neighbours, file):
    file["games"][0]["events"][1]["hands"][0]["points"] = "many"
    (skipped,) = previewed(neighbours, file)["skipped"]
    assert skipped["reason"] == "The export is damaged. “many” does not belong there."
    del file["seasons"][0]["until"]
    response = send(neighbours, file)
    assert refused(response, 422) == "unreadable_file"
    assert "Seasons: Something is missing" in response.json["detail"]


@pytest.mark.parametrize("damage", [{"started_at": None}, {"changes": [[None]]}, {"seats": [3]}])
def test_a_damaged_game_is_skipped(neighbours, file, damage):
    file["games"][0] |= damage
    (skipped,) = previewed(neighbours, file)["skipped"]
    assert skipped["reason"].startswith("The export is damaged.")


def test_a_later_export_does_not_double_what_was_edited(neighbours, file):
    imported(neighbours, file)
    file["house_rulings"][0]["decision"], file["seasons"][0]["until"] = "Never", "2026-06-30"
    report = imported(neighbours, file)
    assert [remark["where"] for remark in report["warnings"]] == ["Spring", RULING["question"]]
    assert kept(neighbours, "house_rulings", "decision") == [["Once"]]
    assert len(kept(neighbours, "seasons")) == 1


def test_a_nights_title_goes_with_its_games_into_another_time_zone(app, family):
    family.play([(1, 2)], started_at="2026-03-06T20:00")
    answered(family.player.patch("/nights/2026-03-06", {"title": "Tacos"}))
    east = Household(app, "East", "Pacific/Auckland")
    east.start()
    imported(east, document(family))
    assert kept(east, "nights", "date", "title") == [["2026-03-07", "Tacos"]]


def test_a_sheets_game_in_an_export_of_the_first_release_has_only_a_date(family, neighbours):
    imported(family, "Date,A,B\n2026-01-09,31,1\n,9,2\n")
    written = document(family)
    del written["games"][0]["date_only"]
    assert imported(neighbours, written)["games"][0]["date_only"]


def test_colours_headings_and_both_notes_of_a_joined_night_move_along(family, neighbours):
    imported(family, "Date,A,B,Beers\n1.5.2024,41,5,2\n2.5.2024,3,44,1", roles='{"Beers":"ignore"}')
    first, _second = all_games(family)
    answered(family.player.patch(f"/players/{player_id(first, 'A')}", {"colour": "teal"}))
    for day in (1, 2):
        answered(family.player.patch(f"/nights/2024-05-0{day}", {"title": f"Day {day}"}))
    answered(family.player.patch(f"/games/{first['id']}", {"started_at": "2024-05-02"}))
    imported(neighbours, exported(family))
    moved = document(neighbours)
    assert (moved["players"][0]["colour"], moved["group"]["headings"]) == (
        "teal",
        {"beers": "ignore"},
    )
    assert kept(neighbours, "nights", "date") == [["2024-05-02"]] * 2
    path = f"/games/{all_games(neighbours)[0]['id']}"
    answered(neighbours.player.patch(path, {"started_at": "2024-05-01"}))
    assert kept(neighbours, "nights", "date", "title")[0] == ["2024-05-01", "Day 1"]
