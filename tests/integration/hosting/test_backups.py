"""`lama-scorer backup` and `lama-scorer restore`."""

import signal
import subprocess
import sys
from pathlib import Path

import pytest

from lama_scorer.storage.database import Base
from lama_scorer.storage.migrating import known_revisions, migrate, migration_transaction
from lama_scorer.storage.sqlite_files import sqlite_url
from tests.support.client import Api, answered, refused, totals
from tests.support.databases import holds
from tests.support.server import process_environment
from tests.support.snapshots import FOLDER, insert_rows, read_snapshot

from .sqlite_files import disconnect, query

pytestmark = pytest.mark.sqlite_only


REVISIONS = sorted(path.stem for path in FOLDER.glob("*.json"))
# Runs a command, and dies without cleaning up just before its nth operation on a file or database.
DYING_COMMAND = """
import itertools, os, signal, sys
from lama_scorer.cli import main
steps, last = itertools.count(1), int(sys.argv.pop(1))
def die_in_time(event, _arguments):
    if event in ("os.rename", "os.remove", "sqlite3.connect") and next(steps) == last:
        os.kill(os.getpid(), signal.SIGKILL)
sys.addaudithook(die_in_time)
main()
"""


def write_old_database(path, revision):
    snapshot = read_snapshot(revision)
    path.parent.mkdir(exist_ok=True)
    migrate(sqlite_url(path), revision)
    with migration_transaction(sqlite_url(path)) as connection:
        insert_rows(connection, snapshot["tables"])
    return snapshot


def test_a_restore_under_a_running_app_keeps_what_it_replaces(family, run, database):
    game = family.play([(1, 2)])
    backup = run("backup").strip()
    family.add_round(game, 3, 4)
    output = run("restore", backup)
    assert totals(family.read(game)) == [1, 2]
    (kept,) = (database.parent / "backups").glob("before-restore-*")
    assert str(kept) in output
    run("restore", kept)
    assert totals(family.read(game)) == [4, 6]


def test_a_backup_is_one_private_file_and_overwrites_nothing(family, run, tmp_path):
    (folder := tmp_path / "copies").mkdir()
    run("backup", folder)
    (file,) = folder.iterdir()
    assert file.stat().st_mode & 0o077 == 0
    assert "exists already" in run("backup", file, status=1)
    assert "could not be written" in run("backup", folder / "no" / "where", status=1)


def test_old_keys_work_on_another_machine(family, run, make_app, tmp_path):
    game = family.play([(1, 2)])
    elsewhere = {"LAMA_DATA_DIR": str(tmp_path / "elsewhere")}
    run("restore", run("backup").strip(), **elsewhere)
    api = Api(make_app(**elsewhere), family.keys["viewer"])
    assert totals(answered(api.get(f"/games/{game['id']}"))) == [1, 2]


def test_a_restore_revives_no_replaced_key(app, family, run):
    backup = run("backup").strip()
    answered(family.host.post("/group/keys/player"))
    newer = Api(app, answered(family.host.get("/group"))["keys"]["player"])
    assert "stay replaced" in run("restore", backup)
    assert refused(family.player.get("/games"), 401) == "key_invalid"
    answered(newer.get("/games"))


def test_a_newer_backup_brings_its_newer_keys(app, family, run, make_app, tmp_path):
    elsewhere = {"LAMA_DATA_DIR": str(tmp_path / "elsewhere")}
    run("restore", run("backup").strip(), **elsewhere)
    newer = answered(family.host.post("/group/keys/player"))["keys"]["player"]
    assert "stay replaced" not in run("restore", run("backup").strip(), **elsewhere)
    other_machine = make_app(**elsewhere)
    answered(Api(other_machine, newer).get("/games"))
    older = Api(other_machine, family.keys["player"])
    assert refused(older.get("/games"), 401) == "key_invalid"


