"""A database that is damaged or emptied is called so, and one command brings it back."""

import shlex
import shutil
from pathlib import Path

import pytest
import requests

from tests.support.client import Api, answered, refused, totals
from tests.support.server import WarmServer, health, post_round, wait_until

from .sqlite_files import PAGE, disconnect, query, zero_pages

pytestmark = pytest.mark.sqlite_only


def garble_a_column_name(file):
    file.write_bytes(file.read_bytes().replace(b"round_count", b"round_\xff\xffunt"))


def flip_a_bit(text, flipped):
    return lambda file: file.write_bytes(file.read_bytes().replace(text, flipped))


def garble_a_player_id(file):
    (player, _other) = query(file, "SELECT id FROM players")
    flip_a_bit(f'"{player[0]}"'.encode(), f'"{player[0][:-1]}x"'.encode())(file)


HARMS = {
    "a key in a game": (flip_a_bit(b'"seats":', b'"sdats":'), "database_damaged"),
    "an edition": (flip_a_bit(b'"classic"', b'"classib"'), "database_damaged"),
    "a kind of change": (flip_a_bit(b"round_added", b"round_a`ded"), "database_damaged"),
    "a time zone": (flip_a_bit(b"Europe/Oslo", b"Eusope/Oslo"), "database_damaged"),
    "a player in a game": (garble_a_player_id, "database_damaged"),
    "pages zeroed": (lambda file: zero_pages(file, 5, 20), "database_damaged"),
    "header zeroed": (lambda file: zero_pages(file, 1, 1), "database_damaged"),
    "cut short": (lambda file: file.write_bytes(file.read_bytes()[: 9 * PAGE]), "database_damaged"),
    "a name garbled": (garble_a_column_name, "database_damaged"),
    "emptied": (lambda file: file.write_bytes(b""), "database_emptied"),
    "deleted": (Path.unlink, "database_emptied"),
}


@pytest.fixture
def game(family):
    return family.play([(1, 0)])


@pytest.fixture
def backup(app, game, run):
    path = Path(run("backup").strip())
    disconnect(app)
    return path


def advised_command(message):
    return shlex.split(message.partition("with: lama-scorer ")[2])


@pytest.mark.parametrize("harm", HARMS)
def test_it_is_named_at_start_and_in_health_and_the_named_command_mends_it(
    harm, family, game, backup, database, make_app, run
):
    damage, code = HARMS[harm]
    damage(database)
    wreck = database.exists() and database.read_bytes()
    for command in (["backup"], ["group", "list"], ["export"]):
        assert f"lama-scorer restore {backup}" in run(*command, status=1)
    api = Api(make_app(), family.keys["player"])
    assert refused(api.post("/games", {"players": ["A", "B"]}), 503) == code
    answer = api.get("/health")
    assert refused(answer, 503) == code
    page = api.page("/")
    assert (page.status_code, backup.name in page.text) == (503, True)
    assert str(database.parent) not in page.text + answer.text
    assert (database.exists() and database.read_bytes()) == wreck
    assert list(backup.parent.iterdir()) == [backup]

    run(*advised_command(answer.json["detail"]))
    assert totals(answered(api.get(f"/games/{game['id']}"))) == [1, 0]
    assert answered(api.get("/health")) == {"status": "ok"}


@pytest.mark.parametrize("harm", ["pages zeroed", "a key in a game", "emptied", "deleted"])
def test_a_running_server_notices_it_and_goes_on_after_the_restore(
    harm, family, game, backup, database, server, run
):
    wait_until(lambda: list(backup.parent.glob("*daily*")))
    assert health(server).ok
    damage, code = HARMS[harm]
    damage(database)
    problem = health(server).json()
    assert problem["code"] == post_round(server, family, game, 2).json()["code"] == code
    run(*advised_command(problem["detail"]))
    assert post_round(server, family, game, 2).status_code == 201
    assert totals(family.read(game)) == [0, 1]
    assert "lama-scorer restore" in server.log_path.read_text()


def test_a_request_that_runs_into_damage_names_it(family, game, backup, database):
    zero_pages(
        database,
        query(database, "SELECT rootpage FROM sqlite_master WHERE name = 'games'")[0][0],
        1,
    )
    assert refused(family.viewer.get(f"/games/{game['id']}"), 503) == "database_damaged"


def test_a_request_that_runs_into_a_garbled_game_names_the_damage(family, game, backup, database):
    HARMS["a key in a game"][0](database)
    assert refused(family.viewer.get(f"/games/{game['id']}"), 503) == "database_damaged"


def test_garbled_statistics_of_a_game_fail_the_backup(app, family, database, run):
    family.play([(31, 1), (9, 1)])
    disconnect(app)
    flip_a_bit(b'"outs"', b'"nuts"')(database)
    assert "is damaged" in run("backup", status=1)


def test_no_round_goes_into_a_deleted_file_that_a_restore_has_replaced(
    family, game, backup, database, server, run
):
    wait_until(lambda: list(backup.parent.glob("*daily*")))
    assert post_round(server, family, game, 2).ok
    database.unlink()
    run("restore", backup)
    assert post_round(server, family, game, 2).status_code == 201
    server.kill()
    assert query(database, "SELECT round_count FROM games") == [(2,)]


def test_serve_says_so_and_starts_no_new_history(environ, backup, database, tmp_path):
    database.unlink()
    with WarmServer(environ, tmp_path / "log") as server:
        page = requests.get(f"{server.url}/rules", timeout=30)
        server.stop()
    assert page.ok
    assert f"lama-scorer restore {backup}" in server.log_path.read_text()
    assert not database.exists()


def test_without_a_group_serve_makes_one_and_names_the_last_backup_with_one(
    environ, family, backup, run, tmp_path
):
    assert family.host.delete("/group", {"name": "Family"}).status_code == 204
    (backup,) = backup.parent.glob("before-delete-*")
    run("backup")
    with WarmServer(environ, tmp_path / "log") as server:
        assert health(server).ok
    assert f"lama-scorer restore {backup}\n" in server.log_path.read_text()


def test_with_the_backups_moved_away_it_starts_afresh(backup, database, run, tmp_path):
    database.unlink()
    backup.parent.rename(tmp_path / "old")
    assert run("group", "list") == ""


def test_the_advice_passes_over_backups_that_are_bad_themselves(backup, database, run):
    newer = shutil.copy(backup, backup.with_name("lama-20990101-000000-n2.sqlite3"))
    for file in (newer, database):
        zero_pages(file, 5, 20)
    assert f"restore {backup}" in run("group", "list", status=1)
    zero_pages(backup, 5, 20)
    assert "No good backup was found" in run("group", "list", status=1)


def test_damage_inside_a_long_value_fails_the_backup(app, family, database, run, tmp_path):
    value = f"json_array('{'x' * 5 * PAGE}the end')"
    columns = "id, group_id, created_at, format, game_count, additions"
    row = f"'i', '{family.id}', datetime(), 'csv', 0, {value}"
    query(database, f"INSERT INTO imports ({columns}) VALUES ({row})")
    disconnect(app)
    zero_pages(database, database.read_bytes().index(b"the end") // PAGE + 1, 1)
    assert query(database, "PRAGMA integrity_check") == [("ok",)]
    assert "is damaged" in run("backup", tmp_path / "copy", status=1)
    assert not (tmp_path / "copy").exists()
