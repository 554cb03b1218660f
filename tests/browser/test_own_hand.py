"""A player at her own phone: who she is, her large keys, and Done."""

import pytest
from playwright.sync_api import expect

from tests.support.client import totals

from .table import (
    be,
    button,
    choose,
    done,
    expect_pressed,
    expect_totals,
    key,
    open_entry,
    path_of,
    save,
    save_button,
    tap,
    unfold_others,
)


@pytest.mark.parametrize("is_from_the_game", [True, False])
def test_a_phone_that_came_by_invite_is_asked_once_who_it_is(phone, family, is_from_the_game):
    path = path_of(family.start())
    lone, invited = phone(f"{path}/invite" if is_from_the_game else "/invite"), phone(role=None)
    invited.goto(lone.get_by_label("Link to keep score").input_value())
    if not is_from_the_game:
        invited.get_by_role("link", name="Continue").click()
    choose(invited, "B")
    expect(invited.get_by_role("dialog", include_hidden=True)).to_have_count(0)
    for page in (invited, lone):
        page.goto(path)
        open_entry(page)
        expect(key(page, "B", "1")).to_be_visible()
    expect(key(invited, "A", "1")).to_be_hidden()
    expect(key(lone, "A", "1")).to_be_visible()
    expect(button(lone, "Done")).to_be_hidden()


@pytest.mark.parametrize(
    ("edition", "text_size"), [("classic", "100%"), ("dice", "150%"), ("party", "150%")]
)
def test_her_keys_come_first_and_are_large(phone, family, edition, text_size):
    page = phone(path_of(family.start("ABCDEF", edition=edition)))
    page.evaluate("size => (document.documentElement.style.fontSize = size)", text_size)
    open_entry(page)
    be(page, "D")
    expect(button(page, "Done")).to_be_disabled()
    keys = page.locator(".card-key:visible")
    expect(keys).to_have_count(9 if edition == "party" else 8)
    for box in (one.bounding_box() for one in keys.all()):
        assert min(box["width"], box["height"]) >= 64
        assert box["y"] + box["height"] <= button(page, "Done").bounding_box()["y"]


def test_only_done_ends_her_hand_and_another_tap_opens_it_again(phone, family):
    game = family.start()
    hers, scorer = phone(path_of(game)), phone(path_of(game))
    open_entry(scorer)
    tap(scorer, A="1")
    open_entry(hers)
    be(hers, "B")
    tap(hers, B="3")
    button(hers, "Scores").click()
    expect(button(scorer, "B is still tapping…")).to_be_visible()
    open_entry(hers)
    done(hers)
    expect(save_button(scorer)).to_be_visible()
    tap(hers, B="4")
    expect(button(scorer, "B is still tapping…")).to_be_visible()
    done(hers)
    save(scorer)
    assert totals(family.read(game)) == [1, 7]


def test_whoever_also_taps_for_the_others_unfolds_them_once_a_game(phone, family):
    game = family.start()
    page = phone(path_of(game))
    open_entry(page)
    be(page, "B")
    unfold_others(page)
    tap(page, A="1", B="2")
    save(page)
    open_entry(page)
    tap(page, A="3", B="4")
    save(page)
    expect_totals(page, game, 4, 6)


def test_with_sums_the_cursor_starts_in_her_field_and_adds_up(phone, family):
    game = family.start("ABC")
    page = phone(path_of(game))
    open_entry(page)
    be(page, "B")
    button(page, "Sums").click()
    button(page, "Scores").click()
    open_entry(page)
    expect(page.get_by_label("Points of B")).to_be_focused()
    for typed in ("10++5", "30+2", "1e1", "+"):
        page.get_by_label("Points of B").fill(typed)
        expect(page.get_by_text("Type a number from 0 to 31.")).to_be_visible()
    page.get_by_label("Points of B").fill("10+5")
    key(page, "B", "+").click()
    page.keyboard.type("2\n")
    expect(phone(path_of(game)).get_by_text("Entered for round 1: B.")).to_be_visible()
    assert family.read(game)["draft"]["hands"][0]["points"] == 17


def test_a_second_tap_on_no_cards_brings_the_cards_back(phone, family):
    page = phone(path_of(family.start()))
    open_entry(page)
    expect(page.locator(".card-key").first).to_have_text("0")
    tap(page, A="3 Llama Out")
    expect_pressed(page, "A", "3", False)
    page.reload()
    tap(page, A="Out", B="Out Out")
    expect(page.get_by_role("group", name="A")).to_contain_text("0 + 13 = 13")
    expect(button(page, "Waiting for B")).to_be_visible()
