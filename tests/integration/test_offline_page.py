"""What a browser's cache needs in order to keep the offline page."""

import re

from tests.support.client import Household


def test_the_offline_page_is_the_same_for_all_and_may_be_cached(app, family):
    family.start(["Sølvi", "Bo"])
    member, stranger = app.test_client(), app.test_client()
    for household in (family, Household(app, "Club")):
        member.get(f"/join/{household.keys['host']}")
    page = member.get("/pocket")
    assert page.data == stranger.get("/pocket").data
    assert "Set-Cookie" not in page.headers
    assert set(page.vary) == {"Accept-Encoding"}
    assert page.cache_control.private
    assert page.cache_control.max_age == 365 * 24 * 60 * 60
    assert member.get("/pocket", headers={"If-None-Match": page.headers["ETag"]}).status_code == 304


def test_only_the_address_that_is_renewed_is_kept(app):
    assert app.test_client().get("/pocket?lang=de").cache_control.no_cache


def test_only_the_offline_page_may_be_framed_and_only_by_this_site(app):
    def policy(path):
        return app.test_client().get(path).headers["Content-Security-Policy"]

    assert "frame-ancestors 'none'" in policy("/")
    assert policy("/pocket") == policy("/").replace("ancestors 'none'", "ancestors 'self'")


def test_the_files_to_keep_exist_and_include_all_that_the_page_names(app):
    client, german = app.test_client(), {"Accept-Language": "de"}
    page = client.get("/pocket", headers=german)
    kept = client.get("/static/files.json", headers=german).json
    assert kept["release"] == page.headers["Lama-Release"]
    assert set(re.findall(r'"(/static/[^"]+)"', page.text)) <= set(kept["files"])
    assert {client.get(address).status_code for address in kept["files"]} == {200}
