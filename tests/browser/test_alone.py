"""A phone alone: on the static site, and on the offline page of a phone without a key."""

import json
import subprocess
import sys
import threading
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from click.testing import CliRunner
from playwright.sync_api import expect

from lama_scorer.cli import main
from tests.support.client import answered, totals

from .conftest import LAUNCH, PHONE
from .network import API
from .offline import NOTHING_WAITS, games_of, play_a_game, start_game
from .table import button, choose, play_round, save, sheet_cell, tap
from .test_devices import upgrade
from .test_released_storage import STORE
from .test_secure_origin import until

IS_KEPT = "() => navigator.serviceWorker.controller?.scriptURL.startsWith(location.href)"
FRIDAY = datetime(2026, 3, 6, 19, tzinfo=UTC)


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_arguments):
        pass


class StaticHost:
    """Serves a folder on loopback, which browsers count as secure."""

    def __init__(self, folder):
        self.folder = folder
        self.http = ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=folder))
        self.url = f"http://127.0.0.1:{self.http.server_port}"
        threading.Thread(target=self.http.serve_forever, daemon=True).start()

    def publish(self, path):
        assert CliRunner().invoke(main, ["site", str(self.folder / path)]).exit_code == 0
        return f"{self.url}/{path}/"

    def stop(self):
        self.http.shutdown()
        self.http.server_close()


@pytest.fixture
def host(tmp_path):
    static_host = StaticHost(tmp_path / "www")
    yield static_host
    static_host.stop()


@pytest.fixture
def alone(phone):
    def open_alone(**options):
        page = phone(role=None, **options)
        button(page, "Play on this phone").click()
        return page

    return open_alone


def go_to(page, tab):
    page.get_by_role("navigation", name="Sections").get_by_role("link", name=tab).click()


def saved_file(page):
    go_to(page, "Games")
    with page.expect_download() as download:
        button(page, "Save games as a file").click()
    return download.value.path().read_bytes()


def open_file(page, content):
    """Returns what the page then says."""
    go_to(page, "History")
    with page.expect_file_chooser() as chooser:
        button(page, "Open a file").click()
    chooser.value.set_files({"name": "a.json", "mimeType": "application/json", "buffer": content})
    report = page.get_by_role("dialog").inner_text()
    choose(page, "Close")
    return report


def test_the_site_keeps_three_games_without_its_host_and_a_group_gets_each_once(
    browser, host, family, tmp_path
):
    address = host.publish("games/lama")

    @contextmanager
    def switched_on(now):
        launch = browser.browser_type.launch_persistent_context
        with launch(tmp_path / "profile", timezone_id="Europe/Oslo", **LAUNCH, **PHONE) as context:
            page, faults = context.new_page(), []
            page.on("pageerror", lambda error: faults.append(error.stack))
            page.on("request", lambda sent: address in sent.url or faults.append(sent.url))
            page.clock.set_fixed_time(now)
            page.goto(address)
            yield page
            assert [fault for fault in faults if not fault.startswith(("blob:", "data:"))] == []

    with switched_on(FRIDAY) as page:
        until(page, IS_KEPT)
        obstacles = page.context.new_cdp_session(page).send("Page.getInstallabilityErrors")
        assert obstacles["installabilityErrors"] == []
    host.stop()

    with switched_on(FRIDAY) as page:
        play_a_game(page)
        button(page, "Share").click()
        choose(page, "Close")
        button(page, "Rematch").click()
        play_round(page, A="1", B="5 6 Llama")
        play_round(page, A="1", B="5 6 Llama")
        assert not {"waiting", "server", "link", "connection"} & set(
            page.inner_text("body").split()
        )
    with switched_on(FRIDAY + timedelta(days=1)) as page:
        play_a_game(page)
        go_to(page, "Rules")
        page.get_by_label("Search the rules").fill("token")
        expect(page.locator("#rules-found [data-ruling]").first).to_be_visible()
        page.get_by_label("Search the rules").fill("")
        page.locator("[data-checker=hand] summary").first.click()
        button(page.locator("[data-checker=hand]"), "Llama").click()
        expect(page.locator("[data-checker=hand]")).to_contain_text("10")
    with switched_on(FRIDAY + timedelta(days=60)) as page:
        go_to(page, "History")
        expect(page.locator("#most-wins .result-rows > *")).to_have_text(["B", "2", "A", "1"])
        expect(page.locator(".night h2")).to_contain_text(["7 March 2026", "6 March 2026"])
        expect(page.locator(".night .tally")).to_contain_text(["1 game", "2 games"])
        content = saved_file(page)

    reports = [answered(family.host.post("/imports", data=content)) for _ in range(2)]
    assert [(each["imported"], each["duplicates"]) for each in reports] == [(3, 0), (0, 3)]
    games = games_of(family)
    assert [totals(game) for game in games] == [[42, 3], [2, 42], [42, 3]]
    assert [game["id"] for game in games] == [game["id"] for game in json.loads(content)["games"]]
    assert games[1]["rematch_of"] == games[0]["id"]


