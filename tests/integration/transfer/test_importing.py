"""What holds for every format: previews, duplicates, all or nothing, and undoing."""

import json
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta

import pytest
from sqlalchemy import func, select
from sqlalchemy.exc import OperationalError

from lama_scorer.api.transfer.schemas import ImportReportSchema
from lama_scorer.config import settings
from lama_scorer.scorebook import clock
from lama_scorer.scorebook.new_games import insert_games
from lama_scorer.storage.columns import now
from lama_scorer.storage.database import db
from lama_scorer.storage.models import GameRow, Group, Import, Player
from lama_scorer.transfer.importing import running
from tests.support.client import answered, hands, player_id, refused
from tests.support.transfer import (
    SAMPLES,
    all_games,
    exported,
    imported,
    long_sheet,
    player_names,
    previewed,
    results,
    send,
)

pytestmark = pytest.mark.postgres_too

SHEET = "Round,A,B\n1,20,2\n2,21,3\n"


def rows_in(app, model):
    with app.app_context():
        return db.session.scalar(select(func.count()).select_from(model))


@pytest.fixture
def meanwhile(monkeypatch):
    """Takes what is to happen once the next import has been planned, and before it is stored."""
    waiting, make_report = [], running.Report

    def report_of(**figures):
        report = make_report(**figures)
        if waiting:
            with ThreadPoolExecutor(1) as another_phone:
                another_phone.submit(waiting.pop()).result()
        return report

    monkeypatch.setattr(running, "Report", report_of)
    return waiting.append


def test_a_preview_changes_nothing(family):
    report = previewed(family, SHEET)
    assert (report["id"], report["imported"]) == (None, 1)
    assert [(player["name"], player["new"]) for player in report["players"]] == [
        ("A", True),
        ("B", True),
    ]
    assert (all_games(family), player_names(family)) == ([], [])


def test_importing_takes_the_host_and_exporting_a_player(family):
    assert refused(family.player.post("/imports", data=SHEET), 403) == "key_too_weak"
    assert refused(family.viewer.get("/export"), 403) == "key_too_weak"


def test_the_content_type_is_ignored(family):
    for kind in ("application/json", "application/x-www-form-urlencoded", "multipart/form-data"):
        response = family.host.post(
            "/imports?dry_run=true", data=SHEET + "\n" * 600_000, content_type=kind
        )
        assert answered(response)["imported"] == 1


def test_a_longer_file_adds_only_its_new_games_in_order(family):
    imported(family, long_sheet(3))
    report = imported(family, long_sheet(30))
    assert (report["imported"], report["duplicates"]) == (27, 3)
    firsts = [game["rounds"][0]["hands"][0]["points"] for game in all_games(family)]
    assert firsts == [n % 20 + 1 for n in range(30)]


def test_an_undated_game_is_known_again_on_another_day(family, monkeypatch):
    imported(family, SHEET)
    monkeypatch.setattr(clock, "now", lambda: now() + timedelta(days=3))
    assert imported(family, SHEET)["duplicates"] == 1


def test_an_undated_sheet_after_midnight_belongs_to_the_night_that_is_on(family, monkeypatch):
    monkeypatch.setattr(clock, "now", lambda: datetime.fromisoformat("2026-03-07T01:15+01:00"))
    report = imported(family, SHEET)
    assert (report["games"][0]["night"], report["games"][0]["date_only"]) == ("2026-03-06", True)
    assert "so it is 06.03.2026" in report["warnings"][0]["reason"]


def test_a_bare_date_keeps_its_night_in_any_time_zone_and_in_the_csv_export(family, neighbours):
    imported(family, long_sheet(1))
    answered(family.host.patch("/group", {"timezone": "America/Los_Angeles"}))
    imported(neighbours, exported(family, "csv"))
    for (game,) in map(all_games, (family, neighbours)):
        assert (game["night"], game["date_only"]) == ("2026-03-06", True)


def test_a_date_in_the_future_is_pointed_out(family):
    (warning,) = previewed(family, SHEET, date="2162-03-06")["warnings"]
    assert warning["reason"] == "The date 06.03.2162 lies in the future."


def test_new_names_can_be_mapped_to_players(family):
    kari = player_id(family.start(["Kari", "Ola"]), "Kari")
    twice = previewed(family, SHEET, players=json.dumps({"A": "Kari", "B": "kari"}))
    assert "both stand for Kari" in twice["skipped"][0]["reason"]
    report = imported(family, SHEET, players=json.dumps({"a": kari, "B": "ola"}))
    assert results(report) == [{"Kari": 41, "Ola": 5}]
    assert imported(family, SHEET)["duplicates"] == 1
    assert player_names(family) == ["Kari", "Ola"]
    assert refused(send(family, SHEET, players="[1]"), 422) == "invalid_fields"


