"""Several tables at once: the draw, the display, and a scoreboard on another site."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.client import answered
from tests.support.docs import code_block

from .network import deliver
from .table import be, button, choose, expect_totals, open_entry, path_of

SCREEN = {"width": 1280, "height": 720}
ONLY_AFTER_A_TAP = """
    let hasTapped = false;
    addEventListener("pointerdown", () => (hasTapped = true), true);
    const request = async () => (hasTapped ? { released: false } : Promise.reject(new Error()));
    Object.defineProperty(navigator, "wakeLock", { value: { request } });
"""


def expect_accessible(page):
    results = Axe().run(page)
    assert results.violations_count == 0, results.generate_report()


def finish(family, game):
    others = [1] * (len(game["players"]) - 1)
    return family.add_round(family.add_round(game, 30, *others), 10, *others)


def tables(family):
    games = answered(family.viewer.get("/games?status=active"))["items"]
    return sorted(games, key=lambda game: game["table"])


def test_fourteen_are_drawn_and_seated_once_in_spite_of_a_lost_answer(phone, family):
    def lose_answer(route):
        deliver(route.request, family)
        route.abort()

    page = phone("/club-night")
    page.get_by_placeholder("Name").fill("\n".join(f"Hansen, {number}" for number in range(14)))
    button(page, "Add").click()
    button(page, "Draw tables for 14").click()
    expect(page.get_by_role("heading", level=3)).to_have_text(["Table 1", "Table 2", "Table 3"])
    expect_accessible(page)
    page.route("**/api/v1/games", lose_answer, times=1)
    button(page, "Start the games").click()
    expect(page.get_by_role("alert")).to_contain_text("No connection")
    button(page, "Start the games").click()
    expect(page.get_by_text("at table 3")).to_have_count(4)
    assert [(g["table"], len(g["players"])) for g in tables(family)] == [(1, 5), (2, 5), (3, 4)]

    finish(family, tables(family)[1])
    page.reload()
    expect_accessible(page)
    button(page, "Draw tables for 5").click()
    expect(page.get_by_role("heading", level=3)).to_have_text(["Table 2"])


def test_after_a_new_draw_each_phone_finds_its_next_table(phone, family):
    game = family.start("ABCD", table=1)
    hers, anybodys = phone(path_of(game)), phone(path_of(game))
    open_entry(hers)
    be(hers, "B")
    finish(family, game)
    second, third = family.start("AE", table=2), family.start("BF", table=3)
    hers.get_by_role("link", name="Your next table: 3").click()
    hers.wait_for_url(f"**{path_of(third)}")
    button(anybodys, "Your next table").click()
    choose(anybodys, "A · Table 2")
    anybodys.wait_for_url(f"**{path_of(second)}")


def test_a_refused_rematch_says_who_is_busy_and_seats_the_rest(phone, family):
    game = finish(family, family.start("ABCD", table=1))
    family.start("ABE", table=2)
    page = phone(path_of(game))
    expect(button(page, "Your next table")).to_be_visible()
    button(page, "Rematch").click()
    expect(page.get_by_text("A and B are playing at other tables.")).to_be_visible()
    choose(page, "New game with those who are free")
    expect(page.locator("#seats strong")).to_have_text(["C", "D"])
    assert family.read(game)["rematch_id"] is None


def test_the_display_shows_all_tables_or_stays_at_one(phone, family):
    one, two = family.start("AB", table=1), family.start("CD", table=2)
    display = phone("/display", role="viewer", viewport=SCREEN)
    two = family.add_round(two, 7, 3)
    expect_totals(display, two, 7, 3)
    expect_totals(display, one, 0, 0)
    finish(family, one)
    expect(display.get_by_role("row", name="1. B")).to_have_text("1. B12.0")
    expect_accessible(display)

    display.get_by_role("link", name="Table 1").click()
    expect(display.get_by_role("heading", name="B wins!")).to_be_visible()
    family.add_round(two, 1, 1)
    expect_totals(display, family.start("BE", table=1), 0, 0)
    expect(display.get_by_text("Table 2")).to_have_count(0)
    display.get_by_role("link", name="All tables").click()
    expect_totals(display, two, 8, 4)


def test_names_from_the_new_game_page_are_drawn_to_tables_of_the_chosen_size(phone):
    page = phone("/club-night?" + "&".join(f"name=P{number}" for number in range(16)))
    page.get_by_role("radio", name="4").check()
    button(page, "Draw tables for 16").click()
    button(page, "Start the games").click()
    expect(page.get_by_text("at table 4")).to_have_count(4)
    expect(page.get_by_role("checkbox", checked=True)).to_have_count(0)
    expect(page.get_by_role("radio", name="4")).to_be_checked()


@pytest.mark.parametrize("sizes", [[8], [6, 5, 5], [4, 4, 4, 4]])
def test_the_display_fits_720p_during_and_between_games(phone, family, sizes):
    def start(table, size):
        names = [f"Player {table}{seat}" for seat in range(size)]
        return family.start(names, table=table, edition="party")

    def expect_all_in_sight():
        assert display.evaluate("document.documentElement.scrollHeight") == SCREEN["height"]
        for element in display.locator("[data-total], tbody tr").all():
            expect(element).to_be_in_viewport(ratio=1)

    for table, size in enumerate(sizes, 1):
        finish(family, start(table, size))
    games = [start(table, size) for table, size in enumerate(sizes, 1)]
    display = phone("/display", role="viewer", viewport=SCREEN)
    expect(display.locator("[data-total]")).to_have_count(sum(sizes))
    expect_all_in_sight()
    finish(family, games[0])
    expect(display.get_by_role("rowheader")).to_have_count(sum(sizes))
    expect_all_in_sight()


def test_the_display_asks_for_the_tap_that_keeps_it_awake(phone):
    display = phone("/display", role="viewer")
    expect(display.get_by_text("turn off auto-lock")).to_be_visible()
    display.add_init_script(ONLY_AFTER_A_TAP)
    display.reload()
    button(display, "Tap to keep the screen on").click()
    expect(button(display, "Tap to keep the screen on")).to_be_hidden()


def test_the_scoreboard_in_the_docs_follows_a_game_from_a_file(phone, family, server, tmp_path):
    source = code_block("api.md", "html")
    assert len(source.splitlines()) <= 20
    source = source.replace("http://localhost:8040", server.url)
    board = tmp_path / "scoreboard.html"
    board.write_text(source.replace("VIEWER-KEY", family.keys["viewer"]), encoding="utf-8")
    game = family.play([(30, 1)], ["Åse", "Bo"])
    page = phone(board.as_uri(), role=None)
    expect(page.locator("#board")).to_contain_text("Åse 30, Bo 1")
    page.wait_for_event("response", lambda response: response.status == 304)
    family.add_round(game, 10, 1)
    expect(page.locator("#board")).to_contain_text("1. Bo: 1 won")
