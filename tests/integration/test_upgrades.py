"""What the migrations do to the rows that the first release wrote."""

import pytest
from sqlalchemy import text

from lama_scorer.config import load_settings
from lama_scorer.storage.database import db
from lama_scorer.storage.migrating import known_revisions, migrate, migration_transaction
from tests.support.client import Api, answered
from tests.support.snapshots import FOLDER, insert_rows, read_snapshot

pytestmark = pytest.mark.postgres_too


@pytest.fixture
def released():
    return read_snapshot("0002")


@pytest.fixture
def upgraded(environ, make_app, released):
    def upgrade():
        url = load_settings(environ).database_url
        migrate(url, "0002")
        with migration_transaction(url) as connection:
            insert_rows(connection, released["tables"])
        app = make_app()
        return app, Api(app, released["host_key"])

    return upgrade


def test_the_newest_revision_has_its_snapshot():
    assert (FOLDER / f"{known_revisions()[0]}.json").exists()


def test_what_a_killed_import_left_is_cleared_and_blocks_no_player(released, upgraded):
    tables = released["tables"]
    tables["groups"].append(tables["groups"][0] | {"id": "hidden"})
    tables["players"].append(tables["players"][0] | {"id": "idle", "name_key": "idle"})
    tables["games"].append(tables["games"][0] | {"id": "staged", "group_id": "hidden"})
    tables["seats"].append(tables["seats"][0] | {"game_id": "staged", "player_id": "idle"})
    app, host = upgraded()
    answered(host.delete("/players/idle"))
    with app.app_context():
        assert db.session.scalar(text("SELECT count(*) FROM groups")) == 1
        assert db.session.scalar(text("SELECT count(*) FROM games")) == len(tables["games"]) - 1


def test_a_retry_from_before_the_upgrade_gets_its_answer(released, upgraded):
    _app, host = upgraded()
    (receipt,) = released["tables"]["receipts"]
    game_id = released["answers"]["/games"]["items"][0]["id"]
    retry = host.post(f"/games/{game_id}/players", {"name": "C"}, {"Idempotency-Key": "k"})
    assert (retry.status_code, retry.text) == (201, receipt["body"])


def test_an_imported_game_with_only_a_date_keeps_it_in_another_time_zone(upgraded):
    _app, host = upgraded()
    answered(host.patch("/group", {"timezone": "Pacific/Honolulu"}))
    assert answered(host.get("/games"))["items"][-1]["night"] == "2025-01-01"
