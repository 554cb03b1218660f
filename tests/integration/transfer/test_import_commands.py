"""Importing and exporting on the command line."""

import json
import os
import pty
import subprocess
import sys

import pytest
from click.testing import CliRunner

from lama_scorer.cli import main
from lama_scorer.commands.transfer import imports
from lama_scorer.transfer import findings
from lama_scorer.transfer.importing import running
from tests.support.server import run_command
from tests.support.transfer import (
    SAMPLES,
    all_games,
    exported,
    long_sheet,
    player_names,
    results,
    send,
)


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


def test_import_previews_imports_and_undoes(family, run):
    file = SAMPLES / "points.csv"
    assert "2026-03-06  Sølvi 8 *, Åse 41, Jürgen 15" in run("import", file, "--dry-run")
    assert all_games(family) == []
    report = json.loads(run("import", file, "--json", "--yes", "--player", "åse", "Mum"))
    assert results(report) == [{"Sølvi": 8, "Mum": 41, "Jürgen": 15}]
    assert report["id"] in run("undo-import")
    assert "Removed games: 1" in run("undo-import", report["id"])


def test_import_says_what_is_wrong(family, run, tmp_path):
    (file := tmp_path / "sheet").write_text("A,B\n5+5,2\n")
    told = run("import", file, status=1)
    assert all(part in told for part in ("Who is “A”?", "add --plus cards or sum", "add --yes"))
    assert all_games(family) == []
    file.write_bytes(b"")
    assert "The file is empty" in run("import", file, status=1)


def test_an_export_is_piped_into_another_group(family, neighbours, run, environ, tmp_path):
    family.play([(1, 2)], ["Sølvi", "Åse"])
    file = run("export", "--group", "Family")
    done = run_command(environ, "import", "-", "--group", "Neighbours", input=file)
    assert "Imported: 1." in done.stdout
    run("export", tmp_path / "games.csv", "--group", "Neighbours")
    assert "Sølvi" in (tmp_path / "games.csv").read_text("utf-8")


def test_import_takes_a_date_for_games_without_one(family, run):
    file = SAMPLES / "running-totals.tsv"
    assert "2024-12-24  Sølvi 8" in run("import", file, "--dry-run", "--date", "2024-12-24")


def test_the_command_takes_an_export_of_any_size_and_the_api_says_so(
    family, neighbours, run, tmp_path, monkeypatch
):
    (sheet := tmp_path / "sheet").write_text(long_sheet(30))
    run("import", sheet, "--yes", "--group", "Family")
    for module in (imports, running):
        monkeypatch.setattr(module, "MAX_UPLOAD_BYTES", 500)
    monkeypatch.setattr(findings, "MAX_GAMES", 10)
    for file_format in ("json", "csv", "bgsplay"):
        (file := tmp_path / "export").write_bytes(exported(family, file_format))
        assert "lama-scorer import FILE" in send(neighbours, file.read_bytes()).json["detail"]
        assert "Would import: 30." in run("import", file, "--dry-run", "--group", "Neighbours")
    assert "larger than" in run("import", sheet, "--group", "Neighbours", status=1)


def test_a_corrected_sheet_shows_both_versions_and_the_way_on(family, run, tmp_path):
    (file := tmp_path / "sheet").write_text(sheet := "1.3.2026\nRound,A,B\n1,20,2\n2,21,3\n")
    run("import", file, "--yes")
    file.write_text(sheet.replace(",3", ",13"))
    output = run("import", file, status=1)
    assert all(part in output for part in ("B 5 *", "B 15 *", "--corrected keep or replace"))
    run("import", file, "--corrected", "replace")
    assert results({"games": all_games(family)}) == [{"A": 41, "B": 15}]


def test_a_deleted_game_in_an_export_is_no_win(family, neighbours, run, tmp_path):
    family.host.delete(f"/games/{family.play([(22, 1), (22, 1)])['id']}")
    run("export", file := tmp_path / "export.json", "--group", "Family")
    assert "A 44, B 2  (deleted)" in run("import", file, "--dry-run", "--group", "Neighbours")


def test_an_import_that_is_killed_before_its_commit_leaves_nothing(family, run, environ):
    dying = (
        "import os; from lama_scorer.cli import main;"
        "from lama_scorer.transfer.importing import running; insert = running.insert_games;"
        "running.insert_games = lambda rows: (insert(rows), os._exit(9)); main()"
    )
    command = [sys.executable, "-c", dying, "import", "--yes", SAMPLES / "points.csv"]
    assert subprocess.run(command, env=os.environ | environ, check=False).returncode == 9
    assert (all_games(family), player_names(family), run("undo-import")) == ([], [], "")
    assert "Imported: 1." in run("import", SAMPLES / "points.csv", "--yes")


def test_in_a_terminal_the_command_asks(family, environ, tmp_path):
    family.start(["Kari", "Ola"])
    (file := tmp_path / "sheet").write_text("Mum,Ola,Beers\n20,2,3\n11,3,4\n")
    keyboard, terminal = pty.openpty()
    os.write(keyboard, b"Kari\n-\n\n24.12.2024\n")
    command = [sys.executable, "-m", "lama_scorer", "import", file]
    ends = {"stdin": terminal, "stdout": terminal, "stderr": terminal}
    subprocess.run(command, env=os.environ | environ, check=True, timeout=60, **ends)
    assert "Is this a game?" in os.read(keyboard, 10_000).decode()
    os.close(keyboard), os.close(terminal)
    (game,) = all_games(family, status="finished")
    assert (game["night"], results({"games": [game]})) == ("2024-12-24", [{"Kari": 31, "Ola": 5}])
