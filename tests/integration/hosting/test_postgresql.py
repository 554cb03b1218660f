"""PostgreSQL as it is met: restarted, behind a pooler, in another encoding, out of room."""

import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from itertools import chain

import pytest
import requests
from sqlalchemy import make_url

from scripts.postgres import running_cluster
from tests.support.client import Household, answered, refused
from tests.support.postgres import POSTGRES, execute, temporary_database
from tests.support.server import Server, WarmServer, health, post_round

pytestmark = pytest.mark.postgres_only
PGBOUNCER = shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")


class PgBouncer(Server):
    """Runs PgBouncer in transaction mode, with fewer connections to PostgreSQL than clients."""

    def __init__(self, folder, url):
        super().__init__({}, folder / "pgbouncer.log")
        self.settings, behind = folder / "pgbouncer.ini", make_url(url)
        self.database_url = f"postgresql://{behind.username}@127.0.0.1:{self.port}/lama"
        self.settings.write_text(
            f"[databases]\nlama = host={behind.host} port={behind.port} "
            f"dbname={behind.database} user={behind.username}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {self.port}\nunix_socket_dir =\n"
            "auth_type = any\npool_mode = transaction\ndefault_pool_size = 3\n"
        )

    def command(self):
        user = ["--user=nobody"] if os.geteuid() == 0 else []  # PgBouncer refuses to run as root.
        return [PGBOUNCER, *user, self.settings]


@pytest.mark.skipif(not PGBOUNCER, reason="Needs pgbouncer.")
def test_migrations_and_racing_writes_go_through_pgbouncer(environ, make_app, tmp_path):
    with PgBouncer(tmp_path, environ["LAMA_DATABASE_URL"]) as pooler:
        pooled = environ | {"LAMA_DATABASE_URL": pooler.database_url}
        family = Household(make_app(**pooled), "Family")
        games = [family.start() for _ in range(8)]

        def play(game):
            """Six players repeat a statement often enough for the driver to want to prepare it."""
            url, body = f"{server.url}/api/v1/games", {"players": list("ABCDEF")}
            for number in range(1, 13):
                yield post_round(server, family, game, number)
                yield requests.post(url, json=body, headers=family.player.headers, timeout=30)

        with WarmServer(pooled, tmp_path / "log") as server, ThreadPoolExecutor(8) as pool:
            answers = chain.from_iterable(pool.map(list, map(play, games)))
            assert [answer.status_code for answer in answers] == [201] * 192
        assert [len(family.read(game)["rounds"]) for game in games] == [12] * 8


def test_a_restart_while_idle_goes_unnoticed_and_an_outage_ends_by_itself(
    environ, make_app, tmp_path
):
    with running_cluster() as cluster:
        own = environ | {"LAMA_DATABASE_URL": cluster.url}
        family = Household(make_app(**own), "Family")
        game = family.start()
        with WarmServer(own, tmp_path / "log") as server:
            with ThreadPoolExecutor(4) as pool:  # This makes the server open several connections.
                assert all(answer.ok for answer in pool.map(health, [server] * 12))
            cluster.stop()
            cluster.start()
            assert post_round(server, family, game, 1).status_code == 201
            assert health(server).ok

            cluster.stop()
            outage = post_round(server, family, game, 2)
            page = requests.get(f"{server.url}/", headers=family.player.headers, timeout=30)
            cluster.start()
            assert outage.json()["code"] == "storage_unavailable"
            assert (page.status_code, "Try again" in page.text) == (503, True)
            assert len(post_round(server, family, game, 2).json()["rounds"]) == 2


@pytest.mark.parametrize("encoding", ["SQL_ASCII", "LATIN1"])
def test_a_database_that_is_not_utf8_is_refused_with_the_cause(run, encoding):
    options = f"ENCODING '{encoding}' LOCALE 'C' TEMPLATE template0"
    with temporary_database(POSTGRES, options) as url:
        said = run("group", "create", "Sølvi’s", status=1, LAMA_DATABASE_URL=url)
    assert f"has the encoding {encoding}" in said
    assert "UTF-8" in said


def test_a_write_that_postgresql_has_no_room_for_is_called_a_full_disk(environ, family):
    answered(family.viewer.get("/health"))
    execute(
        environ["LAMA_DATABASE_URL"],
        """CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS
           'BEGIN RAISE disk_full; END';
           CREATE TRIGGER no_room BEFORE INSERT ON games EXECUTE FUNCTION no_room()""",
    )
    for answer in (
        family.player.post("/games", {"players": ["A", "B"]}),
        family.viewer.get("/health"),
    ):
        assert refused(answer, 503) == "storage_unavailable"
        assert "disk is full" in answer.json["detail"]


def test_backups_are_left_to_postgresqls_own_tools(family, run):
    assert "pg_dump" in run("backup", status=1)
    assert "pg_restore" in run("restore", __file__, status=1)
    assert "makes no backups by itself" in family.host.page("/settings").text
