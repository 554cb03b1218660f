"""A phone acts on what it saw, while the game has moved on. No other round may suffer."""

from playwright.sync_api import expect

from tests.support.client import answered, hands, player_id

from .network import API, SET_HIDDEN, cut_off, deliver, lose_answers
from .offline import NOTHING_WAITS, come_home
from .table import (
    be,
    button,
    choose,
    expect_all_saved,
    expect_pressed,
    key,
    open_entry,
    path_of,
    play_round,
    save,
    save_button,
    sheet_cell,
    tap,
)


def points(family, game):
    return [[hand["points"] for hand in scored["hands"]] for scored in family.read(game)["rounds"]]


def remove(family, game, number):
    return answered(family.player.delete(f"{path_of(game)}/rounds/{number}"))


def test_a_sleeping_tab_of_the_same_game_leaves_the_entry_alone(phone, family):
    game = family.start()
    page = phone(path_of(game))
    sleeper = page.context.new_page()
    sleeper.goto(path_of(game))
    sleeper.evaluate(SET_HIDDEN, True)
    for _ in range(3):
        play_round(page, A="3", B="4")
    assert points(family, game) == [[3, 4]] * 3


def test_a_page_brought_back_from_history_does_not_judge_newer_taps(phone, family):
    page = phone(path_of(family.play([(1, 2)])))
    button(page, "Undo").click()
    choose(page, "Undo round 1")
    button(page, "Enter round 1").click()
    tap(page, A="5")
    page.locator("#editor").get_by_role("link", name="Rules").click()
    page.wait_for_url("**/rules*")
    page.go_back()
    expect_pressed(page, "A", "5")


def test_taps_whose_round_before_is_gone_do_not_become_the_next_round(phone, family):
    game = family.play([(1, 2), (1, 2)])
    page = phone(path_of(game))
    open_entry(page)
    tap(page, A="5", B="6")
    page.evaluate(SET_HIDDEN, True)
    remove(family, family.add_round(game, 5, 6), 2)
    page.evaluate(SET_HIDDEN, False)
    expect(page.get_by_text("but the game has changed since")).to_be_visible()
    expect(save_button(page)).to_have_count(0)


def test_a_round_that_goes_in_while_it_is_edited_is_still_the_one_corrected(phone, family):
    game = family.play([(1, 1)])
    page = phone(path_of(game))
    cut_off(page)
    play_round(page, A="2", B="2")
    sheet_cell(page, 2, 0).click()
    choose(page, "Correct round 2")
    tap(page, A="3")
    with page.expect_response("**/rounds"):
        page.unroute(API)
    remove(family, family.add_round(family.read(game), 6, 6), 1)
    save_button(page).click()
    expect(page.get_by_text("Round 2 corrected")).to_be_visible()
    assert points(family, game) == [[5, 2], [6, 6]]


def test_a_double_tap_decides_only_one_conflict(phone, family):
    game = family.start()
    page = phone(path_of(game))
    cut_off(page)
    play_round(page, A="1", B="2")
    play_round(page, A="3", B="2")
    family.add_round(family.add_round(game, "4", "4"), "5", "6")
    page.unroute(API)
    button(page, "Keep the saved cards").dblclick(delay=80)
    expect(page.get_by_role("alert")).to_contain_text("Two versions of round 2")


def test_appending_takes_the_next_taps_along_and_invents_no_round(phone, family):
    game = family.start()
    page = phone(path_of(game))
    cut_off(page)
    play_round(page, A="1", B="2")
    open_entry(page)
    tap(page, A="3")
    family.add_round(game, 4, 4)
    page.unroute(API)
    button(page, "Add it as round 2").click()
    tap(page, B="6")
    save(page)
    expect_all_saved(page)
    assert points(family, game) == [[4, 4], [1, 2], [3, 6]]


def test_a_conflict_is_with_the_same_round_however_it_is_numbered_now(phone, family):
    game = family.play([(1, 1), (1, 1)])
    page = phone(path_of(game))
    cut_off(page)
    play_round(page, A="3", B="4")
    remove(family, family.add_round(family.add_round(game, 3, 3), 6, 6), 1)
    page.unroute(API)
    button(page, "Use this phone’s cards").click()
    expect(page.get_by_role("alert")).to_have_count(0)
    assert points(family, game) == [[1, 1], [3, 4], [6, 6]]


