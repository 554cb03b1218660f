"""The pages that are plain forms: with a second phone, Back, a double tap and a lost answer."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.client import answered, hands, totals

from .table import button, choose, open_entry, path_of


@pytest.fixture
def environ(environ):
    return environ | {"LAMA_OPEN_SIGNUP": "1"}


def freeze_what_appears(page):
    """Whatever appears from now on stays as new as it is for the second tap of a double tap."""
    page.context.new_cdp_session(page).send("Animation.setPlaybackRate", {"playbackRate": 0})


def fill_in(page, *players):
    for number, (name, total) in enumerate(players, 1):
        page.get_by_label(f"Name of player {number}").fill(name)
        page.get_by_label(f"Total of player {number}").fill(total)


def test_games_from_paper_are_added_one_after_another_and_slips_are_caught(phone, family):
    page = phone()
    page.get_by_role("link", name="Add a finished game").click()
    expect(page.get_by_label("Name of player 3")).to_be_hidden()
    fill_in(page, ("Kari", "12"), ("Ola", ""), ("Per", "0"))
    page.get_by_label("Date").fill("2062-05-01")
    button(page, "Save and add another").click()
    expect(page.get_by_role("dialog")).to_contain_text("1 May 2062 is in the future")
    choose(page, "Cancel")
    page.get_by_label("Date").fill("2025-05-01")
    button(page, "Save and add another").click()
    expect(page.get_by_label("Total of player 2")).to_have_attribute("aria-invalid", "true")
    expect(page.locator("[data-item] + .error")).to_have_text("Fill this in.")
    page.get_by_label("Total of player 2").fill("44")
    button(page, "Save and add another").dblclick()
    expect(page.get_by_text("Per won")).to_be_visible()
    fill_in(page, ("Kari", "41"), ("Ola", "7"), ("", ""))
    button(page, "Save").click()
    expect(page).to_have_url(re.compile("/games/"))
    games = answered(family.viewer.get("/games"))["items"]
    assert [(game["night"], totals(game)) for game in games] == [
        ("2025-05-01", [41, 7]),
        ("2025-05-01", [12, 44, 0]),
    ]


def test_a_form_left_open_changes_only_what_was_edited_in_it(phone, family):
    page = phone("/settings", "host")
    answered(family.host.patch("/group", {"timezone": "Asia/Tokyo"}))
    page.get_by_label("Name of the group").fill("The Bergs")
    button(page, "Save").click()
    expect(page.get_by_text("Saved.")).to_be_visible()
    group = answered(family.host.get("/group"))
    assert (group["name"], group["timezone"]) == ("The Bergs", "Asia/Tokyo")


def test_back_shows_the_winner_after_a_correction(phone, family):
    game = family.play([(31, 30), (9, 1)])
    page = phone()
    page.get_by_text("B won").click()
    expect(page).to_have_url(re.compile(path_of(game)))
    answered(family.player.put(f"{path_of(game)}/rounds/2", {"hands": hands(game, 9, 20)}))
    page.go_back()
    expect(page.get_by_text("A won")).to_be_visible()


def test_a_page_stays_with_its_group_while_another_tab_joins_another(phone, family, neighbours):
    page = phone(role="host")
    page.context.new_page().goto(f"/join/{neighbours.keys['host']}")
    page.get_by_role("link", name="More").click()
    page.get_by_role("link", name="Group settings").click()
    expect(page.get_by_label("Host link")).to_have_value(re.compile(family.keys["host"]))


def test_a_host_whose_answer_got_lost_taps_again_and_is_shown_the_new_link(phone, family):
    page = phone("/settings", "host")

    def lose_the_answer(route):
        key = {"Idempotency-Key": route.request.headers["idempotency-key"]}
        answered(family.host.post("/group/keys/host", headers=key))
        route.abort()

    page.route("**/keys/host", lose_the_answer, times=1)
    for shown in ("No connection", "“Host link” of Family has been replaced."):
        button(page, "Replace this link").first.click()
        choose(page, "Replace this link")
        expect(page.get_by_text(shown)).to_be_visible()
    expect(page.get_by_label("Host link")).not_to_have_value(re.compile(family.keys["host"]))


def test_a_visitor_gets_one_group_and_its_host_link_and_can_paste_it_elsewhere(phone):
    page, created = phone(role=None), []
    page.on("request", lambda request: request.url.endswith("/groups") and created.append(request))
    page.get_by_label("Name of the group").fill("Club")
    button(page, "Create group").dblclick(delay=100)
    expect(page.get_by_role("heading", name="Keep this link")).to_be_visible()
    assert len(created) == 1
    other = phone("/nights", role=None)
    other.get_by_label("link").fill(f"{page.get_by_label('Host link').input_value()}.")
    button(other, "Open").click()
    expect(other.get_by_role("heading", name="Club")).to_be_visible()


def test_a_visitors_group_is_in_their_own_time_zone_and_says_when_it_is_deleted(phone):
    page = phone(role=None, timezone_id="Asia/Tokyo")
    page.get_by_label("Name of the group").fill("Club")
    button(page, "Create group").click()
    page.get_by_role("link", name="I have kept it").click()
    page.goto("/settings")
    expect(page.get_by_label("Time zone")).to_have_value("Asia/Tokyo")
    page.get_by_text("Delete the group").click()
    page.get_by_label("Type the group’s name").fill("club")
    button(page, "Delete for good").click()
    expect(page.get_by_text("Club has been deleted.")).to_be_visible()
    expect(page.get_by_text("has been replaced")).to_have_count(0)


def test_a_stale_note_is_refused_and_both_texts_are_shown(phone, family):
    path = f"/nights/{family.start()['night']}"
    page = phone(path)
    answered(family.player.patch(path, {"note": "Theirs", "title": "Tacos"}))
    page.get_by_text("Title, place and note").click()
    page.get_by_label("Worth remembering").fill("Mine")
    button(page, "Save").click()
    expect(page.get_by_role("alert")).to_contain_text("Worth remembering: Theirs")
    expect(page.get_by_label("Worth remembering")).to_have_value("Mine")
    assert answered(family.viewer.get(path))["note"] == "Theirs"
    button(page, "Save").click()
    expect(page.get_by_text("Saved.", exact=True)).to_be_visible()
    night = answered(family.viewer.get(path))
    assert (night["title"], night["note"]) == ("Tacos", "Mine")


def test_a_tap_on_a_question_that_has_only_just_appeared_does_not_answer_it(phone, family):
    game = family.play([(5, 1)])
    page = phone(f"{path_of(game)}/options")
    freeze_what_appears(page)
    button(page, "Abandon").click()
    box = button(page.get_by_role("dialog"), "Abandon").bounding_box()
    page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
    expect(page.get_by_role("dialog")).to_be_visible()
    assert family.read(game)["status"] == "active"


def test_back_after_saving_does_not_return_to_the_form(phone):
    page = phone()
    page.get_by_role("link", name="Add a finished game").click()
    fill_in(page, ("Kari", "4"), ("Ola", "14"))
    button(page, "Save").click()
    expect(page.get_by_role("dialog")).to_contain_text("the highest total here is 14")
    choose(page, "Yes, we stopped early")
    expect(page).to_have_url(re.compile("/games/"))
    page.go_back()
    expect(page.get_by_role("link", name="Add a finished game")).to_be_visible()


def test_revert_asks_before_rounds_get_other_numbers(phone, family):
    game = family.play([(5, 1), (6, 2), (7, 3)])
    page = phone(f"{path_of(game)}/changes")
    button(page, "Revert").last.click()
    expect(page.get_by_role("dialog")).to_contain_text("Round 1 is taken out")
    choose(page, "Cancel")
    assert totals(family.read(game)) == [18, 6]
    button(page, "Revert").first.click()
    expect(page).to_have_url(re.compile(f"{path_of(game)}$"))
    assert totals(family.read(game)) == [11, 3]


def test_a_late_tap_on_save_does_not_land_on_the_tab_bar(phone, family):
    game = family.start()
    page = phone(path_of(game))
    open_entry(page)
    box = page.locator("#editor .thumb button").last.bounding_box()
    freeze_what_appears(page)
    family.add_round(game, 5, 1)
    expect(page.get_by_role("navigation", name="Sections")).to_be_visible()
    middle = [box["x"] + box["width"] / 2, box["y"] + box["height"] / 2]
    assert page.evaluate("([x, y]) => document.elementFromPoint(x, y).localName", middle) == "nav"


def test_a_dialog_is_gone_as_soon_as_it_is_answered(phone, family):
    page = phone()
    page.get_by_role("link", name="Add a finished game").click()
    fill_in(page, ("Kari", "12"), ("Ola", "44"))
    page.get_by_label("Date").fill("2062-05-01")
    button(page, "Save").click()
    cancel = button(page.get_by_role("dialog"), "Cancel")
    assert not cancel.evaluate("button => { button.click(); return button.isConnected; }")
    expect(page.get_by_label("Date")).to_have_value("2062-05-01")
    assert answered(family.viewer.get("/games"))["items"] == []
