"""The backups that are made unasked: daily, and before a change that cannot be undone."""

import os
import shutil
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
import requests

from lama_scorer.storage.backups import Backup, days_then_months, latest_changes
from tests.support.client import answered, refused
from tests.support.server import WarmServer, health, post_round, wait_until

from .sqlite_files import disconnect, query, zero_pages

pytestmark = pytest.mark.sqlite_only
NOON = datetime(2026, 3, 6, 12).astimezone(UTC)


@pytest.fixture
def folder(database):
    return database.parent / "backups"


@pytest.fixture
def serve_briefly(environ, tmp_path):
    def start_and_stop():
        with WarmServer(environ, tmp_path / "log") as server:
            health(server)
            server.stop()

    return start_and_stop


def games_in(folder, pattern="*"):
    """How many games each backup holds, fewest first."""
    return sorted(query(file, "SELECT count(*) FROM games")[0][0] for file in folder.glob(pattern))


def redate(file, time):
    """Makes it a backup that was made while the clock showed that time."""
    number = file.name.rpartition("-")[2]
    return file.rename(file.with_name(f"lama-daily-{time:%Y%m%d-%H%M%S}-{number}"))


def thinned(times, worth_keeping):
    kept = []
    for number, time in enumerate(times):
        kept = [Backup(number, time, "", Path()), *kept]
        kept = sorted(set(worth_keeping(kept)), reverse=True)
    return kept


def test_a_day_with_a_change_keeps_its_last_state_and_other_days_nothing(
    family, folder, serve_briefly
):
    for games in (1, 2):
        family.start()
        serve_briefly()
        assert games_in(folder) == [games]
    redate(next(folder.iterdir()), NOON)
    answered(family.viewer.get("/leaderboard"))
    serve_briefly()
    assert games_in(folder) == [2]
    family.start()
    serve_briefly()
    assert games_in(folder) == [2, 3]


@pytest.mark.parametrize("error", [timedelta(days=400), timedelta(hours=3)])
def test_the_advice_names_the_newest_backup_whatever_the_clock_said(
    app, family, database, folder, serve_briefly, run, error
):
    family.start()
    serve_briefly()
    redate(next(folder.iterdir()), datetime.now(UTC) + error)
    family.start()
    serve_briefly()
    disconnect(app)
    database.unlink()
    advised = run("group", "list", status=1).split()[-1]
    assert "Games: 2." in run("restore", advised)


def test_years_of_backups_thin_to_days_then_months():
    kept = thinned((NOON + timedelta(days=day) for day in range(3 * 365)), days_then_months)
    days = [backup.made_at.astimezone().date() for backup in kept]
    assert (len(days), (days[0] - days[13]).days) == (14 + 12, 13)
    assert len({(day.year, day.month) for day in days[14:]}) == 12
    assert all((day + timedelta(days=1)).day == 1 for day in days[15:])


def test_many_changes_leave_the_latest_ten_and_the_first_of_each_of_seven_days():
    times = [NOON + timedelta(days=day, minutes=n) for day in range(30) for n in range(50)]
    kept = [backup.made_at for backup in thinned(times, latest_changes)]
    assert sorted(kept) == times[::50][-7:] + times[-10:]


def test_thinning_spares_other_backups_and_goes_on_from_those_without_a_number(
    family, folder, serve_briefly, run
):
    by_hand = Path(run("backup").strip())
    for year in range(2040, 2070):
        shutil.copy(by_hand, folder / f"lama-daily-{year}0101-120000.sqlite3")
    family.start()
    serve_briefly()
    assert games_in(folder, "*daily*") == [0] * 25 + [1]
    assert by_hand.exists()


def test_a_deleted_group_outlasts_the_days_later_backups(family, folder, serve_briefly, run):
    games = [family.start() for _ in range(12)]
    serve_briefly()
    assert family.host.delete("/group", {"name": "Family"}).status_code == 204
    serve_briefly()
    assert games_in(folder) == [0, 12]
    run("restore", *folder.glob("before-delete-*"))
    assert [family.read(game) for game in games] == games


def test_a_merge_can_be_undone_and_a_refused_or_dry_one_makes_no_backup(family, folder, run):
    (a, b), (c, _) = (family.start(names)["players"] for names in ("AB", "CD"))
    merge = f"/players/{a['id']}/merge"
    assert family.host.post(merge, {"into": b["id"]}).status_code == 409
    answered(family.host.post(f"{merge}?dry_run=true", {"into": c["id"]}))
    assert not folder.exists()
    answered(family.host.post(merge, {"into": c["id"]}))
    run("restore", *folder.glob("before-merge-*"))
    assert answered(family.viewer.get(f"/players/{a['id']}"))["name"] == "A"


def test_without_a_backup_nothing_is_deleted(family, folder):
    folder.touch()
    assert refused(family.host.delete("/group", {"name": "Family"}), 503) == "backup_failed"
    answered(family.host.get("/group"))


def test_a_damaged_database_displaces_no_backup(app, family, database, folder, server):
    wait_until(lambda: list(folder.glob("*daily*")))
    family.start()
    query(database, "UPDATE games SET draft = '{}'")
    server.stop()
    assert games_in(folder) == [0]
    assert "is damaged" in server.log_path.read_text()


def test_a_backup_that_has_rotted_is_made_anew(family, folder, serve_briefly):
    family.start()
    serve_briefly()
    zero_pages(next(folder.iterdir()), 1, 20)
    serve_briefly()
    assert games_in(folder) == [1]


def test_the_draft_that_a_power_cut_left_is_removed(family, folder, serve_briefly):
    folder.mkdir()
    (draft := folder / ".lama-1234.partial").touch()
    os.utime(draft, (0, 0))
    serve_briefly()
    assert not draft.exists()


def test_a_failed_backup_is_shown_to_the_host_until_one_succeeds(family, folder):
    folder.touch()
    answered(family.host.post("/group/keys/viewer"))
    assert "folder cannot be written" in answered(family.host.get("/backups"))["failure"]
    assert "The latest backup failed" in family.host.page("/settings").text
    folder.unlink()
    answered(family.host.post("/group/keys/viewer"))
    redate(next(folder.iterdir()), NOON)
    assert datetime.fromisoformat(answered(family.host.get("/backups"))["last_made_at"]) == NOON
    page = family.host.page("/settings").text
    assert "Last backup: 6 Mar 2026" in page
    assert "backup failed" not in page


def test_where_visitors_become_hosts_the_folder_is_not_shown(family, make_app):
    client = make_app(LAMA_OPEN_SIGNUP="1").test_client()
    assert answered(client.get("/api/v1/backups", headers=family.host.headers))["folder"] is None


def test_serve_backs_up_at_its_start_and_its_end(environ, family, database, tmp_path):
    game, stick = family.start(), tmp_path / "stick"
    with WarmServer(environ | {"LAMA_BACKUP_DIR": str(stick)}, tmp_path / "log") as server:
        status = f"{server.url}/api/v1/backups"
        wait_until(lambda: requests.get(status, headers=family.host.headers).json()["last_made_at"])
        assert post_round(server, family, game, 1).ok
        server.stop()
    assert query(max(stick.iterdir()), "SELECT round_count FROM games") == [(1,)]
    assert f"kept in {database}\nDaily backups go to {stick}\n" in server.log_path.read_text()
