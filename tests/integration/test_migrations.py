import subprocess

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import NullPool, create_engine, text

from lama_scorer.config import load_settings
from lama_scorer.errors import SetupError
from lama_scorer.storage.database import Base, db
from lama_scorer.storage.migrating import (
    migrate,
    migration_transaction,
)
from tests.support.client import Api, answered
from tests.support.databases import holds
from tests.support.server import COMMAND, ROOT, process_environment
from tests.support.snapshots import FOLDER, insert_rows, read_snapshot

pytestmark = pytest.mark.postgres_too


def test_models_and_migrations_agree(app):
    with app.app_context():
        context = MigrationContext.configure(db.session.connection())
        assert compare_metadata(context, Base.metadata) == []


@pytest.mark.parametrize("revision", sorted(path.stem for path in FOLDER.glob("*.json")))
def test_a_populated_database_of_each_revision_upgrades_whole(environ, make_app, revision):
    snapshot = read_snapshot(revision)
    url = load_settings(environ).database_url
    migrate(url, revision)
    with migration_transaction(url) as connection:
        insert_rows(connection, snapshot["tables"])
    app = make_app()
    with app.app_context():
        for table, rows in snapshot["tables"].items():
            assert db.session.scalar(text(f"SELECT count(*) FROM {table}")) == len(rows) > 0
    host = Api(app, snapshot["host_key"])
    for path, earlier in snapshot["answers"].items():
        assert holds(answered(host.get(path)), earlier), path


def test_a_database_from_a_newer_release_is_refused_untouched(app, family, make_app):
    game = family.play([(1, 2)])
    with app.app_context():
        db.session.execute(text("UPDATE alembic_version SET version_num = '9999'"))
        db.session.commit()
    with pytest.raises(SetupError, match="newer release"):
        make_app()
    with app.app_context():
        assert db.session.scalar(text("SELECT version_num FROM alembic_version")) == "9999"
    assert family.read(game) == game


@pytest.mark.slow
def test_processes_that_start_together_on_an_empty_database_all_come_up(environ):
    options = {"env": process_environment(environ), "cwd": ROOT, "stdout": subprocess.DEVNULL}
    processes = [
        subprocess.Popen([*COMMAND, "group", "create", name], **options) for name in "ABCD"
    ]
    assert [process.wait(120) for process in processes] == [0] * 4
    engine = create_engine(load_settings(environ).database_url, poolclass=NullPool)
    with engine.connect() as connection:
        assert connection.scalar(text("SELECT count(*) FROM groups")) == 4


@pytest.mark.slow
def test_flask_db_works_from_a_checkout(environ):
    command = [COMMAND[0], "-m", "flask", "--app", "wsgi", "db", "check"]
    checked = subprocess.run(
        command, env=process_environment(environ), cwd=ROOT, capture_output=True
    )
    assert checked.returncode == 0, checked.stderr


@pytest.mark.sqlite_only
def test_sqlite_is_set_up_to_lose_nothing(app):
    with app.app_context():
        names = ("journal_mode", "synchronous", "foreign_keys", "fullfsync")
        assert [db.session.scalar(text(f"PRAGMA {name}")) for name in names] == ["wal", 2, 1, 1]