def test_a_retry_gets_the_first_answer_even_after_an_undo(family):
    key = {"Idempotency-Key": "once"}
    first = imported(family, SHEET, headers=key)
    answered(family.host.delete(f"/imports/{first['id']}"))
    assert imported(family, SHEET, headers=key) == first
    assert all_games(family) == []
    assert refused(send(family, long_sheet(1), headers=key), 422) == "idempotency_key_reused"


def test_progress_and_then_the_report_or_a_problem_come_as_lines(family):
    def lines(file):
        return list(
            map(
                json.loads,
                send(family, file, progress="true", accept="true", listed=1).text.splitlines(),
            )
        )

    *progress, last = lines(long_sheet(201))
    assert [tuple(line["progress"].values()) for line in progress] == [
        ("reading", 200, None),
        ("checking", 0, 201),
        ("checking", 200, 201),
        ("saving", 0, 201),
    ]
    assert (last["report"]["imported"], len(last["report"]["games"])) == (201, 1)
    assert [line["problem"]["code"] for line in lines("?")] == ["unreadable_file"]


def test_tables_play_on_during_an_import_and_see_none_of_it(family, meanwhile):
    def play():
        assert (all_games(family), player_names(family)) == ([], [])
        family.play([(1, 2)], ["A", "C"])

    meanwhile(play)
    report = imported(family, long_sheet(3))
    assert [player["new"] for player in report["players"]] == [False, True]
    assert (len(all_games(family)), player_names(family)) == (4, ["A", "B", "C"])


def test_two_imports_of_one_file_at_once_add_it_once(family, meanwhile):
    family.start(["A", "B"])
    meanwhile(lambda: imported(family, long_sheet(3)))
    assert imported(family, long_sheet(3))["duplicates"] == 3
    assert len(all_games(family)) == 4


def test_a_player_who_is_merged_during_an_import_gets_no_game(family, meanwhile):
    one, other = (answered(family.host.post("/players", {"name": n}), 201)["id"] for n in "AZ")
    meanwhile(lambda: answered(family.host.post(f"/players/{one}/merge", {"into": other})))
    assert results(imported(family, SHEET)) == [{"Z": 41, "B": 5}]


def test_an_import_that_fails_at_its_last_step_leaves_nothing(app, family, monkeypatch):
    def insert_and_fail(rows):
        insert_games(rows)
        raise OperationalError("COMMIT", None, Exception("disk I/O error"))

    monkeypatch.setattr(running, "insert_games", insert_and_fail)
    assert send(family, long_sheet(3), accept="true").status_code >= 500
    assert [rows_in(app, model) for model in (GameRow, Player, Import, Group)] == [0, 0, 0, 1]


def test_undoing_spares_corrected_games_and_players_in_use(family, neighbours):
    sheet = "A,B\n11,2\nC,D\n11,2\nE,F\n11,2\n"
    report = imported(family, sheet)
    corrected = report["games"][0]
    body = {"hands": hands(corrected, 3, 4)}
    answered(family.player.put(f"/games/{corrected['id']}/rounds/1", body))
    live = family.start(["C", "G"])
    path = f"/imports/{report['id']}"
    assert [item["game_count"] for item in answered(family.host.get("/imports"))["items"]] == [3]
    assert refused(neighbours.host.delete(path), 404) == "not_found"

    undone = answered(family.host.delete(path))
    assert list(undone.values()) == [2, 1, 3, 3]
    assert {game["id"] for game in all_games(family)} == {corrected["id"], live["id"]}
    assert player_names(family) == ["A", "B", "C", "G"]
    assert refused(family.host.delete(path), 404) == "not_found"
    assert imported(family, sheet)["imported"] == 2


def test_a_backup_is_taken_before_an_import_is_undone(app, family):
    answered(family.host.delete(f"/imports/{imported(family, SHEET)['id']}"))
    with app.app_context():
        if database := settings().sqlite_path:
            assert len(list(database.parent.glob("backups/*before-undo*"))) == 1


def test_statistics_follow_an_import_and_its_undoing(family):
    def leaders():
        return [line["name"] for line in answered(family.viewer.get("/leaderboard"))["items"]]

    assert leaders() == []
    report = imported(family, SHEET)
    assert leaders() == ["B", "A"]
    answered(family.host.delete(f"/imports/{report['id']}"))
    assert leaders() == []


def test_the_report_is_as_the_api_document_describes_it(family):
    paths = answered(family.viewer.get("/openapi.json"))["paths"]
    content = paths["/api/v1/imports"]["post"]["responses"]["200"]["content"]
    assert content["application/json"]["schema"]["$ref"].endswith("/ImportReport")
    assert "application/json" in paths["/api/v1/export"]["get"]["responses"]["200"]["content"]
    for file in (SHEET, "A,B\n5+5,1", (SAMPLES / "bgstats.json").read_bytes()):
        assert previewed(family, file).keys() == ImportReportSchema().fields.keys()
