import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from lama_scorer.i18n import LANGUAGES

from .table import button, expect_pressed, expect_totals, key, open_entry, path_of, save, tap

PAGES = [
    "/rules?",
    "/rules?q=5+on+3&",
    "/rules?q=pizza&",
    "/rules?q=31+points+and+a+pink+llama+left&",
    "/rules/house-rulings?q=teams&",
    "/rules/dice-triple?",
    "/rules/check-hand?cards=4+4+pink&",
    "/rules/how-to-play?",
]
HAND = "Tap each card in the hand"


def best_ruling(page):
    return page.get_by_role("article").first


def checker_answer(page):
    return page.locator(".checker").get_by_role("status")


def test_a_dispute_is_settled_in_mid_round_and_the_entry_is_as_it_was(phone, family):
    game = family.start(edition="party", house_rules={"pink_adds_to_lamas": True})
    page = phone(path_of(game))
    open_entry(page)
    tap(page, A="3 Llama")

    page.get_by_role("link", name="Rules", exact=True).first.click()
    page.get_by_role("searchbox").press_sequentially("how does the pink lama work")
    expect(best_ruling(page)).to_contain_text("or 30 with plain llamas")
    best_ruling(page).get_by_role("link").click()
    page.get_by_role("link", name="Back to the game").click()

    expect_pressed(page, "A", "3")
    expect_pressed(page, "A", "Llama")
    expect_pressed(page, "B", "Out", pressed=False)
    tap(page, B="Out")
    save(page)
    expect_totals(page, game, 13, 0)


def test_results_follow_the_typing_and_survive_a_reload(phone):
    page = phone("/rules", role=None)
    page.get_by_role("searchbox").fill("best pizza")
    expect(page.locator("#results")).to_contain_text("I have no ruling on that")
    page.get_by_role("searchbox").fill("can I put a 5 on a 3")
    expect(checker_answer(page)).to_contain_text("5 does not go on 3.")
    page.reload()
    key(page, "The card to play", "4").click()
    expect(checker_answer(page)).to_contain_text("4 goes on 3.")
    expect(key(page, "The card to play", "4")).to_be_focused()


def test_a_tap_corrects_the_hand_that_was_read_and_it_survives_a_reload_and_a_new_language(phone):
    page = phone("/rules", role=None)
    page.get_by_role("searchbox").fill("I have 2 2 5 and a llama, how many points")
    expect(checker_answer(page)).to_contain_text("17 points.")
    button(page, "Take away 5").click()
    expect(checker_answer(page)).to_contain_text("12 points.")
    page.reload()
    expect(checker_answer(page)).to_contain_text("12 points.")
    button(page, "6").click()
    expect(checker_answer(page)).to_contain_text("18 points.")
    button(page, "Deutsch").click()
    expect(checker_answer(page)).to_contain_text("18 Punkte.")


def test_a_decision_takes_two_taps_and_a_sentence_and_another_phone_finds_it(phone):
    page = phone("/rules")
    page.get_by_role("searchbox").fill("can we play in teams")
    page.get_by_role("link", name="Write down what you decide").click()
    expect(page.get_by_label("What you decided")).to_be_focused()
    page.keyboard.type("Only with six.")
    button(page, "Save").dblclick()
    expect(page.get_by_role("article")).to_have_count(1)

    other = phone("/rules?q=are+teams+allowed", role="viewer")
    expect(best_ruling(other)).to_contain_text("Only with six.")

    page.get_by_text("Change or remove").click()
    best_ruling(page).get_by_label("What you decided").fill("Always.")
    button(best_ruling(page), "Save").click()
    expect(page.locator(".decision")).to_have_text("Always.")
    page.get_by_text("Change or remove").click()
    button(page, "Remove").click()
    button(page.get_by_role("dialog"), "Remove").click()
    expect(page.get_by_text("No house rulings yet")).to_be_visible()


