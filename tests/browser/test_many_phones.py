import re
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.support.client import answered, hands, totals

from .network import SET_HIDDEN, count_polls
from .table import (
    be,
    button,
    choose,
    done,
    expect_pressed,
    expect_totals,
    key,
    latest,
    open_entry,
    path_of,
    play_round,
    save,
    save_button,
    tap,
    unfold_others,
)


def test_an_invitation_lands_in_the_game_to_score_or_only_to_watch(phone, family):
    game = family.play([(3, 4)])
    inviter = phone(f"{path_of(game)}/invite")
    scorer, watcher = phone(role=None), phone(role=None)
    scorer.goto(inviter.get_by_label("Link to keep score").input_value())
    inviter.get_by_role("link", name="Only watch").click()
    watcher.goto(inviter.get_by_label("Link to watch").input_value())
    assert urlsplit(watcher.url).path == path_of(game)
    choose(scorer, "I keep score for everybody")
    play_round(scorer, A="1", B="2")
    expect_totals(watcher, game, 4, 6)
    expect(watcher.get_by_role("button", name="Enter round")).to_have_count(0)


def test_a_correction_and_a_rematch_show_on_other_phones_without_wiping_taps(phone, family):
    game = family.play([(30, 1)])
    typing, idle = phone(path_of(game)), phone(path_of(game))
    open_entry(typing)
    tap(typing, A="Llama")
    answered(family.player.put(f"{path_of(game)}/rounds/1", {"hands": hands(game, 31, 2)}))
    expect(typing.get_by_role("group", name="A")).to_contain_text("31 + 10 = 41")
    tap(typing, B="1")
    save(typing)
    button(typing, "Rematch").click()
    idle.get_by_role("link", name="Go to the rematch").click()
    expect(button(idle, "Enter round 1")).to_be_visible()
    assert idle.url == typing.url


def test_a_sleeping_phone_does_not_poll_and_catches_up_on_waking(phone, family):
    game = family.start()
    page = phone(path_of(game))
    page.clock.install()
    page.reload()
    page.evaluate(SET_HIDDEN, True)
    polls = count_polls(page)
    page.clock.run_for(5000)
    assert page.evaluate(polls) == 0
    family.add_round(game, 3, 4)
    page.evaluate(SET_HIDDEN, False)
    expect_totals(page, game, 3, 4)


def test_taps_that_agree_with_another_phones_round_are_cleared(phone, family):
    game = family.start()
    slow, quick = phone(path_of(game)), phone(path_of(game))
    open_entry(slow)
    tap(slow, A="3")
    play_round(quick, A="3", B="4")
    button(slow, "Enter round 2").click()
    expect(slow.locator("[aria-pressed=true]")).to_have_count(0)


def test_taps_that_differ_are_a_conflict_and_never_the_next_round(phone, family):
    game = family.start()
    slow, quick = phone(path_of(game)), phone(path_of(game))
    open_entry(slow)
    tap(slow, A="5")
    play_round(quick, A="3", B="4")
    conflict = slow.get_by_role("alert")
    expect(conflict).to_contain_text("Two versions of round 1")
    expect(conflict.get_by_role("button")).to_have_count(2)
    button(slow, "Use this phone’s cards").click()
    expect_totals(quick, game, 5, 4)
    assert len(family.read(game)["rounds"]) == 1


def test_taps_follow_their_round_when_the_rounds_are_renumbered_during_sleep(phone, family):
    game = family.play([(1, 1), (2, 2)])
    page = phone(path_of(game))
    open_entry(page)
    tap(page, A="3", B="4")
    page.evaluate(SET_HIDDEN, True)
    family.add_round(answered(family.player.delete(f"{path_of(game)}/rounds/1")), "3", "4")
    page.evaluate(SET_HIDDEN, False)
    button(page, "Enter round 3").click()
    expect(page.locator("[aria-pressed=true]")).to_have_count(0)


def test_taps_for_a_round_that_is_no_longer_next_wait_for_a_decision(phone, family):
    game = family.play([(1, 1)])
    page = phone(path_of(game))
    open_entry(page)
    tap(page, A="3")
    answered(family.player.delete(f"{path_of(game)}/rounds/1"))
    button(page, "Use them for round 1").click()
    expect_pressed(page, "A", "3")


def test_three_players_fill_a_shared_draft_and_any_of_them_saves(phone, family):
    game = family.start("ABCD")
    a, b, c = (phone(path_of(game)) for _ in range(3))
    for page, name, keys in ((a, "A", "3 Llama"), (b, "B", "Out")):
        open_entry(page)
        be(page, name)
        tap(page, **{name: keys})
        done(page)
    unfold_others(a)
    expect(c.get_by_text("Entered for round 1: A and B.")).to_be_visible()
    open_entry(c)
    expect_pressed(c, "A", "Llama")
    expect_pressed(a, "B", "Out")
    assert family.read(game)["version"] == game["version"]
    tap(c, C="1", D="2")
    save(c)
    for page in (a, b, c):
        expect(button(page, "Enter round 2")).to_be_visible()
        expect_totals(page, game, 13, 0, 1, 2)