def test_two_sites_of_one_origin_keep_apart_and_one_updates_itself(phone, host, server, tmp_path):
    first, second = host.publish("one"), host.publish("two")
    page = phone(first, role=None)
    until(page, IS_KEPT)
    play_a_game(page)
    page.goto(second)
    until(page, IS_KEPT)
    expect(page.get_by_text("B wins!")).to_have_count(0)

    upgrade(server, tmp_path / "next")
    command = [sys.executable, "-m", "lama_scorer", "site", host.folder / "two"]
    subprocess.run(command, cwd=server.root, check=True, capture_output=True)
    page.reload()
    expect(page.locator("html")).to_have_attribute("data-release", "next")
    assert len(list((host.folder / "two/app").iterdir())) == 1
    host.stop()
    page.goto(first + "index.html")
    expect(page.get_by_role("link", name="B wins!")).to_be_visible()


def test_the_site_speaks_the_phones_language_or_the_chosen_one_without_its_host(phone, host):
    address = host.publish("lama")
    page = phone(address, role=None, locale="nn-NO")
    expect(button(page, "Nytt spill")).to_be_visible()
    until(page, "() => Boolean(navigator.serviceWorker.controller)")
    host.stop()
    for name, new_game in (("Deutsch", "Neues Spiel"), ("English", "New game")):
        page.get_by_role("link", name=name).click()
        expect(button(page, new_game)).to_be_visible()
        page.goto(address)
        expect(button(page, new_game)).to_be_visible()


def test_a_game_is_deleted_only_after_a_question(alone):
    page = alone()
    play_a_game(page)
    button(page, "Game options").click()
    choose(page, "Delete the game")
    expect(page.get_by_text("only on this phone, and will be gone")).to_be_visible()
    choose(page, "Delete the game")
    go_to(page, "History")
    expect(page.get_by_text("No games yet")).to_be_visible()


def test_the_site_needs_no_data_folder(tmp_path):
    environment = {"LAMA_DATA_DIR": str(tmp_path / "data")}
    assert CliRunner(env=environment).invoke(main, ["site", str(tmp_path / "www")]).exit_code == 0
    assert [path.name for path in tmp_path.iterdir()] == ["www"]


def test_the_site_is_not_written_over_another(tmp_path):
    (tmp_path / "index.html").write_text("Mine")
    assert "another site's" in CliRunner().invoke(main, ["site", str(tmp_path)]).output
    assert (tmp_path / "index.html").read_text() == "Mine"


