"""What the table sees between rounds: the standings, seats, colours and the way back in."""

from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.support.client import answered

from .table import (
    button,
    choose,
    expect_pressed,
    expect_totals,
    open_entry,
    open_from_menu,
    path_of,
    play_round,
    tap,
)


def names_in(game):
    return [player["name"] for player in game["players"]]


@pytest.mark.parametrize("locale", ["en-GB", "nb", "de"])
def test_six_players_standings_fit_above_the_button(phone, family, locale):
    game = family.play([(19, 29, 9, 3, 4, 5), ("", 9, 9, 3, 4, 5)], "ABCDEF")
    page = phone(path_of(game), locale=locale)
    # A phone that has said whose it is also shows what her hand counted.
    page.locator("#action button").click()
    page.locator("#editor .top button").first.click()
    choose(page, "B")
    page.go_back()
    expect(page.locator(".receipt")).to_be_visible()
    bars = page.get_by_role("progressbar")
    expect(bars).to_have_count(6)
    filled = bars.evaluate_all("bars => bars.map((bar) => bar.position * 40)")
    assert filled == pytest.approx([6, 8, 9, 10, 18, 38])
    last = page.locator(".standings li").last.bounding_box()
    assert last["y"] + last["height"] <= page.locator("#action button").bounding_box()["y"]


def test_a_round_takes_two_taps_more_than_its_cards(phone, family):
    game = family.start("ABCDEF")
    page = phone(path_of(game))
    page.evaluate("window.taps = 0; addEventListener('click', () => (taps += 1), true)")
    play_round(page, A="Out", B="1 2", C="3", D="4", E="5", F="6 Llama")
    expect_totals(page, game, 0, 3, 3, 4, 5, 16)
    assert page.evaluate("taps") == 8 + 2


def test_shuffled_seats_are_the_games_seats(phone, family):
    page = phone("/games/new?name=A&name=B&name=C")
    button(page, "Shuffle the seats").click()
    shown = page.locator("#seats strong").all_inner_texts()
    assert shown != sorted(shown) == ["A", "B", "C"]
    button(page, "Start game").click()
    expect(button(page, "Enter round 1")).to_be_visible()
    assert names_in(answered(family.viewer.get("/current-game"))) == shown


def test_seats_change_in_a_running_game_and_taps_stay_with_their_player(phone, family):
    game = family.play([(1, 2, 3)], "ABC")
    page, other = phone(path_of(game)), phone(path_of(game))
    open_entry(other)
    tap(other, A="5")
    button(page, "Game options").click()
    for name in ("Change seats", "Move A down", "Move C up", "Save the seats"):
        choose(page, name)
    expect(other.locator(".hand strong")).to_have_text(["B", "C", "A"])
    expect_pressed(other, "A", "5")
    expect_totals(page, game, 1, 2, 3)


def test_a_colour_chosen_from_the_game_shows_on_the_other_phones(phone, family):
    game = family.play([(1, 2)])
    page, other = phone(path_of(game)), phone(path_of(game))
    open_from_menu(page, "Choose colours")
    page.get_by_text("The colour of B").click()
    page.get_by_role("radio", name="Green").check()
    button(page, "Use this colour").click()
    expect(page.locator("#scores [data-colour=green]")).to_have_text(["B", "B"])
    open_entry(other)
    expect(other.locator("#editor [data-colour=green]")).to_have_text("B")


def test_the_home_page_continues_a_game_which_then_says_how_long_it_took(phone, family):
    started = datetime.now(UTC) - timedelta(minutes=25)
    family.play([(30, 1)], started_at=started.isoformat())
    page = phone()
    page.get_by_role("link", name="Continue").click()
    play_round(page, A="Llama", B="1")
    expect(page.get_by_text("Played in 25 minutes")).to_be_visible()
    page.goto("/")
    expect(page.locator(".thumb a")).to_have_text(["New game"])


def test_the_list_of_players_counts_games_only_where_they_differ(phone, family):
    family.play([(31, 1), (9, 1)])
    page = phone("/players")
    expect(page.locator(".entry .quiet")).to_have_text(["0 wins", "1 win"])
    family.play([(31, 1), (9, 1)], "BC")
    page.reload()
    expect(page.get_by_text("1 win · 2 games")).to_be_visible()