def test_a_deleted_group_comes_back_without_its_replaced_key(app, family, run):
    backup = run("backup").strip()
    answered(family.host.post("/group/keys/player"))
    assert family.host.delete("/group", {"name": "Family"}).status_code == 204
    for _ in range(2):
        assert "stay replaced" in run("restore", backup)
        assert refused(family.player.get("/games"), 401) == "key_invalid"
        fresh = answered(family.host.get("/group"))["keys"]["player"]
        answered(Api(app, fresh).get("/games"))
        assert family.host.delete("/group", {"name": "Family"}).status_code == 204


def test_what_a_phone_knew_before_a_restore_is_stale_after_it(family, run):
    game = family.start()
    path, backup = f"/games/{game['id']}", run("backup").strip()
    family.add_round(game, 1, 2)
    etag = family.viewer.get(path).headers["ETag"]
    run("restore", backup)
    assert family.viewer.get(path, headers={"If-None-Match": etag}).status_code == 200
    family.add_round(game, 3, 4)
    assert family.viewer.get(path, headers={"If-None-Match": etag}).status_code == 200
    undo = family.player.delete(f"{path}/rounds/1", headers={"If-Match": etag})
    assert refused(undo, 412) == "stale"


def test_a_bad_backup_changes_nothing(family, run, tmp_path):
    good = Path(run("backup").strip()).read_bytes()
    game = family.play([(1, 2)])
    file = tmp_path / "bad"
    for content, statement, reason in [
        (b'{"format": "lama-scorer"}', None, "not a backup"),
        (good[: len(good) // 2], None, "is damaged"),
        (good[:8192] + b"\xff" * (len(good) - 8192), None, "is damaged"),
        (good, "DELETE FROM groups", "is damaged"),
        (good, "UPDATE alembic_version SET version_num = '9999'", "newer release"),
        (good, "ALTER TABLE games DROP COLUMN location", "is damaged"),
        (b"", "CREATE TABLE recipes (name)", "not a database of lama-scorer"),
    ]:
        file.write_bytes(content)
        if statement:
            query(file, statement)
        assert reason in run("restore", file, status=1)
        assert family.read(game) == game


def test_a_damaged_database_is_set_aside(app, family, run, database):
    game = family.play([(1, 2)])
    backup = run("backup").strip()
    disconnect(app)
    database.write_bytes(b"wreck" * 1000)
    run("restore", backup)
    assert totals(family.read(game)) == [1, 2]
    (kept,) = (database.parent / "backups").glob("before-restore-*")
    assert kept.read_bytes() == b"wreck" * 1000


def test_a_newer_database_is_replaced_only_when_its_server_is_stopped(app, family, run, database):
    backup = run("backup").strip()
    answered(family.host.post("/group/keys/player"))
    query(database, "UPDATE alembic_version SET version_num = '9999'")
    assert "Stop the server" in run("restore", backup, status=1)
    disconnect(app)
    run("restore", backup)
    answered(family.host.get("/games"))
    assert refused(family.player.get("/games"), 401) == "key_invalid"


def test_a_migration_takes_a_backup_that_can_be_restored(run, database):
    write_old_database(database, "0002")
    groups = run("group", "list")
    (backup,) = (database.parent / "backups").glob("before-migration-*")
    assert query(backup, "SELECT version_num FROM alembic_version") == [("0002",)]
    run("group", "create", "Later")
    run("restore", backup.name)
    assert run("group", "list") == groups
    assert query(database, "SELECT version_num FROM alembic_version") == [(known_revisions()[0],)]


@pytest.mark.parametrize("revision", REVISIONS)
def test_a_garbled_game_is_found_in_a_backup_of_each_revision(run, tmp_path, revision):
    write_old_database(backup := tmp_path / "old.sqlite3", revision)
    backup.write_bytes(backup.read_bytes().replace(b'"seats":', b'"sdats":'))
    assert "is damaged" in run("restore", backup, status=1)


@pytest.mark.parametrize("which", [0, -1])
def test_a_restore_over_an_unreadable_file_revives_no_key(app, family, run, database, which):
    run("backup")
    newer = answered(family.host.post("/group/keys/player"))["keys"]["player"]
    disconnect(app)
    database.write_bytes(b"wreck" * 1000)
    run("restore", sorted((database.parent / "backups").iterdir())[which])
    assert refused(family.player.get("/games"), 401) == "key_invalid"
    answered(Api(app, newer).get("/games"))


@pytest.mark.skipif(sys.platform == "win32", reason="Needs SIGKILL.")
@pytest.mark.parametrize("is_wreck", [False, True])
def test_a_killed_restore_leaves_a_database_and_no_folder(
    app, environ, family, run, database, is_wreck
):
    family.start()
    backup = run("backup").strip()
    family.start()
    disconnect(app)
    before = b"wreck" * 1000 if is_wreck else database.read_bytes()
    for step in range(3, 100, 2):
        database.write_bytes(before)
        command = [sys.executable, "-c", DYING_COMMAND, str(step), "restore", backup]
        status = subprocess.call(command, env=process_environment(environ))
        assert [path.name for path in database.parent.iterdir() if path.is_dir()] == ["backups"]
        if database.read_bytes() != before or not is_wreck:
            assert query(database, "SELECT count(*) FROM games") in ([(1,)], [(2,)])
        if status != -signal.SIGKILL:
            break
    assert (status, step > 3, query(database, "SELECT count(*) FROM games")) == (0, True, [(1,)])


@pytest.mark.parametrize("revision", REVISIONS)
def test_a_backup_of_each_revision_is_restored_whole(app, run, tmp_path, revision):
    snapshot = write_old_database(backup := tmp_path / "old.sqlite3", revision)
    untouched = backup.read_bytes()
    run("restore", backup)
    host = Api(app, snapshot["host_key"])
    for path, earlier in snapshot["answers"].items():
        assert holds(answered(host.get(path)), earlier), path
    assert backup.read_bytes() == untouched


def test_a_restore_carries_every_table(family, run, database, tmp_path):
    player = family.play([(1, 2)])["players"][0]["id"]
    for table, values in {
        "seasons (id, group_id, name, since, until)": f"'s', '{family.id}', 'Å', date(), date()",
        "house_rulings (id, group_id, question, decision, decided_at)": (
            f"'h', '{family.id}', 'Who deals?', 'Mum', datetime()"
        ),
        "former_names (group_id, name_key, name, player_id)": (
            f"'{family.id}', 'mamma', 'Mamma', '{player}'"
        ),
        "former_ids (id, player_id)": f"'merged', '{player}'",
    }.items():
        query(database, f"INSERT INTO {table} VALUES ({values})")
    run("restore", run("backup").strip(), LAMA_DATA_DIR=str(tmp_path / "elsewhere"))
    restored = tmp_path / "elsewhere" / database.name
    for table in Base.metadata.sorted_tables:
        # A restore changes these two, so that phones fetch afresh.
        names = ", ".join(
            f'"{c.name}"' for c in table.c if c.name not in ("update_count", "history_stamp")
        )
        rows = f"SELECT {names} FROM {table.name}"
        assert set(query(restored, rows)) == set(query(database, rows)), table.name


def test_a_setting_moves_the_backups(family, run, tmp_path):
    folder = tmp_path / "stick" / "lama"
    assert Path(run("backup", LAMA_BACKUP_DIR=str(folder)).strip()).parent == folder


@pytest.mark.skipif(sys.platform == "win32", reason="Needs file modes.")
def test_the_database_is_private_in_a_folder_that_is_not(make_app, database):
    database.parent.mkdir(mode=0o755)
    for _start in ("with no database", "with one that an earlier release left open to all"):
        assert Api(make_app()).get("/health").status_code == 200
        files = list(database.parent.glob("lama.sqlite3*"))
        assert [file.stat().st_mode & 0o777 for file in files] == [0o600] * 3
        for file in files:
            file.chmod(0o644)


def test_a_folder_with_signs_of_a_uri_in_its_name_is_backed_up_and_restored(run, tmp_path):
    odd = {"LAMA_DATA_DIR": str(tmp_path / "100% Sølvi’s? #1")}
    run("group", "create", "Family", **odd)
    assert "Groups: 1." in run("restore", run("backup", **odd).strip(), **odd)
