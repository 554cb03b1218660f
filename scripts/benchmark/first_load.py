"""How long a cheap phone with an empty cache takes to open a game, and what it transfers."""

import shutil
from typing import NamedTuple

from playwright.sync_api import Browser, Page, sync_playwright

_CPU_SLOWDOWN = 4
_NETWORK = {
    "offline": False,
    "latency": 100,
    "downloadThroughput": 4_000_000 / 8,
    "uploadThroughput": 4_000_000 / 8,
}
# A game is open once its script has drawn the button for the next round.
_NOTE_OPENING = """new MutationObserver((_changes, observer) => {
  const button = document.querySelector("#action button");
  if (!button) return;
  globalThis.openedAt = performance.now();
  observer.disconnect();
}).observe(document, { subtree: true, childList: true, attributes: true })"""
_TRANSFERRED = """() => ["navigation", "resource"]
    .flatMap((type) => performance.getEntriesByType(type))
    .filter((entry) => entry.responseEnd <= openedAt)
    .map((entry) => entry.transferSize)"""
_LOADED = "performance.getEntriesByType('navigation')[0].domContentLoadedEventEnd"


class FirstLoad(NamedTuple):
    milliseconds: float
    plain_milliseconds: float  # for one plain request on the same phone
    requests: int
    size: int  # The browser counts 300 bytes of headers for each request.


def first_loads(port: int, key: str, game_id: str, locale: str, count: int) -> list[FirstLoad]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium-headless-shell") or shutil.which("chromium"),
            args=["--host-resolver-rules=MAP lama.test 127.0.0.1", "--no-proxy-server"],
        )
        site = f"http://lama.test:{port}"
        return [_first_load(browser, site, key, game_id, locale) for _ in range(count)]


def _first_load(browser: Browser, site: str, key: str, game_id: str, locale: str) -> FirstLoad:
    with browser.new_context() as context:
        page = _slowed(context.new_page())
        page.goto(f"{site}/api/v1/health")
        plain = page.evaluate(_LOADED)
    signed_in = {"Authorization": f"Bearer {key}"}
    with browser.new_context(locale=locale, extra_http_headers=signed_in) as context:
        page = _slowed(context.new_page())
        page.add_init_script(_NOTE_OPENING)
        page.goto(f"{site}/games/{game_id}")
        while not (opened_at := page.evaluate("globalThis.openedAt")):
            page.wait_for_timeout(200)
        sizes: list[int] = page.evaluate(_TRANSFERRED)
    return FirstLoad(opened_at, plain, len(sizes), sum(sizes))


def _slowed(page: Page) -> Page:
    session = page.context.new_cdp_session(page)
    session.send("Network.enable")
    session.send("Network.emulateNetworkConditions", _NETWORK)
    session.send("Emulation.setCPUThrottlingRate", {"rate": _CPU_SLOWDOWN})
    return page