def undone_after_a_lost_answer(phone, family, game):
    page = phone(path_of(game))
    lose_answers(page, family)
    play_round(page, A="2", B="2")
    button(page, "Undo").click()
    choose(page, "Undo round 2")
    return page


def test_an_undo_outlasts_a_lost_answer_and_another_phones_change(phone, family):
    game = family.play([(1, 1)])
    page = undone_after_a_lost_answer(phone, family, game)
    remove(family, family.add_round(family.read(game), 6, 6), 1)
    come_home(page)
    assert points(family, game) == [[6, 6]]


def test_an_undone_round_that_another_phone_has_corrected_is_put_to_the_player(phone, family):
    game = family.play([(1, 1)])
    page = undone_after_a_lost_answer(phone, family, game)
    answered(family.player.put(f"{path_of(game)}/rounds/2", {"hands": hands(game, 2, 3)}))
    page.unroute(API)
    button(page, "Remove round 2").click()
    page.wait_for_function(NOTHING_WAITS)
    assert points(family, game) == [[1, 1]]


def test_an_undone_round_that_arrives_late_is_not_stored(phone, family):
    game = family.start()
    page = phone(path_of(game))
    page.route(API, lambda route: route.abort())
    with page.expect_request("**/rounds") as delayed:
        play_round(page, A="2", B="2")
    button(page, "Undo").click()
    choose(page, "Undo round 1")
    with page.expect_response(lambda response: response.request.method == "DELETE"):
        page.unroute(API)
    deliver(delayed.value, family)
    assert points(family, game) == []


def test_a_shared_hand_is_replaced_only_with_a_word_and_outlives_corrections(phone, family):
    game = family.play([(1, 1), (2, 2)])
    owner, helper = phone(path_of(game)), phone(path_of(game))
    open_entry(owner)
    be(owner, "A")
    tap(owner, A="5")
    open_entry(helper)
    expect_pressed(helper, "A", "5")
    tap(helper, A="6")
    button(helper, "Two phones differ on A").click()
    choose(helper, "Use this phone’s cards")
    button(owner, "Two phones differ on A").click()
    choose(owner, "Use the other phone’s cards")
    expect_pressed(owner, "A", "6")
    remove(family, game, 1)
    answered(family.player.patch(f"{path_of(game)}/players/{player_id(game, 'A')}", {"name": "C"}))
    expect_pressed(owner, "C", "6")
    draft = family.read(game)["draft"]
    assert (draft["number"], draft["hands"][0]["cards"]) == (2, ["5", "6"])


def test_typed_points_survive_a_latecomer(phone, family):
    game = family.start()
    page = phone(path_of(game))
    open_entry(page)
    key(page, "A", "More options").click()
    page.get_by_label("Points, if already added up").fill("12")
    answered(family.player.post(f"{path_of(game)}/players", {"name": "C"}), 201)
    expect(page.locator(".hand")).to_have_count(3)
    choose(page, "Use these points")
    expect(page.get_by_role("group", name="A")).to_contain_text("12 points")


def test_a_triple_that_the_saving_phone_never_saw_is_asked_about(phone, family):
    game = family.play([(12, 2)], edition="dice")
    page = phone(path_of(game))
    open_entry(page)
    key(page, "A", "Triple").click()
    entry = f"JSON.parse(localStorage['lama:1:entry:{game['id']}'])"
    page.wait_for_function(f"() => Object.values({entry}.rolled ?? []).length")
    family.add_round(game, "1", "2")
    expect(page.get_by_role("alert")).to_contain_text("Two versions of round 2")


def test_undoing_what_another_phone_has_just_undone_or_sent_needs_no_decision(phone, family):
    game = family.play([(1, 2), (3, 4)])
    page = phone(path_of(game))
    button(page, "Undo").click()
    answered(family.player.delete(f"{path_of(game)}/rounds/2"))
    with page.expect_response(lambda response: response.request.method == "DELETE"):
        choose(page, "Undo round 2")
    page.wait_for_function(NOTHING_WAITS)

    cut_off(page)
    button(page, "Game options").click()
    choose(page, "Finish now")
    choose(page, "Finish now")
    button(page, "Undo").click()
    come_home(page)
    choose(page, "Play on")
    expect(button(page, "Enter round 2")).to_be_visible()
    page.wait_for_function(NOTHING_WAITS)
    assert family.read(game)["status"] == "active"
