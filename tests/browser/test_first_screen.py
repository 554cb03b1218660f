"""A game opens without waiting for the scripts that its first screen does not need."""

import re

from playwright.sync_api import expect

from .table import key, open_entry


def test_the_standings_come_first_and_an_early_tap_opens_the_editor_once_it_is_there(phone, family):
    page, waiting = phone(), []
    page.route(re.compile(r"/editor\.js$"), lambda route: waiting.append(route))
    page.goto(f"/games/{family.play([(5, 6)])['id']}", wait_until="commit")
    open_entry(page)
    expect(page.locator("#scores")).to_be_visible()
    waiting[0].continue_()
    expect(key(page, "A", "Llama")).to_be_visible()


def test_the_page_names_every_module_that_it_loads(phone, family):
    page = phone(f"/games/{family.start()['id']}")
    named = page.evaluate(
        "[...document.querySelectorAll('link, script')].map((e) => e.href ?? e.src)"
    )
    loaded = page.evaluate("""performance.getEntriesByType("resource")
        .filter((entry) => entry.initiatorType !== "fetch").map((entry) => entry.name)""")
    assert len(loaded) > 20
    assert set(loaded) <= set(named)
