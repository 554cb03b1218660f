"""A real file system of a few megabytes, mounted where only the test's own processes see it."""

import json
import shutil
import subprocess
from contextlib import suppress
from pathlib import Path

import pytest
import requests

from lama_scorer.storage.migrating import migrate, migration_transaction
from lama_scorer.storage.sqlite_files import copy_database, sqlite_url
from tests.support.server import (
    COMMAND,
    ROOT,
    Server,
    health,
    post_round,
    process_environment,
    wait_until,
)
from tests.support.snapshots import insert_rows, read_snapshot

from .sqlite_files import query

pytestmark = pytest.mark.sqlite_only


class Disk:
    def __init__(self, folder, holder):
        self.folder, self.environ = folder, {"LAMA_DATA_DIR": str(folder)}
        self.from_outside = Path(f"/proc/{holder.pid}/root{folder}")
        self.enter = [
            "nsenter",
            f"-t{holder.pid}",
            "-U",
            "-m",
            f"-w{ROOT}",
            "--preserve-credentials",
        ]

    def receive(self, database, tmp_path):
        copy_database(database, tmp_path / "moving")
        query(tmp_path / "moving", "PRAGMA journal_mode = WAL")
        shutil.copyfile(tmp_path / "moving", self.from_outside / "lama.sqlite3")

    def fill(self, leaving=0):
        with (self.from_outside / "filler").open("wb", buffering=0) as filler:
            with suppress(OSError):
                while filler.write(bytes(4096)):
                    pass
            filler.truncate(filler.tell() - leaving)

    def make_room(self):
        (self.from_outside / "filler").unlink()

    def make_read_only(self):
        subprocess.run([*self.enter, "mount", "-o", "remount,bind,ro", self.folder], check=True)

    def run(self, *arguments, **variables):
        command = [*self.enter, *COMMAND, *arguments]
        environ = process_environment(self.environ | variables)
        return subprocess.run(command, env=environ, capture_output=True, text=True, timeout=120)


class ServerOn(Server):
    def __init__(self, disk, log_path):
        super().__init__(disk.environ, log_path)
        self.disk = disk

    def command(self):
        return [*self.disk.enter, *super().command()]


@pytest.fixture
def disk(tmp_path):
    if not shutil.which("unshare"):
        pytest.skip("A file system of one's own needs Linux's unshare.")
    (folder := tmp_path / "disk").mkdir()
    script = 'mount -t tmpfs -o size=8m small "$0" && echo mounted && read -r _'
    command = ["unshare", "--map-root-user", "--mount", "sh", "-c", script, folder]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        if not holder.stdout.readline():
            pytest.skip("This machine lets no file system be mounted.")
        yield Disk(folder, holder)


def test_a_full_disk_is_called_so_loses_nothing_and_is_over_once_there_is_room(
    disk, family, database, tmp_path
):
    game = family.start()
    disk.receive(database, tmp_path)
    with ServerOn(disk, tmp_path / "log") as server:
        assert post_round(server, family, game, 1).ok
        wait_until(lambda: list(disk.from_outside.glob("backups/*.sqlite3")))
        disk.fill()
        for answer in (post_round(server, family, game, 2), health(server)):
            assert (answer.status_code, answer.json()["code"]) == (503, "storage_unavailable")
            assert "disk is full" in answer.json()["detail"]
        assert requests.get(f"{server.url}/games/{game['id']}", headers=family.player.headers).ok
        disk.make_room()
        assert health(server).ok
        assert len(post_round(server, family, game, 2).json()["rounds"]) == 2


def test_neither_a_backup_nor_an_import_takes_the_room_for_rounds(disk, family, database, tmp_path):
    game = family.start()
    disk.receive(database, tmp_path)
    disk.fill(leaving=600_000)
    sheet = "\n".join(
        f"{2000 + n // 12}-{n % 12 + 1:02}-01\nA,B\n30,1\n10,{n % 9 + 1}\n" for n in range(300)
    )
    with ServerOn(disk, tmp_path / "log") as server, requests.Session() as host:
        host.headers.update(family.host.headers)
        failure = wait_until(lambda: host.get(f"{server.url}/api/v1/backups").json()["failure"])
        assert "disk for backups is full" in failure
        assert post_round(server, family, game, 1).ok
        refusal = host.post(f"{server.url}/api/v1/imports?accept=true", data=sheet)
        assert "disk is full" in refusal.json()["detail"]
        assert health(server).ok
        assert post_round(server, family, game, 2).ok
        assert len(host.get(f"{server.url}/api/v1/games").json()["items"]) == 1


def test_on_a_full_disk_commands_say_so_and_the_history_can_be_rescued(
    disk, family, database, tmp_path
):
    family.play([(1, 2)])
    disk.receive(database, tmp_path)
    (disk.from_outside / "secret").write_text("s" * 40)
    disk.fill()
    assert "is full" in disk.run("serve", "--host", "127.0.0.1", "--port", "0").stderr
    assert disk.run("backup", tmp_path / "rescued").returncode == 0
    assert query(tmp_path / "rescued", "SELECT round_count FROM games") == [(1,)]
    assert len(json.loads(disk.run("export").stdout)["games"]) == 1


def test_a_file_that_does_not_fit_leaves_the_earlier_one_and_nothing_else(disk, environ, family):
    family.play([(1, 2)])
    (disk.from_outside / "games.json").write_text("earlier")
    disk.fill()
    for command in (["export", disk.folder / "games.json"], ["backup", disk.folder]):
        failed = disk.run(*command, **environ)
        assert failed.returncode == 1
        assert "disk is full" in failed.stderr or "No space" in failed.stderr
    assert (disk.from_outside / "games.json").read_text() == "earlier"
    assert {path.name for path in disk.from_outside.iterdir()} == {"filler", "games.json"}


def test_backup_and_export_work_from_a_read_only_folder_of_an_earlier_release(disk, tmp_path):
    snapshot, earlier = read_snapshot("0002"), tmp_path / "earlier"
    migrate(sqlite_url(earlier), "0002")
    with migration_transaction(sqlite_url(earlier)) as connection:
        insert_rows(connection, snapshot["tables"])
    disk.receive(earlier, tmp_path)
    disk.make_read_only()
    assert disk.run("backup", tmp_path / "copy").returncode == 0
    assert query(tmp_path / "copy", "SELECT * FROM games") == query(earlier, "SELECT * FROM games")
    assert "Sølvi" in disk.run("export", "--format", "csv").stdout


def test_a_read_only_folder_gives_up_the_rounds_that_a_killed_server_left_in_its_log(
    disk, family, database, tmp_path
):
    game = family.play([(1, 2)])
    for file in database.parent.glob("lama.sqlite3*"):
        shutil.copyfile(file, disk.from_outside / file.name)
    disk.make_read_only()
    assert disk.run("backup", tmp_path / "copy").returncode == 0
    assert query(tmp_path / "copy", "SELECT id, round_count FROM games") == [(game["id"], 1)]
