import re

import pytest
from playwright.sync_api import expect

from tests.support.client import answered, hands, totals

from .network import API, count_polls, cut_off, lose_answers
from .offline import come_home
from .table import (
    button,
    choose,
    expect_all_saved,
    expect_pressed,
    expect_totals,
    open_entry,
    path_of,
    play_round,
    save,
    sheet_cell,
    tap,
)

NO_STORAGE = "Object.defineProperty(window, 'localStorage', {get() { throw new Error('off'); }})"


def stranded_with_a_round(phone, game):
    page = phone(path_of(game))
    cut_off(page)
    play_round(page, A="5", B="6")
    return page


def test_a_game_goes_on_to_its_finish_while_the_server_is_dead(phone, family, server):
    game = family.play([(20, 1)])
    page, other = phone(path_of(game)), phone(path_of(game))
    server.kill()
    play_round(page, A="Out", B="2")
    play_round(page, A="6", B="6")
    button(page, "Undo").click()
    choose(page, "Undo round 3")
    play_round(page, A="4 6 Llama", B="3")
    play_round(page, A="Llama", B="Out")
    expect(page.get_by_role("heading", name="B wins!")).to_be_visible()
    expect(page.get_by_text("3 rounds are not saved yet.")).to_be_visible()
    page.get_by_role("link", name="History").click()
    expect(page.get_by_text("That page needs a connection.")).to_be_visible()
    assert (
        page.evaluate("getComputedStyle(document.documentElement).overscrollBehaviorY") == "contain"
    )

    server.start()
    expect_all_saved(page)
    expect_totals(other, game, 40, 5)
    assert family.read(game)["version"] == game["version"] + 3


def test_waiting_rounds_are_there_when_the_page_is_back(phone, family):
    game = family.start()
    page = stranded_with_a_round(phone, game)
    page.goto("/")
    expect(page.get_by_text("1 round is not saved yet.")).to_be_visible()
    page.get_by_role("link", name=re.compile("· A and B")).click()
    expect_totals(page, game, 5, 6)
    page.unroute(API)
    expect_all_saved(page)
    assert totals(family.read(game)) == [5, 6]


@pytest.mark.parametrize("how", ["undone", "corrected"])
def test_a_round_changed_after_its_answer_was_lost_is_changed_on_the_server(phone, family, how):
    game = family.start()
    page = phone(path_of(game))
    lose_answers(page, family)
    play_round(page, A="5", B="6")
    if how == "undone":
        button(page, "Undo").click()
        choose(page, "Undo round 1")
        play_round(page, A="1 5", B="6")
    else:
        sheet_cell(page, 1, 0).click()
        choose(page, "Correct round 1")
        tap(page, A="1")
        save(page)
    page.unroute(API)
    expect_all_saved(page)
    assert totals(family.read(game)) == [6, 6]


@pytest.mark.parametrize(
    ("choice", "expected"),
    [
        ("Keep the saved cards", [1, 2]),
        ("Use this phone’s cards", [5, 6]),
        ("Add it as round 2", [6, 8]),
    ],
)
def test_the_second_phone_to_save_a_round_sees_both_and_chooses(phone, family, choice, expected):
    game = family.start()
    second = stranded_with_a_round(phone, game)
    play_round(phone(path_of(game)), A="1", B="2")
    second.unroute(API)
    expect(second.get_by_role("row", name="A 1 5")).to_be_visible()
    button(second, choice).click()
    expect(second.get_by_role("alert")).to_have_count(0)
    expect_all_saved(second)
    assert totals(family.read(game)) == expected


@pytest.mark.parametrize(
    ("meanwhile", "choice", "expected"),
    [
        ("POST /stop", "Reopen the game and add it", [15, 7]),
        ("DELETE /rounds/1", "Add it as round 1", [5, 6]),
        ("DELETE ", "Add it to a new game", [15, 7]),
    ],
)
def test_a_refused_round_pauses_and_can_be_appended(phone, family, meanwhile, choice, expected):
    game = family.play([(10, 1)])
    page = stranded_with_a_round(phone, game)
    method, path = meanwhile.split(" ")
    answered(family.host.call(method, path_of(game) + path, {}))
    page.unroute(API)
    expect(page.get_by_role("alert")).to_contain_text("Round 2 could not be saved")
    page.reload()
    with page.expect_response(lambda r: r.url.endswith("/rounds") and r.status == 201):
        button(page, choice).click()
    assert totals(answered(family.viewer.get("/current-game"))) == expected