def sharing_phones(phone, game, names):
    pages = [phone(path_of(game)) for _ in names]
    for page, name in zip(pages, names, strict=True):
        open_entry(page)
        be(page, name)
        unfold_others(page)
    return pages


def test_half_a_hand_is_not_saved_unawares_and_its_owner_is_told_what_counted(phone, family):
    game = family.start()
    a, b = sharing_phones(phone, game, "AB")
    tap(a, A="Out")
    tap(b, B="3")
    b.clock.set_fixed_time(2**32)
    button(a, "B is still tapping…").click()
    choose(a, "Wait")
    assert family.read(game)["rounds"] == []
    tap(b, B="5")
    done(b)
    save(a)
    expect(b.get_by_text("A saved round 1. Your hand counted 8.")).to_be_visible()
    expect(a.get_by_text("You saved round 1. Your hand counted 0.")).to_be_visible()
    button(b, "Correct").click()
    tap(b, B="Llama")
    save(b)
    expect_totals(a, game, 0, 18)


def test_a_slip_on_one_phone_holds_save_and_leaves_the_other_hand_alone(phone, family):
    game = family.start("ABC", edition="party")
    a, b = sharing_phones(phone, game, "AB")
    tap(a, A="2 Pink", C="Out")
    done(a)
    expect_pressed(b, "C", "Out")
    for slip, clash in (("Pink", "can have the pink llama, not A and B"), ("Out", "can go out")):
        tap(b, B=slip)
        for page in (a, b):
            expect(page.get_by_role("button", name=f"Only one {clash}")).to_be_disabled()
        tap(b, B=slip)
    tap(b, B="1", A="6")
    button(b, "Two phones differ on A").click()
    assert ["2", "pink"] in [hand.get("cards") for hand in family.read(game)["draft"]["hands"]]
    choose(b, "Use the other phone’s cards")
    save(b)
    assert totals(family.read(game)) == [22, 1, 0]


def test_a_players_own_tap_holds_save_on_the_phone_that_entered_her_hand(phone, family):
    a, b = sharing_phones(phone, family.start(), "AB")
    tap(b, A="2", B="Out")
    expect_pressed(a, "A", "2")
    tap(a, A="Llama")
    button(b, "Two phones differ on A").click()
    choose(b, "Use the other phone’s cards")
    expect_pressed(b, "A", "Llama")


def test_a_triples_token_goes_back_when_it_is_rolled_and_not_again(phone, family):
    game = family.play([(12, 3)], edition="dice")
    page, other, display = phone(path_of(game)), phone(path_of(game)), phone("/display")
    open_entry(page)
    page.get_by_role("group", name="A").get_by_role("button", name=re.compile("^Triple")).click()
    expect(page.get_by_text("A: 1 black back")).to_be_visible()
    tap(page, A="5")
    for screen in (other, display):
        expect(latest(screen, "A")).to_have_text("Triple: 1 black back")
        expect_totals(screen, game, 2, 3)
    open_entry(other)
    expect(key(other, "A", "One triple fewer")).to_be_visible()
    expect_pressed(other, "A", "5", False)
    tap(page, B="1")
    save(page)
    for screen in (page, other, display):
        expect(latest(screen, "A")).to_have_text("+5")


def test_a_fault_in_drawing_does_not_stop_the_polling(phone, family):
    game = family.start()
    page = phone(path_of(game))
    page.evaluate("""() => {
        window.reportError = () => document.querySelector("#lost")?.setAttribute("id", "title");
        document.querySelector("#title").id = "lost";
    }""")
    expect(page.locator("#title")).to_be_visible()
    family.add_round(game, 3, 4)
    expect_totals(page, game, 3, 4)


def test_a_double_tap_saves_one_round_and_presses_nothing_else(phone, family):
    game = family.start("ABCDEF")
    page = phone(path_of(game))

    def double_tap(target):
        target.click(trial=True)  # A button that has just appeared takes no tap yet.
        box = target.bounding_box()
        for _ in range(2):
            page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + 8)

    double_tap(button(page, "Enter round 1"))
    expect(page.locator("[aria-pressed=true]")).to_have_count(0)
    tap(page, A="1", B="2", C="3", D="4", E="5", F="6")
    double_tap(save_button(page))
    expect(button(page, "Enter round 2")).to_be_visible()
    assert totals(family.read(game)) == [1, 2, 3, 4, 5, 6]


def test_the_table_display_follows_the_groups_current_game(phone, family):
    display = phone("/display", role="viewer", viewport={"width": 1280, "height": 720})
    expect(display.get_by_text("No games yet")).to_be_visible()
    game = family.play([(31, 1), (9, 1)])
    expect(display.get_by_role("heading", name="B wins!")).to_be_visible()
    answered(family.player.post(f"{path_of(game)}/rematch"), 201)
    expect_totals(display, game, 0, 0)
