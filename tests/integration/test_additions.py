"""An edition, a house rule and a language are added to a copy, as docs/architecture.md says."""

import shutil
import subprocess
import sys

import pytest

from tests.support.calls import CALLS, furnish_all
from tests.support.client import Api, Household, answered
from tests.support.server import ROOT, process_environment

ADDITIONS = [
    (
        "scoring/editions.py",
        "(CLASSIC, PARTY, DICE)",
        '(CLASSIC, PARTY, DICE, Edition("hard", "Hard", _CLASSIC_POINTS | {Card.LAMA: 12}))',
    ),
    (
        "scoring/editions.py",
        "HOUSE_RULES = (\n",
        'HOUSE_RULES = (\n    HouseRule("mercy", "Points of mercy", range(6)),\n',
    ),
    (
        "scoring/editions.py",
        "    pink_adds_to_lamas: bool = False\n",
        "    pink_adds_to_lamas: bool = False\n    mercy: int = 0\n",
    ),
    ("scoring/editions.py", "total >= self.finish_at", "total >= self.finish_at + self.mercy"),
    ("i18n.py", '"de": "Deutsch"', '"de": "Deutsch", "fr": "Français"'),
]


@pytest.mark.sqlite_only
@pytest.mark.slow
def test_a_made_up_edition_house_rule_and_language_work_everywhere(tmp_path):
    for folder in ("lama_scorer", "migrations", "scripts", "tests"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    for name, old, new in ADDITIONS:
        source = tmp_path / "lama_scorer" / name
        assert source.read_text(encoding="utf-8").count(old) == 1, old
        source.write_text(source.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
    run = subprocess.run(
        [sys.executable, "-m", __name__],
        cwd=tmp_path,
        env=process_environment({"LAMA_DATA_DIR": str(tmp_path / "data"), "LAMA_OPEN_SIGNUP": "1"}),
        capture_output=True,
        text=True,
    )
    assert (run.returncode, run.stdout) == (0, "It all works.\n"), run.stderr


def use_the_additions(app):
    family = Household(app, "Family")
    game = family.play([(30, 1), ("lama", 1)], edition="hard", house_rules={"mercy": 5})
    assert (game["players"][0]["total"], game["status"]) == (42, "active")
    game = family.add_round(game, 3, 1)
    assert game["status"] == "finished"
    for path in ("/games/new", f"/games/{game['id']}/options"):
        assert "Points of mercy" in family.player.page(path).text

    for format_ in ("json", "csv", "bgsplay"):
        exported, other = family.player.get(f"/export?format={format_}"), Household(app, format_)
        (imported,) = answered(other.host.post("/imports", data=exported.data))["games"]
        assert (imported["edition"], imported["players"][0]["total"]) == ("hard", 45), format_
        assert format_ == "bgsplay" or imported["house_rules"] == game["house_rules"], format_

    french = Api(app, family.keys["host"])
    french.headers["Accept-Language"] = "fr"
    assert 'lang="fr"' in french.page("/").text
    assert answered(french.get("/rules/search?q=tie&edition=hard"))["items"][0]["id"] == "tie"
    family = Household(app, "Club")
    french.headers |= family.host.headers
    values = furnish_all(family, edition="hard")
    for call in CALLS:
        assert call.send(french, values).status_code < (call.status or 399) + 1, call.route


if __name__ == "__main__":
    from lama_scorer.app import create_app

    use_the_additions(create_app())
    print("It all works.")