def test_joining_asks_whether_to_bring_the_games_and_who_is_who(alone, family):
    for name in ("Anna", "B"):
        answered(family.player.post("/players", {"name": name}), 201)
    page = alone()
    play_a_game(page)
    button(page, "Rematch").click()
    play_round(page, A="1", B="2")
    go_to(page, "Games")
    button(page, "Join a group").click()
    page.get_by_label("link").fill(f"/join/{family.keys['player']}")
    button(page, "Open").click()
    choose(page, "No, keep them on this phone")
    page.reload()
    page.get_by_role("link", name="This phone’s own games").click()
    button(page, "Bring the games to Family").click()
    page.get_by_label("Who is A").select_option("B")
    choose(page, "Bring the games")
    expect(page.get_by_text("cannot be the same player")).to_be_visible()
    assert games_of(family) == []
    page.get_by_label("Who is A").select_option("Anna")
    page.get_by_label("Who is B").select_option("New player: B 2")
    choose(page, "Bring the games")
    expect(page.get_by_text("2 games have been saved.")).to_be_visible()
    seats = [[(p["name"], p["total"]) for p in game["players"]] for game in games_of(family)]
    assert seats == [[("Anna", 42), ("B 2", 3)], [("Anna", 1), ("B 2", 2)]]


def test_games_that_were_imported_and_are_then_brought_count_once(alone, family):
    page = alone()
    play_a_game(page)
    answered(family.host.post("/imports", data=saved_file(page)))
    page.goto(f"/join/{family.keys['player']}")
    choose(page, "Bring the games")
    expect(page.get_by_text("1 game has been saved.")).to_be_visible()
    assert [totals(game) for game in games_of(family)] == [[42, 3]]


def test_a_game_that_a_release_left_without_a_group_is_not_sent_unasked(alone, family):
    page = alone()
    start_game(page, "A, B")
    (game,) = (
        page.evaluate("""() => Object.keys(localStorage).filter((key) => key.includes(":own:"))
        .map((key) => JSON.parse(localStorage[key])[0].game)""")
    )
    page.goto("/rules")
    page.evaluate("localStorage.clear()")
    page.evaluate(STORE, {f"waiting:{game['id']}": [{"key": "s", "game": game}]})
    page.goto(f"/join/{family.keys['player']}")
    expect(page.get_by_text("This phone has 1 game of its own.")).to_be_visible()
    assert games_of(family) == []
    choose(page, "Bring the games")
    page.wait_for_function(NOTHING_WAITS)
    assert [each["id"] for each in games_of(family)] == [game["id"]]


def test_files_that_overlap_count_each_game_once_and_the_later_copy_wins(alone):
    first, second = alone(), alone()
    start_game(first, "A, B")
    play_round(first, A="1", B="2")
    play_round(first, A="3", B="4")
    earlier = saved_file(first)
    first.get_by_role("link", name="Resume at round 3").click()
    button(first, "Undo").click()
    choose(first, "Undo round 2")
    sheet_cell(first, 1, 0).click()
    choose(first, "Correct round 1")
    tap(first, A="6")
    save(first)
    go_to(first, "Games")
    play_a_game(first)
    later = saved_file(first)

    assert "New or updated: 1" in open_file(second, earlier)
    assert "New or updated: 2" in open_file(second, later)
    assert "Here already: 1" in open_file(second, earlier)
    assert "Here already: 2" in open_file(first, saved_file(second))
    damaged = json.loads(later)
    damaged["games"][0]["events"][0]["hands"][0]["cards"] = ["9"]
    assert "import: 1" in open_file(second, json.dumps(damaged).encode())
    assert "Nothing was changed" in open_file(second, b"Anna,Ben")
    expect(second.locator(".night .result-rows b")).to_have_text(["42", "3", "7", "2"])


