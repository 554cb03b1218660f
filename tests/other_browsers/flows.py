"""The main flows, over plain http. test_engines.py runs this file once for each browser."""

import os
import shutil

import pytest

from tests.support.client import totals
from tests.support.transfer import SAMPLES

from .engines import ENGINES
from .phone import Phone

ENGINE = os.environ["LAMA_TEST_ENGINE"]
# Selenium's WebKit driver trips a warning of Selenium's own.
pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr")


@pytest.fixture(scope="module")
def driver(tmp_path_factory):
    with ENGINES[ENGINE](tmp_path_factory.mktemp("home")) as started:
        yield started


@pytest.fixture
def phone(driver, server):
    yield Phone(driver, f"http://lama.test:{server.port}")
    driver.get("about:blank")


def latest_game(family):
    return family.viewer.get("/games").json["items"][0]


def test_a_game_with_back_a_correction_and_a_round_without_the_server(phone, family, server):
    phone.open("/")
    phone.find("input", ".*link.*").send_keys(f"{phone.origin}/join/{family.keys['player']}.")
    phone.tap("Open")
    phone.sees("Family")
    assert not phone.run("return isSecureContext")
    assert "too old" not in phone.texts("body")[0]
    phone.start_game("Ada", "Bo")
    phone.play_round(Ada="3 Llama", Bo="Out")
    phone.shows_totals(13, 0)

    phone.tap("Enter round 2")
    phone.enter(Ada="5")
    phone.driver.back()
    phone.tap("Enter round 2.*")
    phone.enter(Bo="2")
    phone.tap("Save.*")
    phone.shows_totals(18, 2)

    phone.tap(".*13.*", selector="#rounds table button")
    phone.tap("Correct.*")
    phone.enter(Ada="6")
    phone.tap("Save.*")
    phone.shows_totals(24, 2)

    server.kill()
    phone.play_round(Ada="1 2", Bo="4")
    phone.shows_totals(27, 6)
    server.start()
    phone.until(lambda: totals(latest_game(family)) == [27, 6], "the waiting round")

    phone.tap("Rules")
    phone.find("[type=search]")
    phone.driver.back()
    phone.play_round(Ada="6 Llama", Bo="1")
    phone.find("button", "Rematch")
    phone.until(lambda: latest_game(family)["status"] == "finished", "the last round")
    assert totals(latest_game(family)) == [43, 7]


def test_a_rules_question_and_an_import(phone, family, tmp_path):
    phone.open("/rules")
    phone.find("[type=search]").send_keys("can I put a 5 on a 3")
    phone.sees("only 3 or 4")

    phone.open(f"/join/{family.keys['host']}")
    phone.open("/transfer")
    sheet = shutil.copy(SAMPLES / "points.csv", tmp_path / "points.csv")
    phone.find("[type=file]").send_keys(str(sheet))
    phone.sees("Sølvi won")
    sheet.write_text("Edited,Afterwards\n3,21\n4,20\n")  # What was previewed must go in.
    phone.tap("Import.*", selector="button")
    phone.until(lambda: family.viewer.get("/games").json["items"], "the imported game")
    assert "Sølvi" in [player["name"] for player in latest_game(family)["players"]]
