"""Static files under the release's address, and compression."""

import gzip
import re
import shutil

import pytest

from lama_scorer.web import assets
from tests.support.client import hands

GZIP = {"Accept-Encoding": "gzip, deflate"}


@pytest.fixture
def static(tmp_path, monkeypatch):
    """A copy of the static files, which a test may edit."""
    monkeypatch.setattr(assets, "PACKAGE", tmp_path)
    monkeypatch.setattr(assets, "STATIC", shutil.copytree(assets.STATIC, tmp_path / "static"))
    yield assets.STATIC
    assets.release.cache_clear()


def stylesheet_address(client):
    return re.search(r'/static/\w+/all\.css(?=")', client.get("/rules").text)[0]


def test_what_a_page_names_is_cached_for_good(family):
    page = family.player.page(f"/games/{family.start()['id']}", {"Accept-Language": "de"})
    addresses = re.findall(r'"(/static/[^"]+)"', page.text)
    types = set()
    for address in addresses:
        answer = family.player.page(address)
        assert answer.status_code == 200
        assert answer.cache_control.immutable
        assert "Set-Cookie" not in answer.headers
        types.add(answer.mimetype)
    assert types == {"text/css", "text/javascript", "image/png", "image/svg+xml"}


@pytest.mark.parametrize("name", ["all.css", "js/api.js", "data-nb.js"])
def test_files_are_compressed_for_those_who_ask(app, name):
    client = app.test_client()
    packed = client.get(f"/static/any/{name}", headers=GZIP)
    assert gzip.decompress(packed.data) == client.get(f"/static/any/{name}").data
    assert packed.content_length == len(packed.data)
    assert "Accept-Encoding" in packed.vary


@pytest.mark.parametrize("name", ["css/20-base.css", "css/99-new.css"])
def test_an_edited_or_new_stylesheet_needs_no_restart_in_debug_mode(app, static, name):
    app.debug = True
    client = app.test_client()
    before = stylesheet_address(client)
    (static / name).write_text("/* as written */\n  h1 { color: pink }")
    after = stylesheet_address(client)
    assert after != before
    assert "/* as written */\n  h1 { color: pink }" in client.get(after).text


@pytest.mark.parametrize("name", ["all.css", "data-de.js", "js/pages/game.js"])
def test_an_earlier_release_s_address_is_answered_but_not_kept(app, name):
    answer = app.test_client().get(f"/static/0123456789/{name}")
    assert answer.status_code == 200
    assert answer.cache_control.no_cache


@pytest.mark.parametrize("name", ["js", "js/none.js", "../assets.py", "%2e%2e/assets.py", "%00"])
def test_nothing_else_is_served(app, name):
    assert app.test_client().get(f"/static/any/{name}").status_code == 404


def test_the_etag_of_a_compressed_game_serves_polls_and_if_match(family):
    game = family.play([(1, 2), (3, 4), (5, 6)])
    path = f"/games/{game['id']}"
    packed = family.player.get(path, headers=GZIP)
    etag = packed.headers["ETag"]
    assert packed.content_encoding == "gzip"
    assert etag == family.player.get(path).headers["ETag"]

    def poll():
        return family.player.get(path, headers=GZIP | {"If-None-Match": etag}).status_code

    def correct(*written):
        body, headers = {"hands": hands(game, *written)}, GZIP | {"If-Match": etag}
        return family.player.put(f"{path}/rounds/1", body, headers).status_code

    assert [poll(), correct(2, 2), poll(), correct(3, 3)] == [304, 200, 200, 412]
