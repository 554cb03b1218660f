import pytest
from playwright.sync_api import expect

from tests.support.client import answered, hands, player_id, totals, winners

from .network import cut_off
from .offline import NOTHING_WAITS, come_home
from .table import (
    button,
    choose,
    expect_totals,
    key,
    latest,
    open_entry,
    open_from_menu,
    path_of,
    play_round,
    save,
    save_button,
    sheet_cell,
    tap,
)


def test_a_number_on_the_sheet_shows_its_cards_and_its_sum(phone, family):
    page = phone(path_of(family.play([(4, 1), ("3 3 5 lama", "")])), role="viewer")
    sheet_cell(page, 2, 0).click()
    dialog = page.get_by_role("dialog")
    for line in ("3 + 5 + llama = 18", "The dashed card is free.", "Total: 4 + 18 = 22"):
        expect(dialog).to_contain_text(line)
    expect(dialog.get_by_role("button")).to_have_text(["Close"])


def test_a_correction_that_changes_the_winner_says_so_first_and_can_be_reverted(phone, family):
    game = family.play([(31, "1", "2"), (9, 1, 1)], "ABC")
    page = phone(path_of(game))
    sheet_cell(page, 1, 1).click()
    choose(page, "Correct round 1")
    tap(page, B="1 6")
    save_button(page).click()
    expect(page.get_by_role("row", name="Winner B C")).to_be_visible()
    assert family.read(game) == game
    choose(page, "Save the change")
    expect(page.get_by_role("heading", name="C wins!")).to_be_visible()

    open_from_menu(page, "Changes")
    expect(page.get_by_role("row", name="B 1 6")).to_be_visible()
    page.wait_for_load_state()
    button(page, "Revert").first.click()
    choose(page, "Save the change")
    expect(page.get_by_role("heading", name="B wins!")).to_be_visible()
    assert winners(family.read(game)) == ["B"]


def start_correcting(page, number):
    sheet_cell(page, number, 0).click()
    choose(page, f"Correct round {number}")


def test_two_players_each_correct_their_own_hand_and_clash_only_over_the_same(phone, family):
    game = family.play([("1", "2")])
    pages = [phone(path_of(game)) for _ in range(3)]
    for page, taps in zip(pages, ({"A": "6"}, {"B": "3"}, {"A": "4"}), strict=True):
        start_correcting(page, 1)
        tap(page, **taps)
    family.add_round(game, 10, 10)
    for page in pages:
        save(page)
    expect_totals(pages[1], game, 17, 15)
    expect(pages[2].get_by_role("alert")).to_contain_text("Two versions of round 1")
    button(pages[2], "Use this phone’s cards").click()
    expect_totals(pages[0], game, 15, 15)


@pytest.mark.parametrize("is_cut_off", [False, True])
def test_a_forgotten_round_is_put_in_from_the_sheet(phone, family, is_cut_off):
    game = family.play([(1, 2), (5, 6)])
    page = phone(path_of(game))
    if is_cut_off:
        cut_off(page)
    sheet_cell(page, 2, 0).click()
    choose(page, "Put in a forgotten round before it")
    tap(page, A="3", B="4")
    save(page)
    expect(sheet_cell(page, 2, 0)).to_have_text("4 +3")
    come_home(page)
    assert [r["hands"][0]["points"] for r in family.read(game)["rounds"]] == [1, 3, 5]


@pytest.mark.parametrize(("change", "expected"), [("join", [4, 5, 6, 6]), ("leave", [4, 5, 6])])
def test_a_round_undone_after_a_join_or_leave_is_for_those_who_played_it(
    phone, family, change, expected
):
    game = family.play([(1, 1, 1), (5, 5, 5)], "ABC")
    path = "players" if change == "join" else f"players/{player_id(game, 'C')}/leave"
    assert family.player.post(f"{path_of(game)}/{path}", {"name": "D"}).status_code < 300
    page = phone(path_of(game))
    button(page, "Undo").click()
    choose(page, "Undo round 2")
    expect(page.get_by_text("Round 2 is entered again for A, B and C.")).to_be_visible()
    play_round(page, A="3", B="4", C="5")
    page.wait_for_function(NOTHING_WAITS)
    saved = family.read(game)
    assert (totals(saved), saved["seat_changes"][0]["after_round"]) == (expected, 2)


