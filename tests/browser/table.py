"""Playing by tapping, with only the roles and names that a screen reader would see."""

import re

from playwright.sync_api import expect


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def key(page, player, name):
    """The key for going out is written "Out", so that a hand's keys can be split at spaces."""
    name = "No cards" if name == "Out" else name
    return button(page.get_by_role("group", name=player, exact=True), name)


def open_entry(page):
    page.get_by_role("button", name=re.compile("^Enter round")).click()


def tap(page, **hands):
    for player, keys in hands.items():
        for name in keys.split():
            key(page, player, name).click()


def save_button(page):
    return page.get_by_role("button", name=re.compile("^Save"))


def save(page):
    save_button(page).click()
    expect(page.locator("#scores")).to_be_visible()


def play_round(page, **hands):
    open_entry(page)
    tap(page, **hands)
    save(page)


def choose(page, name):
    button(page.get_by_role("dialog"), name).click()


def open_from_menu(page, name):
    button(page, "Game options").click()
    page.get_by_role("dialog").get_by_role("link", name=name).click()


def latest(page, name):
    return page.locator(".standings li", has=page.get_by_text(name, exact=True)).locator(".latest")


def be(page, name):
    button(page, "This is me").click()
    choose(page, name)


def done(page):
    button(page, "Done").click()


def unfold_others(page):
    page.get_by_text("The other players").click()


def expect_totals(page, game, *totals, timeout=None):
    for player, total in zip(game["players"], totals, strict=True):
        shown = page.locator(f'[data-total="{player["id"]}"]')
        expect(shown).to_have_text(str(total), timeout=timeout)


def expect_pressed(page, player, name, pressed=True):
    expect(key(page, player, name)).to_have_attribute("aria-pressed", str(pressed).lower())


def expect_all_saved(page):
    expect(page.get_by_text("not saved yet")).to_have_count(0)


def path_of(game):
    return f"/games/{game['id']}"


def sheet_cell(page, number, seat):
    row = page.locator("#rounds tr").filter(
        has=page.get_by_role("rowheader", name=str(number), exact=True)
    )
    return row.get_by_role("button").nth(seat)
