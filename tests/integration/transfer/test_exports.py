"""Every export reads back."""

import csv
import io
import json
import re
from itertools import count

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from tests.support.client import Household, answered, hands, player_id, refused
from tests.support.databases import holds
from tests.support.transfer import (
    SAMPLES,
    all_games,
    exported,
    imported,
    long_sheet,
    outline,
    play_everything,
    previewed,
    results,
    send,
    workbook,
)

ID = re.compile(r"\b[0-9a-f]{21}\b")
HANDS = st.integers(0, 31) | st.lists(st.sampled_from([*"123456", "lama"]), max_size=4).map(
    " ".join
)
NAMES = st.text(st.sampled_from("=+-@'\",;|0 .aÅß中😀") | st.characters(), min_size=1, max_size=6)
MOVES = st.sampled_from(["round"] * 5 + ["correct", "remove", "join", "leave", "stop", "revert"])


@pytest.fixture
def busy(family):
    play_everything(family)
    return family


def without_ids(document):
    """Ids are numbered in the order in which they appear."""
    numbers = {}
    return ID.sub(lambda id_: str(numbers.setdefault(id_[0], len(numbers))), json.dumps(document))


def history(export):
    document = json.loads(export)
    games = [game | {"known_as": None} for game in document["games"]]
    settings = [document["group"][name] for name in ("timezone", "house_rules")]
    return without_ids([settings, document["players"], document["nights"], games])


def as_played(household):
    """All that the CSV export holds."""
    games = all_games(household)
    for game in games:
        game |= {"version": None, "last_change": None, "aliases": None}
    return without_ids(games)


def test_json_moves_the_whole_history_to_an_empty_group(app, busy):
    elsewhere = Household(app, "Elsewhere", "Pacific/Auckland")
    report = imported(elsewhere, exported(busy))
    assert (report["format"], report["skipped"]) == ("lama-json", [])
    assert history(exported(elsewhere)) == history(exported(busy))
    assert without_ids(all_games(elsewhere)) == without_ids(all_games(busy))
    assert imported(elsewhere, (SAMPLES / "bgstats.json").read_bytes())["imported"] == 0


def test_undoing_a_json_import_leaves_the_group_as_it_was(app, busy):
    elsewhere = Household(app, "Elsewhere", "Pacific/Auckland")
    before = history(exported(elsewhere))
    answered(elsewhere.host.delete(f"/imports/{imported(elsewhere, exported(busy))['id']}"))
    assert history(exported(elsewhere)) == before


def test_no_export_holds_a_key_or_another_group(busy, neighbours):
    neighbours.play([(31, 1), (31, 1)], ["Stranger", "Other"])
    for file_format in ("json", "csv", "bgsplay"):
        text = exported(busy, file_format).decode()
        assert [word for word in (*busy.keys.values(), "Stranger") if word in text] == []


def test_a_groups_own_exports_add_nothing_to_it(busy):
    files = [exported(busy, file_format) for file_format in ("json", "csv", "bgsplay")]
    renamed = player_id(all_games(busy)[0], "Sølvi")
    answered(busy.host.patch(f"/players/{renamed}", {"name": "Solveig"}))
    before = history(exported(busy))
    assert [imported(busy, file)["duplicates"] for file in files] == [9, 8, 6]
    assert history(exported(busy)) == before


def test_one_export_recognises_the_games_of_another(busy, neighbours):
    imported(neighbours, exported(busy))
    assert [imported(neighbours, exported(busy, f))["imported"] for f in ("csv", "bgsplay")] == [
        0,
        0,
    ]


@pytest.mark.parametrize("separator", ["comma", "semicolon", "tab"])
def test_csv_reads_back(busy, neighbours, separator):
    report = imported(neighbours, exported(busy, "csv", separator=separator))
    assert (report["format"], report["skipped"]) == ("lama-csv", [])
    assert as_played(neighbours) == as_played(busy)


def test_csv_reads_back_from_a_workbook(busy, neighbours):
    rows = csv.reader(io.StringIO(exported(busy, "csv").decode("utf-8-sig")))
    imported(neighbours, workbook(Export=[[int(c) if c.isdigit() else c for c in r] for r in rows]))
    assert as_played(neighbours) == as_played(busy)


