"""The offline page opens over plain http with the server gone and the browser restarted."""

import shutil
import time

from selenium.webdriver.support.wait import WebDriverWait

from .engines import firefox, undriven_webkit
from .phone import Phone

WRITING_PAUSE_SECONDS = 2


def test_firefox_opens_the_offline_page(server, family, tmp_path):
    origin = f"http://lama.test:{server.port}"
    with firefox(tmp_path / "home") as driver:
        phone = Phone(driver, origin)
        phone.open(f"/join/{family.keys['player']}")
        phone.tap("More")
        phone.sees("This phone is ready")
    server.kill()
    with firefox(tmp_path / "home") as driver:
        phone = Phone(driver, origin)
        phone.open("/pocket")
        phone.start_game("Ada", "Bo")
        phone.play_round(Ada="3 Llama", Bo="Out")
        phone.shows_totals(13, 0)


def test_webkit_opens_the_offline_page(server, family, tmp_path):
    """A driven WebKit has no cache on disk, so this one is watched by what its scripts store."""
    origin, home = f"http://lama.test:{server.port}", tmp_path / "home"
    storage, cache = home / ".local/share", home / ".cache"
    addresses = ["/pocket", *family.viewer.page("/static/files.json").json["files"]]

    def has_stored(name):
        return any(name in path.read_bytes() for path in storage.rglob("*.localstorage*"))

    def cache_is_written():
        """WebKit writes in the background, and writes the page again when it loads as a page."""
        records = list(cache.glob("**/Records/*/Resource/*"))
        written = b"".join(path.read_bytes() for path in records if "blob" not in path.name)
        is_whole = all(f"{origin}{address}".encode() in written for address in addresses)
        latest = max(path.stat().st_mtime for path in records)
        return is_whole and time.time() - latest > WRITING_PAUSE_SECONDS

    wait = WebDriverWait(None, 60, 0.1, [FileNotFoundError, ValueError])
    with undriven_webkit(home, f"{origin}/join/{family.keys['player']}"):
        wait.until(lambda _: has_stored(b"lama:1:copy") and cache_is_written(), "No copy was made.")
    server.kill()
    shutil.rmtree(storage)
    with undriven_webkit(home, f"{origin}/pocket"):
        # No module runs before all have loaded.
        wait.until(lambda _: has_stored(b"lama:1:probe"), "The page's scripts did not run.")