def test_a_round_entered_before_a_join_was_known_goes_in_before_it(phone, family):
    game = family.start()
    page = stranded_with_a_round(phone, game)
    answered(family.player.post(f"{path_of(game)}/players", {"name": "C"}), 201)
    come_home(page)
    assert totals(family.read(game)) == [5, 6, 0]


def test_a_round_refused_after_reseating_can_be_edited(phone, family):
    game = family.play([(1, 1)])
    page = stranded_with_a_round(phone, game)
    answered(family.player.delete(f"{path_of(game)}/rounds/1"))
    answered(family.player.post(f"{path_of(game)}/players", {"name": "C"}), 201)
    page.unroute(API)
    button(page, "Edit the cards").click()
    expect_pressed(page, "A", "5")
    tap(page, C="1")
    save(page)
    expect_all_saved(page)
    assert totals(family.read(game)) == [5, 6, 1]


def test_a_refused_round_is_discarded_only_when_the_player_says_so(phone, family):
    game = family.start()
    page = stranded_with_a_round(phone, game)
    answered(family.player.post(f"{path_of(game)}/abandon"))
    page.unroute(API)
    button(page, "Discard").click()
    choose(page, "Discard round 1")
    expect(page.get_by_role("alert")).to_have_count(0)
    assert family.read(game)["rounds"] == []


def test_waiting_rounds_go_in_after_a_correction_has_ended_the_game(phone, family):
    game = family.play([(1, 1), (20, 1)])
    page = stranded_with_a_round(phone, game)
    play_round(page, A="1", B="1")
    answered(family.player.put(f"{path_of(game)}/rounds/1", {"hands": hands(game, 20, 1)}))
    come_home(page)
    assert [scored["counted"] for scored in family.read(game)["rounds"]] == [
        True,
        True,
        False,
        False,
    ]
    expect(page.get_by_text("After the finish, not counted:")).to_be_visible()


def test_a_game_is_not_ended_unasked_on_standings_that_the_phone_has_not_seen(phone, family):
    game = family.play([(1, 2)])
    page = phone(path_of(game))
    cut_off(page)
    button(page, "Game options").click()
    choose(page, "Finish now")
    choose(page, "Finish now")
    family.add_round(game, 9, 1)
    page.unroute(API)
    button(page.get_by_role("alert"), "Finish now").click()
    expect(page.get_by_role("heading", name="B wins!")).to_be_visible()


def test_the_page_of_a_game_holds_no_key(phone, family):
    assert family.keys["player"] not in phone(path_of(family.start())).content()


def test_a_replaced_key_stops_the_polling_and_keeps_the_entries(phone, family):
    game = family.start()
    page = phone(path_of(game))
    new_key = answered(family.host.post("/group/keys/player"))["keys"]["player"]
    expect(page.get_by_text("link has been replaced")).to_be_visible()
    page.clock.install()
    polls = count_polls(page)
    play_round(page, A="5", B="6")
    page.clock.run_for(5000)
    assert page.evaluate(polls) == 0
    page.get_by_label("link").fill(f"http://lama.test/join/{new_key}")
    with page.expect_response("**/rounds"):
        button(page, "Open").click()
    expect_totals(page, game, 5, 6)
    expect_all_saved(page)
    assert totals(family.read(game)) == [5, 6]


def test_a_phone_without_storage_says_so_and_still_scores(phone, family):
    game = family.start()
    page = phone()
    page.add_init_script(NO_STORAGE)
    page.goto(path_of(game))
    expect(page.get_by_text("This browser cannot store anything.")).to_be_visible()
    open_entry(page)
    tap(page, A="5", B="6")
    page.locator("#editor").get_by_role("link", name="Rules").click()
    expect(page.get_by_role("dialog")).to_contain_text("Leave this page?")
    choose(page, "Cancel")
    save(page)
    expect_totals(page, game, 5, 6)


def test_saved_rounds_are_undone_and_corrected_and_the_game_ended_without_the_server(phone, family):
    game = family.play([(1, 2), (3, 4)])
    page = phone(path_of(game))
    cut_off(page)
    button(page, "Undo").click()
    choose(page, "Undo round 2")
    play_round(page, A="6", B="1")
    sheet_cell(page, 1, 0).click()
    choose(page, "Correct round 1")
    tap(page, A="3")
    save(page)
    button(page, "Game options").click()
    choose(page, "Finish now")
    choose(page, "Finish now")
    expect(page.get_by_role("heading", name="B wins!")).to_be_visible()
    page.unroute(API)
    expect_all_saved(page)
    saved = family.read(game)
    assert (totals(saved), saved["ending"]) == ([9, 3], "stopped")
