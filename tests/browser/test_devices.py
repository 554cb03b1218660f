"""The offline page's copy in Chromium, and what new phones and old browsers are told."""

import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.support.server import ROOT

from .conftest import LAUNCH, PHONE
from .offline import IS_PACKED
from .table import button, choose, path_of
from .test_secure_origin import until

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) AppleWebKit/605.1.15"
HAS_WORKER = "navigator.serviceWorker?.ready.then(() => true)"
HAS_ONLY_THIS_RELEASE = """async () => !window.caches || (await caches.keys()).every(
    (name) => localStorage["lama:1:copy"].includes(name.split("-")[1]))"""


@contextmanager
def started(browser, profile, origin):
    """A browser that keeps its cache on disk, from its start to its end."""
    with browser.browser_type.launch_persistent_context(
        profile, base_url=origin, **LAUNCH, **PHONE
    ) as context:
        yield context.pages[0]


def upgrade(server, folder):
    """To a release whose offline page marks itself."""
    server.root = folder
    for name in ("lama_scorer", "migrations"):
        shutil.copytree(ROOT / name, folder / name)
    with (folder / "lama_scorer/web/static/js/pages/offline.js").open("a") as script:
        script.write('document.documentElement.dataset.release = "next";')


@pytest.mark.parametrize(("host", "start"), [("lama.test", "/pocket"), ("127.0.0.1", "/")])
def test_the_offline_page_opens_after_a_restart_and_any_visit_renews_it(
    browser, server, family, tmp_path, host, start
):
    family.start(["Sølvi", "Bo"])
    phone = (browser, tmp_path / "profile", f"http://{host}:{server.port}")
    with started(*phone) as page:
        page.goto(f"/join/{family.keys['player']}")
        page.goto("/more")
        expect(page.get_by_text("This phone is ready")).to_be_visible()
        page.evaluate(HAS_WORKER)
    server.kill()

    with started(*phone) as page:
        page.goto(start)
        button(page, "New game").click()
        expect(page.get_by_role("button", name="Sølvi").first).to_be_visible()

        upgrade(server, tmp_path / "next-release")
        server.start()
        family.start(["Newcomer", "Bo"])
        page.context.add_cookies([{"name": "lama_language", "value": "nb", "url": page.url}])
        page.goto("/nights")
        until(page, "() => localStorage['lama:1:copy'].includes('data-nb.js')")
        until(page, HAS_ONLY_THIS_RELEASE)
    server.kill()

    with started(*phone) as page:
        page.goto("/pocket#new")
        expect(page.locator("html")).to_have_attribute("data-release", "next")
        expect(page.locator("html")).to_have_attribute("lang", "nb")
        expect(page.get_by_role("button", name="Newcomer").first).to_be_visible()


def test_a_phone_that_keeps_nothing_is_not_called_ready(phone):
    page = phone("/more")
    page.route("**/nothing", lambda route: route.abort())  # Any route turns the cache off.
    page.reload()
    expect(page.get_by_text("This phone is not ready")).to_be_visible()


def test_a_joined_phone_asks_for_lasting_storage(phone, family):
    page = phone(role=None, host="127.0.0.1")
    page.add_init_script("navigator.storage.persist = async () => (document.title = 'asked')")
    page.goto(f"/join/{family.keys['player']}")
    expect(page).to_have_title("asked")


def test_a_new_iphone_is_told_how_to_keep_the_link_until_it_has_understood(phone, family):
    page = phone(role=None, user_agent=IPHONE)
    game = family.start()
    page.goto(f"/join/{family.keys['player']}?game={game['id']}")
    assert path_of(game) in page.url
    expect(page.get_by_text("scan with the Camera app")).to_be_visible()
    choose(page, "A")
    button(page, "Got it").click()
    page.goto("/")
    page.wait_for_function(IS_PACKED)
    expect(page.get_by_text("Bookmark this page")).to_have_count(0)


def test_only_an_old_browser_is_told_that_it_is_old(phone):
    page = phone("/rules", role=None)
    notice = page.get_by_text("This browser is too old")
    expect(notice).to_be_hidden()
    page.add_init_script("delete AbortSignal.timeout")
    page.reload()
    expect(notice).to_be_visible()
