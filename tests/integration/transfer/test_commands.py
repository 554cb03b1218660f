"""Importing, exporting, backing up and restoring on the command line."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner
from sqlalchemy import URL

from lama_scorer.cli import main
from lama_scorer.storage import migrating
from lama_scorer.storage.database import db
from lama_scorer.storage.migrating import known_revisions, migrate
from tests.support.client import Api, answered, refused, totals
from tests.support.server import run_command
from tests.support.transfer import SAMPLES, all_games, results


@pytest.fixture
def run(environ):
    def invoke(*arguments, status=0, **variables):
        env = environ | {"LC_ALL": "C"} | variables
        result = CliRunner().invoke(
            main, list(map(str, arguments)), env=env, catch_exceptions=False
        )
        assert result.exit_code == status, result.output
        return result.output

    return invoke


@pytest.fixture
def database(environ):
    return Path(environ["LAMA_DATA_DIR"]) / "lama.sqlite3"


def query(path, statement):
    with closing(sqlite3.connect(path)) as file, file:
        return file.execute(statement).fetchall()


def test_import_previews_imports_and_undoes(family, run):
    file = SAMPLES / "points.csv"
    assert "2026-03-06  Sølvi 8 *, Åse 41, Jürgen 15" in run("import", file, "--dry-run")
    assert all_games(family) == []
    report = json.loads(run("import", file, "--json", "--player", "åse", "Mum"))
    assert results(report) == [{"Sølvi": 8, "Mum": 41, "Jürgen": 15}]
    assert report["id"] in run("undo-import")
    assert "Removed games: 1" in run("undo-import", report["id"])


def test_import_says_what_is_wrong(family, run, tmp_path):
    (file := tmp_path / "sheet").write_text("A,B\n5+5,2\n")
    assert "add --plus cards or sum" in run("import", file)
    file.write_bytes(b"")
    assert "The file is empty" in run("import", file, status=1)


def test_an_export_is_piped_into_another_group(family, neighbours, run, environ, tmp_path):
    family.play([(1, 2)], ["Sølvi", "Åse"])
    file = run("export", "--group", "Family")
    done = run_command(environ, "import", "-", "--group", "Neighbours", input=file)
    assert "Imported: 1." in done.stdout
    run("export", tmp_path / "games.csv", "--group", "Neighbours")
    assert "Sølvi" in (tmp_path / "games.csv").read_text("utf-8")


@pytest.mark.postgres_only
def test_on_postgresql_the_commands_name_its_own_tools(run):
    assert "pg_dump" in run("backup", status=1)
    assert "pg_restore" in run("restore", __file__, status=1)


@pytest.mark.sqlite_only
class TestBackups:
    def test_a_restore_under_a_running_app_keeps_what_it_replaces(self, family, run, database):
        game = family.play([(1, 2)])
        backup = run("backup").strip()
        family.add_round(game, 3, 4)
        output = run("restore", backup)
        assert totals(family.read(game)) == [1, 2]
        (kept,) = (database.parent / "backups").glob("before-restore-*")
        assert str(kept) in output
        run("restore", kept)
        assert totals(family.read(game)) == [4, 6]

    def test_a_backup_is_one_private_file_and_overwrites_nothing(self, family, run, tmp_path):
        (folder := tmp_path / "copies").mkdir()
        run("backup", folder)
        (file,) = folder.iterdir()
        assert file.stat().st_mode & 0o077 == 0
        assert "exists already" in run("backup", file, status=1)
        assert "could not be written" in run("backup", folder / "no" / "where", status=1)

    def test_old_keys_work_on_another_machine(self, family, run, make_app, tmp_path):
        game = family.play([(1, 2)])
        elsewhere = {"LAMA_DATA_DIR": str(tmp_path / "elsewhere")}
        run("restore", run("backup").strip(), **elsewhere)
        api = Api(make_app(**elsewhere), family.keys["viewer"])
        assert totals(answered(api.get(f"/games/{game['id']}"))) == [1, 2]

    def test_a_restore_revives_no_replaced_key(self, app, family, run):
        backup = run("backup").strip()
        answered(family.host.post("/group/keys/player"))
        newer = Api(app, answered(family.host.get("/group"))["keys"]["player"])
        assert "stay replaced" in run("restore", backup)
        assert refused(family.player.get("/games"), 401) == "key_invalid"
        answered(newer.get("/games"))

    def test_a_newer_backup_brings_its_newer_keys(self, app, family, run, make_app, tmp_path):
        elsewhere = {"LAMA_DATA_DIR": str(tmp_path / "elsewhere")}
        run("restore", run("backup").strip(), **elsewhere)
        newer = answered(family.host.post("/group/keys/player"))["keys"]["player"]
        assert "stay replaced" not in run("restore", run("backup").strip(), **elsewhere)
        other_machine = make_app(**elsewhere)
        answered(Api(other_machine, newer).get("/games"))
        older = Api(other_machine, family.keys["player"])
        assert refused(older.get("/games"), 401) == "key_invalid"

    def test_a_deleted_group_comes_back_without_its_replaced_key(self, app, family, run):
        backup = run("backup").strip()
        answered(family.host.post("/group/keys/player"))
        assert family.host.delete("/group", {"name": "Family"}).status_code == 204
        for _ in range(2):
            assert "stay replaced" in run("restore", backup)
            assert refused(family.player.get("/games"), 401) == "key_invalid"
            fresh = answered(family.host.get("/group"))["keys"]["player"]
            answered(Api(app, fresh).get("/games"))
            assert family.host.delete("/group", {"name": "Family"}).status_code == 204

    def test_what_a_phone_knew_before_a_restore_is_stale_after_it(self, family, run):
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

    def test_a_bad_backup_changes_nothing(self, family, run, tmp_path):
        good = Path(run("backup").strip()).read_bytes()
        game = family.play([(1, 2)])
        file = tmp_path / "bad"
        for content, statement, reason in [
            (b'{"format": "lama-scorer"}', None, "not a backup"),
            (good[: len(good) // 2], None, "is damaged"),
            (good[:8192] + b"\xff" * (len(good) - 8192), None, "is damaged"),
            (good, "DELETE FROM groups", "is damaged"),
            (good, "UPDATE alembic_version SET version_num = '9999'", "newer release"),
            (good, "ALTER TABLE games DROP COLUMN location", "could not be restored"),
            (b"", "CREATE TABLE recipes (name)", "not a database of lama-scorer"),
        ]:
            file.write_bytes(content)
            if statement:
                query(file, statement)
            assert reason in run("restore", file, status=1)
            assert family.read(game) == game

    def test_a_damaged_database_is_set_aside(self, app, family, run, database):
        game = family.play([(1, 2)])
        backup = run("backup").strip()
        with app.app_context():
            db.engine.dispose()
        database.write_bytes(b"wreck" * 1000)
        run("restore", backup)
        assert totals(family.read(game)) == [1, 2]
        (kept,) = (database.parent / "backups").glob("before-restore-*")
        assert kept.read_bytes() == b"wreck" * 1000

    def test_a_newer_database_is_replaced_only_when_its_server_is_stopped(
        self, app, family, run, database
    ):
        backup = run("backup").strip()
        answered(family.host.post("/group/keys/player"))
        query(database, "UPDATE alembic_version SET version_num = '9999'")
        assert "Stop the server" in run("restore", backup, status=1)
        with app.app_context():
            db.engine.dispose()
        run("restore", backup)
        answered(family.host.get("/games"))
        assert refused(family.player.get("/games"), 401) == "key_invalid"

    def test_a_migration_takes_a_backup_that_can_be_restored(
        self, family, run, database, later_release
    ):
        game = family.play([(1, 2)])
        revision = query(database, "SELECT version_num FROM alembic_version")
        assert not (database.parent / "backups").exists()
        later_release()
        migrate(URL.create("sqlite", database=str(database)))
        (backup,) = (database.parent / "backups").glob("before-migration-*")
        assert query(backup, "SELECT version_num FROM alembic_version") == revision
        family.add_round(game, 3, 4)
        run("restore", backup)
        assert totals(family.read(game)) == [1, 2]
        assert query(database, "SELECT version_num FROM alembic_version") == [("later",)]


@pytest.fixture
def later_release(tmp_path, monkeypatch):
    """Call it to add a migration on top of the real ones."""

    def upgrade():
        folder = shutil.copytree(migrating.MIGRATIONS, tmp_path / "migrations")
        script = (
            f"revision, down_revision = 'later', {known_revisions()[0]!r}\ndef upgrade(): pass\n"
        )
        (folder / "versions" / "later.py").write_text(script)
        monkeypatch.setattr(migrating, "MIGRATIONS", folder)

    return upgrade


def test_import_takes_a_date_for_games_without_one(family, run):
    file = SAMPLES / "running-totals.tsv"
    assert "2024-12-24  Sølvi 8" in run("import", file, "--dry-run", "--date", "2024-12-24")
