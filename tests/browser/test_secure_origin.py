"""What browsers allow over https only."""

import shutil

import pytest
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


def test_the_app_is_installable(phone, https):
    page = phone(base_url=https.url)
    session = page.context.new_cdp_session(page)
    assert session.send("Page.getAppManifest")["errors"] == []
    obstacles = session.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {obstacle["errorId"] for obstacle in obstacles} <= {"in-incognito"}


@pytest.mark.parametrize("gone", ["the app", "the network"])
def test_a_game_opens_offline_as_it_was_last_seen(phone, https, family, server, gone):
    stopped = server if gone == "the app" else https
    game = family.start()
    page = phone(path_of(game), base_url=https.url)
    until(page, "async () => Boolean(await caches.match(location.href, {ignoreVary: true}))")
    play_round(page, A="1", B="2")
    stopped.kill()
    page.reload()
    play_round(page, A="3", B="4")
    page.goto("/nights")
    expect(page.get_by_role("heading", name="No connection")).to_be_visible()
    page.goto(path_of(game))
    expect_totals(page, game, 4, 6)
    stopped.start()
    expect_all_saved(page)
    assert totals(family.read(game)) == [4, 6]


def with_worker(phone, https):
    page = phone(base_url=https.url)
    until(page, "() => Boolean(navigator.serviceWorker.controller)")
    return page, page.context.service_workers[0]


def test_the_apps_own_error_page_is_shown(phone, https):
    page, worker = with_worker(phone, https)
    worker.evaluate("() => { self.fetch = async () => new Response('Restore it', {status: 503}) }")
    page.goto("/")
    expect(page.get_by_text("Restore it")).to_be_visible()


def test_a_full_browser_still_shows_the_page_that_it_cannot_keep(phone, https, family):
    page, worker = with_worker(phone, https)
    worker.evaluate("() => { Cache.prototype.put = async () => { throw new Error('full') } }")
    path = path_of(family.play([(1, 2)]))
    page.goto(path)
    expect(button(page, "Enter round 2")).to_be_visible()
    assert page.url.endswith(path)


def test_the_worker_activates_though_the_network_hangs(phone, https):
    page, worker = with_worker(phone, https)
    page.goto("/rules")
    assert worker.evaluate("""() => {
        self.fetch = () => new Promise(() => {});
        const tooLate = new Promise((resolve) => setTimeout(resolve, 10000, false));
        return Promise.race([activate().then(() => true), tooLate]);
    }""")


def test_a_new_release_is_picked_up_by_itself(phone, https, family, server, tmp_path):
    page = phone(path_of(family.start()), base_url=https.url)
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


def test_the_screen_stays_awake_until_the_game_is_over(phone, https, family):
    game = family.play([(31, 1)])
    page = phone(base_url=https.url)
    page.add_init_script(WATCH_WAKE_LOCK)
    page.goto(path_of(game))
    expect(page.locator("html")).to_have_attribute("data-awake", "yes")
    family.add_round(game, 9, 1)
    expect(page.locator("html")).to_have_attribute("data-awake", "no")


def test_a_triple_outlasts_a_reload_without_the_server(phone, https, family, server):
    game = family.play([(12, 2)], edition="dice")
    page = phone(base_url=https.url)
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
