"""What only a host meets: a lost answer to replacing the host link, and the offered time zone."""

import pytest
import requests
from playwright.sync_api import expect

from tests.support.client import answered

OFFER = "Use this phone’s time zone"


def test_a_reload_finishes_replacing_the_host_link_after_its_answer_was_lost(phone, server, family):
    page, other = phone("/settings", "host"), phone("/settings", "host")

    def deliver_only(route):
        headers = route.request.all_headers() | {"Host": f"lama.test:{server.port}"}
        assert requests.post(f"{server.url}/api/v1/group/keys/host", headers=headers).ok
        route.abort()

    page.route("**/group/keys/host", deliver_only)
    page.get_by_role("button", name="Replace this link").first.click()
    page.get_by_role("dialog").get_by_role("button", name="Replace this link").click()
    expect(page.get_by_role("alert")).to_be_visible()
    page.reload()
    expect(page.get_by_role("heading", name="Keep this link")).to_be_visible()
    assert family.keys["host"] not in page.get_by_label("Host link").input_value()
    assert (page.goto("/settings").status, other.reload().status) == (200, 401)


def test_a_host_in_another_time_zone_is_offered_it(phone, family):
    answered(family.host.patch("/group", {"timezone": "UTC"}))
    page = phone("/settings", "host", timezone_id="America/New_York")
    expect(page.get_by_text("follow UTC, but this phone is on America/New York")).to_be_visible()
    page.get_by_role("button", name=OFFER).click()
    expect(page.get_by_label("Time zone")).to_have_value("America/New_York")
    expect(page.get_by_role("button", name=OFFER)).to_be_hidden()


def test_a_declined_time_zone_is_not_offered_again(phone):
    page = phone("/settings", "host", timezone_id="Asia/Tokyo")
    page.get_by_role("button", name="Keep Europe/Oslo").click()
    page.reload()
    expect(page.get_by_role("button", name=OFFER)).to_be_hidden()


@pytest.mark.parametrize(("role", "zone"), [("host", "Europe/Berlin"), ("player", "Asia/Tokyo")])
def test_no_zone_is_offered_where_the_clocks_agree_or_to_a_player(phone, role, zone):
    page = phone("/settings" if role == "host" else "/", role, timezone_id=zone)
    expect(page.get_by_role("button", name=OFFER)).to_be_hidden()
