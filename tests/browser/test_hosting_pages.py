import pytest
from playwright.sync_api import expect

from tests.support.client import answered

from .table import button, choose


@pytest.fixture
def environ(environ):
    return environ | {"LAMA_OPEN_SIGNUP": "1"}


def test_a_visitor_creates_a_group_in_their_own_time_zone_and_deletes_it(phone):
    page = phone(role=None, timezone_id="Asia/Tokyo")
    page.get_by_label("Name of the group").fill("Club")
    button(page, "Create group").click()
    expect(page.get_by_role("heading", name="Club")).to_be_visible()
    page.goto("/settings")
    expect(page.get_by_label("Time zone")).to_have_value("Asia/Tokyo")
    page.get_by_text("Delete the group").click()
    page.get_by_label("Type the group’s name").fill("club")
    button(page, "Delete for good").click()
    expect(page.get_by_role("heading", name="Get your group’s link")).to_be_visible()


def test_the_host_renames_the_group_and_replaces_a_link(phone, family):
    page, player = phone("/settings", role="host"), phone()
    page.get_by_label("Name of the group").fill("Cabin crew")
    button(page, "Save").click()
    expect(page.get_by_text("Saved.")).to_be_visible()
    assert answered(family.viewer.get("/group"))["name"] == "Cabin crew"
    button(page, "Replace this link").nth(1).click()
    with page.expect_navigation():
        choose(page, "Replace this link")
    player.reload()
    expect(player.get_by_text("has been replaced")).to_be_visible()