def test_a_decision_from_a_page_opened_earlier_does_not_undo_a_newer_one(phone, family):
    decided = {"question": "Teams?", "decision": "Only with six."}
    path = f"/house-rulings/{family.player.post('/house-rulings', decided).json['id']}"
    page = phone("/rules/house-rulings")
    family.host.put(path, decided | {"decision": "Never."})
    page.get_by_text("Change or remove").click()
    best_ruling(page).get_by_label("What you decided").fill("Always.")
    button(best_ruling(page), "Save").click()
    expect(best_ruling(page)).to_contain_text("Never.")
    expect(best_ruling(page).get_by_label("What you decided")).to_have_value("Always.")
    assert family.viewer.get(path).json["decision"] == "Never."


def test_a_play_with_a_catch_has_no_verdict_until_its_cards_are_confirmed(phone):
    page = phone("/rules?q=can I play two 3s on a 2", role=None)
    expect(best_ruling(page)).to_contain_text("only one card a turn")
    expect(key(page, "On top of the discard pile", "2")).to_have_attribute("aria-pressed", "true")
    expect(page.locator(".verdict")).to_have_count(0)
    button(page, "These are the cards").click()
    expect(checker_answer(page)).to_contain_text("One card, on your own turn")


def test_three_rulings_are_on_the_first_screen_also_in_a_game(phone, family):
    game = family.start()
    page = phone(f"/rules?q=darf der Letzte noch ziehen&game={game['id']}", locale="de")
    third = page.get_by_role("article").nth(2).bounding_box()
    for below in (page.get_by_role("navigation"), page.locator(".thumb")):
        assert third["y"] + third["height"] <= below.bounding_box()["y"]
    page.get_by_role("link", name="Zurück", exact=True).click()
    expect_totals(page, game, 0, 0)


def test_a_phone_without_a_key_is_told_how_to_write_down_a_decision(phone):
    page = phone("/rules?q=can we play in teams", role=None)
    expect(page.locator("#results")).to_contain_text("Write down what you decide. To save it")


def test_a_checkers_address_may_hold_cards_and_drops_what_cannot_be_in_a_hand(phone):
    page = phone("/rules/check-hand?cards=pink+7+" + "4+" * 20 + "&total=x&triples=3&edition=x")
    expect(checker_answer(page)).to_contain_text("4 points.")
    expect(button(page, "Take away 4")).to_have_count(8)
    page.goto("/rules/check-hand?cards=5+5&total=12&triples=2&edition=dice")
    expect(checker_answer(page)).to_contain_text("12 − 11 + 5 = 6")


def test_the_checker_in_a_ruling_answers_taps_without_the_server(phone, server):
    page = phone("/rules?q=do duplicates count", role=None)
    server.kill()
    for card in ("4", "4", "Llama"):
        key(page, HAND, card).click()
    expect(checker_answer(page)).to_contain_text("4 + llama = 14; the pale cards are free")
    button(page, "Take away llama").click()
    expect(checker_answer(page)).to_contain_text("4 points.")
    button(page, "Clear the hand").click()
    expect(checker_answer(page)).to_have_text("")
    key(page, HAND, "No cards").click()
    expect(checker_answer(page)).to_contain_text("depends on your total")
    page.get_by_label("Total before this hand").fill("25")
    page.get_by_label("Total before this hand").press("Enter")
    expect(checker_answer(page)).to_contain_text("Return 10 points")
    button(page, "Party").click()
    expect(checker_answer(page)).to_contain_text("Return 20 points")
    key(page, HAND, "3").click()
    expect(checker_answer(page)).to_contain_text("3 points.")
    expect(key(page, HAND, "No cards")).to_have_attribute("aria-pressed", "false")


