"""Phones: real Chromium at 360×640, on a plain-http origin that does not count as secure."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from .network import API

# The headless shell opens a phone in a fraction of the time.
_PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
CHROMIUM = os.environ.get("LAMA_TEST_CHROMIUM") or next(
    filter(None, map(shutil.which, _PROGRAMS)), None
)
LAUNCH = {
    "executable_path": CHROMIUM,
    "args": [
        "--host-resolver-rules=MAP *.test 127.0.0.1",
        "--no-proxy-server",
        "--ignore-certificate-errors",
    ],
}
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "locale": "en-GB"}
expect.set_options(timeout=10_000)


@pytest.fixture(scope="package")
def browser():
    if not CHROMIUM:
        pytest.skip("Chromium was not found, so the browser tests did not run.")
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(**LAUNCH)
        yield chromium
        chromium.close()


@pytest.fixture
def phone(browser, server, family):
    """`phone(path, role)` opens a new phone of the family there. A script error fails the test."""
    contexts, faults = [], []

    def note_policy_violation(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def open_phone(path="/", role="player", host="lama.test", base_url=None, **options):
        base_url = base_url or f"http://{host}:{server.port}"
        context = browser.new_context(base_url=base_url, **PHONE | options)
        contexts.append(context)
        context.set_default_timeout(15_000)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", note_policy_violation)
        if role:
            page.goto(f"/join/{family.keys[role]}")
        if path != "/" or not role:
            page.goto(path)
        return page

    yield open_phone
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def offline_page(phone):
    """A phone on the offline page, which knows its group but cannot reach the server."""

    def open_offline_page():
        page = phone("/pocket")
        page.wait_for_function("""() => localStorage["lama:1:current-group"]""")
        page.route(API, lambda route: route.abort())
        expect(page.get_by_text("No connection.")).to_be_visible()
        return page

    return open_offline_page