def test_csv_has_a_row_for_each_hand_and_no_formula(family):
    family.play([("3 lama", "", 1, 2)], ["=1+1", "@A", "-B", "Åse"], location="+47")
    file = exported(family, "csv")
    rows = list(csv.DictReader(io.StringIO(file.decode("utf-8-sig"))))
    assert file.startswith(b"\xef\xbb\xbf")
    assert [(row["player"], row["cards"], row["points"], row["location"]) for row in rows] == [
        ("'=1+1", "3 lama", "13", "'+47"),
        ("'@A", "out", "0", "'+47"),
        ("'-B", "", "1", "'+47"),
        ("Åse", "", "2", "'+47"),
    ]
    assert b"game_id;night" in exported(family, "csv", lang="de")


def test_bgsplay_reads_back_as_results_without_leavers(busy, neighbours):
    finished = all_games(busy, status="finished")
    for game in finished:
        game["players"] = [player for player in game["players"] if player["rank"]]
    assert imported(neighbours, exported(busy, "bgsplay"))["format"] == "bgsplay"
    assert list(map(outline, all_games(neighbours))) == list(map(outline, finished))


def test_the_exports_of_an_empty_group_read_back(family, neighbours):
    for file_format in ("json", "csv", "bgsplay"):
        assert imported(neighbours, exported(family, file_format))["imported"] == 0


def test_a_version_1_export_stays_readable_and_a_newer_one_is_refused(family):
    file = (SAMPLES / "export-version-1.json").read_bytes()
    assert refused(send(family, json.loads(file) | {"version": 2}), 422) == "unreadable_file"
    assert imported(family, file)["imported"] == 9
    assert holds(json.loads(history(exported(family))), json.loads(history(file)))


def test_an_imported_change_can_be_reverted(busy, neighbours):
    imported(neighbours, exported(busy))
    game = next(game for game in all_games(neighbours) if game["ending"] == "stopped")
    path = f"/games/{game['id']}/changes/{game['version']}/revert"
    assert answered(neighbours.player.post(path))["status"] == "active"


def test_export_then_import_is_the_identity(app):
    numbers = count()

    @settings(max_examples=12, phases=[Phase.generate])
    @given(
        st.lists(NAMES, min_size=3, max_size=3), st.lists(MOVES, min_size=3, max_size=12), st.data()
    )
    def check(names, moves, data):
        source, by_json, by_csv = (Household(app, f"Group {next(numbers)}") for _ in range(3))
        game = source.start(["A", "B"], edition=data.draw(st.sampled_from(["classic", "party"])))
        for name in names:
            source.player.post(f"/games/{game['id']}/players", {"name": name})
        for move in moves:
            make_move(source, source.read(game), move, data)
        imported(by_json, exported(source))
        imported(by_csv, exported(source, "csv"))
        assert history(exported(by_json)) == history(exported(source))
        assert as_played(by_csv) == as_played(source)

    check()


def make_move(household, game, move, data):
    """Many moves are refused, as they would be at a table."""
    api, path = household.player, f"/games/{game['id']}"
    someone = data.draw(st.sampled_from(game["players"]))
    seated = [player for player in game["players"] if player["presence"] == "seated"]
    entered = hands(game, *(data.draw(HANDS) for _ in seated))
    calls = {
        "round": ("POST", "rounds", {"number": len(game["rounds"]) + 1, "hands": entered}),
        "correct": ("PUT", "rounds/1", {"hands": entered}),
        "remove": ("DELETE", "rounds/1", None),
        "join": ("POST", "players", {"name": data.draw(st.sampled_from([someone["name"], "Z"]))}),
        "leave": ("POST", f"players/{someone['id']}/leave", None),
        "stop": ("POST", "stop", None),
        "revert": ("POST", f"changes/{data.draw(st.integers(1, game['version']))}/revert", None),
    }
    method, rest, body = calls[move]
    assert api.call(method, f"{path}/{rest}", body).status_code < 500


def test_rows_that_a_spreadsheet_has_sorted_find_their_games_again(family, neighbours):
    expected = results(imported(family, long_sheet(3)))
    header, *rows = exported(family, "csv").splitlines(keepends=True)
    by_player = b"".join([header, *rows[::2], *rows[1::2]])
    assert results(previewed(neighbours, by_player)) == expected
