"""A game that comes home to a night which has one like it."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.client import answered, totals

from .network import API, lose_answers
from .offline import IS_PACKED, NOTHING_WAITS, come_home, games_of, play_a_game, start_game
from .table import button, path_of, play_round

COUNT_ONCE = "The same game: count it once"


@pytest.mark.parametrize(
    ("choice", "expected"), [(COUNT_ONCE, [[4, 6]]), ("Another game: keep both", [[1, 2], [6, 4]])]
)
def test_a_game_that_two_phones_kept_is_asked_about(offline_page, family, choice, expected):
    page = offline_page()
    family.play([(1, 2)])
    start_game(page, "B, A")
    play_round(page, A="1", B="2")
    play_round(page, A="3", B="4")
    page.unroute(API)
    expect(page.get_by_role("alert")).to_contain_text("Is this the same game?")
    assert len(games_of(family)) == 1
    button(page, choice).click()
    page.wait_for_function(NOTHING_WAITS)
    expect(button(page, "Enter round 3")).to_be_visible()
    assert [totals(game) for game in games_of(family)] == expected


def test_a_twin_with_a_slip_and_a_rematch_is_asked_about_and_then_the_slip(offline_page, family):
    page = offline_page()
    twin = family.play([(21, 1)])
    play_a_game(page)
    family.add_round(twin, 21, 3)
    answered(family.player.post(f"{path_of(twin)}/rematch"), 201)
    page.unroute(API)
    button(page, COUNT_ONCE).click()
    expect(page.get_by_role("alert")).to_contain_text("Two versions of round 2")
    button(page, "Use this phone’s cards").click()
    page.wait_for_function(NOTHING_WAITS)
    assert [totals(game) for game in games_of(family)] == [[42, 3], [0, 0]]


@pytest.mark.parametrize(
    ("here", "there", "same"), [((1, 2, 2, 3), (1, 2, 3), 2), ((1, 2, 3), (1, 2, 2, 3), 4)]
)
def test_a_twin_with_a_misspelt_guest_and_a_round_entered_twice_counts_once(
    offline_page, family, here, there, same
):
    page = offline_page()
    family.play([(points, 1) for points in there], ["A", "Jon"])
    start_game(page, "A, John")
    for points in (*here, 6):
        play_round(page, A=str(points), John="1")
    page.unroute(API)
    expect(page.get_by_role("alert")).to_contain_text(re.compile("Jon.*John"))
    button(page, COUNT_ONCE).click()
    button(page, f"It is the same as round {same}").click()
    page.wait_for_function(NOTHING_WAITS)
    (game,) = games_of(family)
    assert [scored["hands"][0]["points"] for scored in game["rounds"]] == [*there, 6]


def test_a_result_from_paper_gets_the_phones_rounds(offline_page, family):
    page = offline_page()
    play_a_game(page)
    result = [{"name": "A", "total": 42}, {"name": "B", "total": 3}]
    answered(family.player.post("/results", {"players": result}), 201)
    page.unroute(API)
    button(page, COUNT_ONCE).click()
    page.wait_for_function(NOTHING_WAITS)
    assert [(totals(game), len(game["rounds"])) for game in games_of(family)] == [([42, 3], 2)]


def test_two_phones_rematches_are_one(offline_page, family):
    game = family.play([(31, 1), (9, 1)])
    page = offline_page()
    page.get_by_role("link", name="B wins!").click()
    button(page, "Rematch").click()
    play_round(page, A="1", B="2")
    answered(family.player.post(f"{path_of(game)}/rematch"), 201)
    come_home(page)
    assert [totals(each) for each in games_of(family)] == [[40, 2], [1, 2]]


def test_a_game_is_not_poured_into_one_that_another_phone_has_just_started(offline_page, family):
    page = offline_page()
    play_a_game(page)
    family.start()
    come_home(page)
    assert [totals(game) for game in games_of(family)] == [[42, 3], [0, 0]]


def test_a_new_game_whose_answer_was_lost_is_started_once(phone, family):
    page = phone("/games/new")
    page.wait_for_function(IS_PACKED)
    lose_answers(page, family)
    page.get_by_placeholder("Name").fill("A, B")
    button(page, "Start game").click()
    play_round(page, A="1", B="2")
    come_home(page)
    assert [totals(game) for game in games_of(family)] == [[1, 2]]
