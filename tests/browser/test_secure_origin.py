"""What browsers allow over https only. They count loopback as secure too, so these tests use it."""

import shutil

from playwright.sync_api import expect

from tests.support.client import totals
from tests.support.server import ROOT

from .table import (
    button,
    expect_all_saved,
    expect_totals,
    key,
    open_entry,
    path_of,
    play_round,
    save,
    tap,
)

SECURE = "127.0.0.1"
WATCH_WAKE_LOCK = """
    navigator.wakeLock.request = async () => {
        document.documentElement.dataset.awake = "yes";
        return {released: false, release: () => (document.documentElement.dataset.awake = "no")};
    };
"""


def until(page, condition):
    for _ in range(300):
        if page.evaluate(condition):
            return
        page.wait_for_timeout(100)
    raise AssertionError(condition)


def test_the_app_is_installable(phone):
    page = phone(host=SECURE)
    session = page.context.new_cdp_session(page)
    assert session.send("Page.getAppManifest")["errors"] == []
    obstacles = session.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {obstacle["errorId"] for obstacle in obstacles} <= {"in-incognito"}


def test_a_game_opens_offline_as_it_was_last_seen(phone, family, server):
    game = family.start()
    page = phone(path_of(game), host=SECURE)
    until(page, "async () => Boolean(await caches.match(location.href, {ignoreVary: true}))")
    play_round(page, A="1", B="2")
    server.kill()
    page.reload()
    play_round(page, A="3", B="4")
    page.goto("/nights")
    expect(page.get_by_role("heading", name="No connection")).to_be_visible()
    page.goto(path_of(game))
    expect_totals(page, game, 4, 6)
    server.start()
    expect_all_saved(page)
    assert totals(family.read(game)) == [4, 6]


def test_a_new_release_is_picked_up_by_itself(phone, family, server, tmp_path):
    page = phone(path_of(family.start()), host=SECURE)
    until(page, "() => Boolean(navigator.serviceWorker.controller)")
    server.kill()
    server.root = tmp_path / "next-release"
    for folder in ("lama_scorer", "migrations"):
        shutil.copytree(ROOT / folder, server.root / folder)
    with (server.root / "lama_scorer/web/static/js/pages/game.js").open("a") as script:
        script.write('document.documentElement.dataset.release = "next";')
    server.start()
    expect(page.locator("html")).to_have_attribute("data-release", "next")
    expect(button(page, "Enter round 1")).to_be_visible()


def test_the_screen_stays_awake_until_the_game_is_over(phone, family):
    game = family.play([(31, 1)])
    page = phone(host=SECURE)
    page.add_init_script(WATCH_WAKE_LOCK)
    page.goto(path_of(game))
    expect(page.locator("html")).to_have_attribute("data-awake", "yes")
    family.add_round(game, 9, 1)
    expect(page.locator("html")).to_have_attribute("data-awake", "no")


def test_a_triple_outlasts_a_reload_without_the_server(phone, family, server):
    game = family.play([(12, 2)], edition="dice")
    page = phone(host=SECURE)
    page.wait_for_function("() => navigator.serviceWorker.controller")
    page.goto(path_of(game))
    open_entry(page)
    key(page, "A", "Triple").click()
    page.wait_for_function(f"() => JSON.parse(localStorage['lama:1:game:{game['id']}']).game.draft")
    server.kill()
    page.reload()
    tap(page, A="1", B="2")
    save(page)
    expect_totals(page, game, 3, 4)
