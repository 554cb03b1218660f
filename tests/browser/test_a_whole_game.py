import re

import pytest
from playwright.sync_api import expect

from tests.support.client import answered, totals

from .table import (
    button,
    choose,
    expect_pressed,
    expect_totals,
    key,
    latest,
    open_entry,
    open_from_menu,
    path_of,
    play_round,
    save,
    save_button,
    tap,
)


@pytest.mark.quick
def test_from_the_link_to_the_winner_and_a_rematch_by_tapping(phone, family):
    page = phone()
    assert page.evaluate("isSecureContext") is False
    page.get_by_role("link", name="New game").click()
    expect(button(page, "Start game")).to_be_enabled()
    page.keyboard.type("Kari, Ola\nSølvi")
    button(page, "Start game").click()
    expect(page.locator("#headline")).to_contain_text("The youngest begins")

    play_round(page, Kari="3 Llama", Ola="Llama", Sølvi="Out")
    (game,) = answered(family.viewer.get("/games"))["items"]
    expect_totals(page, game, 13, 10, 0)
    expect(page.locator("#headline")).to_have_text("Sølvi starts the next round")
    expect(page.locator("#announcer")).to_contain_text("Round 1 saved. Kari 13, Ola 10, Sølvi 0.")
    play_round(page, Kari="Out", Ola="5 6 Llama", Sølvi="1 Llama")
    expect(latest(page, "Kari")).to_have_text("went out: 1 black back")
    expect(latest(page, "Ola")).to_have_text("+21")
    play_round(page, Kari="5", Ola="4 5", Sølvi="4")
    expect(page.get_by_role("heading", name="Kari wins!")).to_be_visible()
    assert totals(family.read(game)) == [8, 40, 15]
    expect(page.get_by_text("Game 1 · wins so far: Kari 1")).to_be_visible()
    expect(page.locator("#scores").get_by_role("link")).to_have_count(2)
    expect(page.get_by_role("progressbar")).to_have_count(0)
    button(page, "Share").click()
    choose(page, "Close")

    button(page, "Rematch").click()
    expect(button(page, "Enter round 1")).to_be_visible()
    expect(page.get_by_text("Game 2 · wins so far: Kari 1")).to_be_visible()
    assert page.url.endswith(family.read(game)["rematch_id"])


def test_known_players_are_one_tap_each_and_can_change_seats(phone, family):
    family.start(["Kari", "Ola", "Per"])
    page = phone("/games/new")
    for name in ("Kari", "Per", "Move Per up"):
        button(page, name).click()
    page.get_by_text("House rules and more").click()
    page.get_by_label("The game ends at").fill("25")
    page.get_by_label("We are in mid-game").check()
    page.get_by_label("Starting points of Kari").fill("12")
    button(page, "Start game").click()
    expect(button(page, "Enter round 1")).to_be_visible()
    game = answered(family.viewer.get("/current-game"))
    assert [(p["name"], p["total"]) for p in game["players"]] == [("Per", 0), ("Kari", 12)]
    assert game["house_rules"]["finish_at"] == 25


def test_nobody_is_taken_to_have_gone_out_and_points_show_while_tapping(phone, family):
    page = phone(path_of(family.play([(12, 1, 1)], ["Kari", "Ola", "Per"])))
    open_entry(page)
    tap(page, Kari="3 Llama", Ola="Out", Per="2 2")
    expect(page.get_by_role("group", name="Kari")).to_contain_text("12 + 13 = 25")
    expect(button(page, "Waiting for Per")).to_be_disabled()
    tap(page, Per="Out")
    expect(button(page, "Only one can go out, not Ola and Per")).to_be_disabled()
    tap(page, Ola="1")
    expect(save_button(page)).to_be_enabled()


def test_a_half_entered_round_survives_a_reload(phone, family):
    page = phone(path_of(family.start()))
    open_entry(page)
    tap(page, A="4 Llama")
    page.reload()
    expect_pressed(page, "A", "Llama")
    expect(button(page, "Waiting for B")).to_be_visible()


def test_back_closes_the_entry_and_after_a_round_leaves_the_game_at_one_press(phone, family):
    page = phone(path_of(family.start()))
    open_entry(page)
    tap(page, A="4")
    page.go_back()
    open_entry(page)
    expect_pressed(page, "A", "4")
    tap(page, B="1")
    save(page)
    page.wait_for_function("() => history.state === null")
    page.go_back()
    expect(page.get_by_role("link", name="New game")).to_be_visible()


@pytest.mark.parametrize(
    ("edition", "players", "width", "may_scroll"),
    [
        ("classic", 6, 360, False),
        ("dice", 6, 360, False),
        ("party", 8, 360, True),
        ("party", 8, 320, True),
    ],
)
def test_entry_has_full_size_targets_and_no_text_field(
    phone, family, edition, players, width, may_scroll
):
    game = family.start([f"Maximiliane-Alexandra {n}" for n in range(players)], edition=edition)
    page = phone(path_of(game), viewport={"width": width, "height": 640})
    open_entry(page)
    for target in page.locator("#editor :is(button, a):visible").all():
        box = target.bounding_box()
        assert min(box["width"], box["height"]) >= 44
        assert 0 <= box["x"] <= width - box["width"]
    expect(page.locator("input, textarea")).to_have_count(0)
    assert may_scroll or page.evaluate("document.documentElement.scrollHeight") <= 640


