"""What holds for every format: previews, duplicates, all or nothing, and undoing."""

import json
from datetime import timedelta

import pytest
from sqlalchemy import func, select, update

from lama_scorer.api.transfer.schemas import ImportReportSchema
from lama_scorer.storage.columns import now
from lama_scorer.storage.database import db, write_transaction
from lama_scorer.storage.models import GameRow, Group
from lama_scorer.transfer import dates
from lama_scorer.transfer.importing.running import Progress, run_import
from lama_scorer.transfer.options import Options
from tests.support.client import answered, hands, player_id, refused
from tests.support.transfer import (
    SAMPLES,
    all_games,
    imported,
    long_sheet,
    player_names,
    previewed,
    results,
    send,
)

SHEET = "Round,A,B\n1,20,2\n2,21,3\n"


def rows_in(app, model):
    with app.app_context():
        return db.session.scalar(select(func.count()).select_from(model))


@pytest.fixture
def half_imported(app, family):
    """An import of 250 games, paused when it has staged some. Other requests get a context each."""
    steps = run_import(family.id, long_sheet(250).encode(), Options(listed=0))

    def advance(until):
        with app.app_context():
            return next(step for step in steps if until(step))

    advance(lambda step: step == Progress("saving", 200, 250))
    yield lambda: json.loads(advance(lambda step: not isinstance(step, Progress)).json)
    with app.app_context():
        steps.close()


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
        response = family.host.post("/imports?dry_run=true", data=SHEET, content_type=kind)
        assert answered(response)["imported"] == 1


def test_a_longer_file_adds_only_its_new_games_in_order(family):
    imported(family, long_sheet(3))
    report = imported(family, long_sheet(30))
    assert (report["imported"], report["duplicates"]) == (27, 3)
    firsts = [game["rounds"][0]["hands"][0]["points"] for game in all_games(family)]
    assert firsts == [n % 20 + 1 for n in range(30)]


def test_an_undated_game_is_known_again_on_another_day(family, monkeypatch):
    imported(family, SHEET)
    monkeypatch.setattr(dates, "now", lambda: now() + timedelta(days=3))
    assert imported(family, SHEET)["duplicates"] == 1


def test_a_game_that_has_grown_since_it_was_imported_is_pointed_out(family):
    imported(family, "Date,A,B\n1.3.26,20,2\n")
    (warning,) = previewed(family, "Date,A,B\n1.3.26,20,2\n,21,1\n")["warnings"]
    assert "imported earlier" in warning["reason"]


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
            map(json.loads, send(family, file, progress="true", listed=1).text.splitlines())
        )

    *progress, last = lines(long_sheet(201))
    assert progress[-1] == {"progress": {"stage": "saving", "done": 200, "total": 201}}
    assert (last["report"]["imported"], len(last["report"]["games"])) == (201, 1)
    assert [line["problem"]["code"] for line in lines("?")] == ["unreadable_file"]


def test_tables_play_on_during_an_import_and_see_none_of_it(app, family, half_imported):
    assert rows_in(app, GameRow) == 200
    assert (all_games(family), player_names(family)) == ([], [])
    family.play([(1, 2)], ["A", "C"])
    report = half_imported()
    assert [player["new"] for player in report["players"]] == [False, True]
    assert (len(all_games(family)), player_names(family)) == (251, ["A", "B", "C"])
    assert rows_in(app, Group) == 1


def test_two_imports_of_one_file_at_once_add_it_once(family, half_imported):
    imported(family, long_sheet(250), listed=0)
    assert half_imported()["duplicates"] == 250
    assert len(all_games(family)) == 250


def test_an_import_that_is_cut_off_leaves_nothing(app, family):
    with app.app_context():
        steps = run_import(family.id, long_sheet(250).encode(), Options(listed=0))
        assert Progress("saving", 200, 250) in steps
        steps.close()
    assert (rows_in(app, GameRow), rows_in(app, Group)) == (0, 1)


@pytest.mark.usefixtures("half_imported")
def test_what_a_dead_server_staged_is_swept_up(app, family):
    with app.app_context(), write_transaction():
        db.session.execute(update(Group).values(created_at=now() - timedelta(days=1)))
    imported(family, SHEET)
    assert (rows_in(app, GameRow), rows_in(app, Group)) == (1, 1)


def test_undoing_spares_corrected_games_and_players_in_use(family, neighbours):
    sheet = "A,B\n1,2\nC,D\n1,2\nE,F\n1,2\n"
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
        assert ImportReportSchema().validate(previewed(family, file)) == {}