def file_of_games(count):
    """Games of four players and six rounds, five a night."""
    players = [{"id": letter * 32, "name": f"Player {letter}"} for letter in "abcd"]
    hands = [{"player_id": player["id"], "cards": ["1", "2", "4"]} for player in players]
    game = {
        "edition": "classic",
        "house_rules": {"finish_at": 40, "pink_adds_to_lamas": False},
        "seats": [{"player_id": player["id"], "starting_points": 0} for player in players],
        "events": [{"id": 2**30 + number, "hands": hands} for number in range(6)],
        "played_at": "2026-03-06T19:00:00.000Z",
    }
    starts = [FRIDAY - timedelta(days=7 * (n // 5), minutes=20 * (n % 5)) for n in range(count)]
    games = [
        game | {"id": f"{n:021x}", "started_at": at.isoformat()} for n, at in enumerate(starts)
    ]
    content = {"format": "lama-scorer", "version": 1, "players": players, "games": games}
    return json.dumps(content).encode()


def test_the_stated_number_of_games_fits_and_the_page_warns_before_storage_is_full(alone):
    page = alone()
    expect(page.get_by_text("About 500 fit.")).to_be_visible()
    open_file(page, file_of_games(500))
    go_to(page, "Games")
    expect(button(page, "New game")).to_be_visible()
    expect(page.get_by_text("nearly full")).to_have_count(0)
    open_file(page, file_of_games(600))
    go_to(page, "Games")
    expect(page.get_by_text("nearly full")).to_be_visible()
    button(page, "Make room").click()
    choose(page, "Delete the 150 oldest games")
    expect(page.get_by_text("nearly full")).to_have_count(0)


def test_an_installed_iphone_is_reminded_and_saves_through_the_share_sheet(alone):
    page = alone()
    open_file(page, file_of_games(10))
    page.evaluate("""() => {
        delete localStorage["lama:1:filed"];
        navigator.standalone = true;
        navigator.canShare = () => true;
        navigator.share = async ({files}) => (document.title = files[0].type);
    }""")
    go_to(page, "Games")
    expect(page.get_by_text("10 games are in no file yet.")).to_be_visible()
    button(page, "Save now").click()
    expect(page).to_have_title("application/json")
    expect(page.get_by_text("in no file yet")).to_have_count(0)


def test_a_groups_history_has_its_last_nights_and_waiting_games_in_its_zone(phone, family, server):
    answered(family.host.patch("/group", {"timezone": "Asia/Tokyo"}))
    family.play([(31, 1), (9, 1)], started_at="2026-03-06T19:00+09:00")
    page = phone("/pocket", timezone_id="America/Los_Angeles")
    expect(page.get_by_role("heading", name="Family")).to_be_visible()
    go_to(page, "History")
    expect(page.locator(".night .tally")).to_have_text("1 game · wins: B 1")
    server.kill()
    go_to(page, "Games")
    play_a_game(page)
    go_to(page, "History")
    expect(page.locator("#most-wins .result-rows > *")).to_have_text(["B", "2"])
    expect(page.locator(".night").last).to_contain_text("Fri 19:00")


def test_a_phone_that_never_got_its_groups_games_calls_no_night_whole(phone, family):
    family.play([(31, 1), (9, 1)])
    page = phone(role=None)
    page.route("**/api/v1/games?*", lambda route: route.abort())
    page.goto(f"/join/{family.keys['player']}")
    page.goto("/pocket")
    expect(page.get_by_role("heading", name="Family")).to_be_visible()
    page.route(API, lambda route: route.abort())
    play_a_game(page)
    go_to(page, "History")
    expect(page.locator(".night .tally")).to_contain_text("there may be more games")


@pytest.mark.parametrize(("version", "has_hint"), [("18_3", True), ("18_4", False)])
def test_the_display_in_an_old_ios_app_says_that_the_screen_may_go_dark(phone, version, has_hint):
    page = phone(host="127.0.0.1", user_agent=f"Mozilla/5.0 (iPhone; CPU iPhone OS {version})")
    page.add_init_script("navigator.standalone = true")
    page.goto("/display")
    expect(page.get_by_text("No games yet")).to_be_visible()
    expect(page.get_by_text("turn off auto-lock")).to_be_visible(visible=has_hint)