def test_an_old_verdict_does_not_stay_under_a_question_that_gets_no_answer(phone):
    page = phone("/rules?q=can a 4 go on a 3", role=None)
    waiting = []
    page.route("**/rules?*", lambda route: waiting.append(route))
    with page.expect_request("**/rules?*"):
        page.get_by_role("searchbox").fill("can a 5 go on a 3")
    expect(page.get_by_text("4 goes on 3.")).to_be_hidden()
    waiting[0].abort()
    expect(page.locator("#results")).to_contain_text("No answer came")
    expect(page.locator(".verdict")).to_have_count(0)
    expect(page.get_by_role("searchbox")).to_have_value("can a 5 go on a 3")


def test_how_to_play_prints_on_one_sheet(phone, family):
    page = phone()
    margin = dict.fromkeys(("top", "right", "bottom", "left"), "1cm")
    for edition in ("classic", "party", "dice"):
        game = family.start(edition=edition)
        for language in LANGUAGES:
            page.goto(f"/rules/how-to-play?game={game['id']}&lang={language}")
            for paper in ("A4", "Letter"):
                sheets = re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper, margin=margin))
                assert len(sheets) == 1, (edition, language, paper)


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_the_pages_pass_axe_and_fit_a_narrow_phone_with_large_text(phone, family, theme):
    game = family.start(edition="party")
    page = phone(color_scheme=theme, locale="de", viewport={"width": 320, "height": 640})
    for path in PAGES:
        page.goto(f"{path}game={game['id']}")
        results = Axe().run(page)
        assert results.violations_count == 0, results.generate_report()
        page.evaluate("document.documentElement.style.fontSize = '200%'")
        assert page.evaluate("document.documentElement.scrollWidth") <= 320, path


@pytest.mark.parametrize("width", [320, 360])
def test_the_checkers_fit_in_norwegian_with_large_text(phone, width):
    page = phone(role=None, locale="nb", viewport={"width": width, "height": 640})
    for path in ("count-once?", "check-play?top=6&card=1&", "check-hand?cards=out&"):
        for edition in ("classic", "party", "dice"):
            page.goto(f"/rules/{path}edition={edition}")
            page.evaluate("document.documentElement.style.fontSize = '200%'")
            assert page.evaluate("document.documentElement.scrollWidth") <= width, (path, edition)


def test_the_offline_page_has_rulings_house_rulings_and_checkers_without_the_server(
    phone, family, server
):
    family.player.post("/house-rulings", {"question": "Teams?", "decision": "Only with six."})
    page = phone("/pocket#rules")
    page.get_by_text("Your house rulings").click()
    server.kill()
    expect(page.get_by_text("Only with six.")).to_be_visible()
    page.get_by_text("Slips and doubts").click()
    page.get_by_text("Who deals?").click()
    expect(page.get_by_text("Anybody may shuffle and deal.")).to_be_visible()

    page.get_by_role("searchbox").fill("draw pile empt")
    expect(page.locator("[data-ruling]:visible").first).to_contain_text("is not refilled")
    expect(page.get_by_text("Anybody may shuffle and deal.")).to_be_hidden()
    page.get_by_role("searchbox").fill("teams")
    expect(page.get_by_text("Only with six.")).to_be_visible()
    page.get_by_role("searchbox").fill("")
    expect(page.get_by_text("Anybody may shuffle and deal.")).to_be_visible()

    play, hand = (page.locator(f"[data-checker={kind}]") for kind in ("play", "hand"))
    play.locator("summary").first.click()
    key(page, "On top of the discard pile", "6").click()
    key(page, "The card to play", "1").click()
    expect(play.get_by_role("status")).to_contain_text("1 does not go on 6.")
    hand.locator("summary").first.click()
    for card in ("4", "4", "Llama"):
        key(page, HAND, card).click()
    expect(hand.get_by_role("status")).to_contain_text("14 points.")
    key(page, HAND, "No cards").click()
    hand.get_by_label("Total before this hand").fill("25")
    button(hand, "Party").click()
    expect(hand.get_by_role("status")).to_contain_text("Return 20 points.")