def test_a_party_game_with_the_pink_lama_and_a_pink_token(phone, family):
    game = family.start(edition="party")
    page = phone(path_of(game))
    play_round(page, A="2 Llama Pink", B="Out")
    expect(latest(page, "A")).to_have_text("+22")
    play_round(page, A="Out", B="6")
    expect_totals(page, game, 2, 6)
    assert totals(family.read(game)) == [2, 6]


def test_the_same_table_can_go_on_in_another_edition(phone, family):
    page = phone(path_of(family.play([(31, 1), (9, 1)], ["Ola", "Kari"])))
    open_from_menu(page, "Another edition")
    page.get_by_label("Dice").check()
    expect(page.locator("#seats li")).to_have_count(2)
    button(page, "Start game").click()
    expect(button(page, "Enter round 1")).to_be_visible()
    game = answered(family.viewer.get("/current-game"))
    assert (game["edition"], [p["name"] for p in game["players"]]) == ("dice", ["Ola", "Kari"])


def test_triples_tapped_during_a_dice_round_come_before_the_cards(phone, family):
    game = family.play([(12, 3)], edition="dice")
    page = phone(path_of(game))
    open_entry(page)
    for _ in range(3):
        page.get_by_role("group", name="A").get_by_role(
            "button", name=re.compile("^Triple")
        ).click()
    key(page, "A", "One triple fewer").click()
    expect(button(page, "Waiting for A and B")).to_be_visible()
    page.reload()
    tap(page, A="5", B="Out")
    save(page)
    expect_totals(page, game, 6, 2)
    expect(page.locator("#headline")).to_have_text("Agree on who begins")


def test_points_instead_of_cards_and_a_smaller_token(phone, family):
    game = family.play([(15, 1)])
    page = phone(path_of(game))
    open_entry(page)
    key(page, "A", "More options").click()
    choose(page, "No cards, but return only 1 white")
    key(page, "B", "More options").click()
    page.get_by_label("Points, if already added up").fill("17")
    choose(page, "Use these points")
    save(page)
    assert totals(family.read(game)) == [14, 18]


def test_sums_are_typed_field_after_field_and_the_phone_remembers_that(phone, family):
    game = family.start("ABC")
    page = phone(path_of(game))
    open_entry(page)
    button(page, "Sums").click()
    page.keyboard.type("77\n")
    expect(page.get_by_text("Type a number from 0 to 31.")).to_be_visible()
    page.keyboard.press("Backspace")
    button(page, "Next").click()
    page.keyboard.type("0\n12\n\n")
    expect_totals(page, game, 7, 0, 12)
    page.reload()
    open_entry(page)
    expect(page.get_by_label("Points of A")).to_be_focused()
    page.keyboard.type("0\n3\n4")
    save(page)
    assert totals(family.read(game)) == [6, 3, 16]


def test_a_game_that_cannot_be_is_refused_in_the_form_with_nothing_lost(phone, family):
    page = phone("/games/new")
    name = page.get_by_placeholder("Name")
    expect(button(page, "Start game")).to_be_enabled()
    for typed, problem in (("Eva, Per, EVA", "EVA is in this"), ("a,b,c,d,e,f,g", "at most 6")):
        name.fill(typed)
        button(page, "Start game").click()
        expect(page.get_by_role("alert")).to_contain_text(problem)
    page.get_by_label("Party").check()
    page.get_by_text("House rules and more").click()
    page.get_by_label("We are in mid-game").check()
    page.get_by_label("Starting points of b").fill("")
    button(page, "Start game").click()
    expect(page.get_by_role("alert")).to_have_text("Type a whole number from 0 to 39.")
    expect(page.get_by_label("Starting points of b")).to_be_focused()


def test_a_whole_game_by_keyboard(phone, family):
    page = phone("/games/new", has_touch=False)

    def press(target):
        expect(target).to_be_enabled()
        for _ in range(60):
            if target.evaluate("element => element === document.activeElement"):
                return page.keyboard.press("Enter")
            page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reached {target}")

    expect(button(page, "Start game")).to_be_enabled()
    page.keyboard.type("A\nB\n")
    press(button(page, "Start game"))
    for number in (1, 2):
        press(button(page, f"Enter round {number}"))
        for player, name in (("A", "5"), ("A", "6"), ("A", "Llama"), ("B", "Out")):
            press(key(page, player, name))
        press(save_button(page))
    expect(page.locator("#announcer")).to_contain_text("B wins!")


def test_the_browser_chooses_the_language_and_the_switch_overrules_it(phone, family):
    game = family.play([(13, 0)])
    page = phone(path_of(game), locale="nb-NO")
    expect(page.get_by_text("gikk ut")).to_be_visible()
    page.goto("/more")
    button(page, "Deutsch").click()
    expect(page.locator("html")).to_have_attribute("lang", "de")
    page.goto(path_of(game))
    expect(button(page, "Runde 2 eintragen")).to_be_visible()