@pytest.mark.parametrize("noted_here", [True, False])
def test_undo_keeps_a_triple_that_was_noted_for_the_running_round(phone, family, noted_here):
    game = family.play([(12, 2), (1, 1)], edition="dice")
    page = phone(path_of(game))
    noting = page if noted_here else phone(path_of(game))
    open_entry(noting)
    key(noting, "A", "Triple").click()
    button(noting, "Scores").click()
    expect_totals(page, game, 3, 3)
    page.wait_for_function(f"() => JSON.parse(localStorage['lama:1:game:{game['id']}']).game.draft")
    button(page, "Undo").click()
    choose(page, "Undo round 2")
    play_round(page, A="2", B="2")
    expect_totals(page, game, 4, 4)
    play_round(page, A="1", B="1")
    page.wait_for_function(NOTHING_WAITS)
    assert [r["hands"][0]["triples"] for r in family.read(game)["rounds"]] == [0, 0, 1]


def test_undo_and_removing_an_earlier_round(phone, family):
    game = family.play([(1, 2), (3, 4), (5, 6)])
    page = phone(path_of(game))
    button(page, "Undo").click()
    choose(page, "Undo round 3")
    expect_totals(page, game, 4, 6)
    expect(latest(page, "A")).to_have_text("+3")
    sheet_cell(page, 1, 0).click()
    choose(page, "Remove round 1")
    choose(page, "Remove round 1")
    expect_totals(page, game, 3, 4)


def test_a_latecomer_a_leaver_and_an_early_finish(phone, family):
    game = family.play([(10, 5)])
    page = phone(f"{path_of(game)}/options")
    page.get_by_label("Name", exact=True).fill("C")
    button(page, "Join the game").click()
    expect(page.get_by_text("C joined with 8")).to_be_visible()
    assert totals(family.read(game)) == [10, 5, 8]

    page.goto(f"{path_of(game)}/options")
    page.locator("summary", has_text="B").first.click()
    button(page, "Leaves the table").click()
    expect(page.get_by_text("B left")).to_be_visible()

    page.goto(f"{path_of(game)}/options")
    button(page, "Finish now").click()
    choose(page, "Finish now")
    expect(page.get_by_role("heading", name="C wins!")).to_be_visible()
    expect(page.locator(".standings li", has_text="B")).to_contain_text("has left")

    button(page, "Undo").click()
    choose(page, "Play on")
    expect(button(page, "Enter round 2")).to_be_visible()
    reopened = family.read(game)
    assert (reopened["status"], len(reopened["rounds"])) == ("active", 1)


def test_every_screen_shows_what_the_latest_round_did(phone, family):
    game = family.play([(19, 1), (6, 12)])
    answered(family.player.put(f"{path_of(game)}/rounds/2", {"hands": hands(game, 0, 8)}))
    answered(family.player.post(f"{path_of(game)}/players", {"name": "C"}), 201)
    for screen in (phone(path_of(game)), phone("/display", role="viewer")):
        expect(latest(screen, "A")).to_have_text("went out: 1 black back")
        expect(latest(screen, "B")).to_have_text("+8")
        expect(latest(screen, "C")).to_have_text("")


def test_undoing_a_final_round_after_a_rematch_says_so_and_links_the_two_games(phone, family):
    game = family.play([(31, 1), (9, 1)])
    rematch = answered(family.player.post(f"{path_of(game)}/rematch"), 201)
    page, other = phone(path_of(game)), phone(path_of(rematch))
    button(page, "Undo").click()
    expect(page.get_by_role("dialog")).to_contain_text("two games will be running")
    choose(page, "Undo round 2")
    expect(page.get_by_role("link", name="Go to the rematch")).to_be_visible()
    other.get_by_role("link", name="Go to that game").click()
    expect(button(other, "Enter round 2")).to_be_visible()


def test_the_host_deletes_a_game_and_brings_it_back(phone, family):
    game = family.play([(10, 5)])
    page = phone(f"{path_of(game)}/options", role="host")
    button(page, "Delete the game").click()
    choose(page, "Delete the game")
    button(page, "Bring back").click()
    expect(button(page, "Enter round 2")).to_be_visible()
    assert totals(family.read(game)) == [10, 5]
