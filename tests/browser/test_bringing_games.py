"""A phone's own games count as saved, and reach a group even over bad Wi-Fi."""

from playwright.sync_api import expect

from tests.support.client import totals

from .network import API, lose_answers
from .offline import games_of, play_a_game
from .table import button, choose


def test_own_games_go_in_by_themselves_after_a_lost_answer(phone, family):
    page = phone(role=None)
    button(page, "Play on this phone").click()
    play_a_game(page)
    expect(page.get_by_role("heading", name="Round by round")).to_be_visible()
    expect(page.get_by_text("Not saved yet")).to_have_count(0)

    page.goto(f"/join/{family.keys['player']}")
    expect(page.get_by_role("dialog")).to_be_visible()
    lose_answers(page, family)
    choose(page, "Bring the games")
    expect(page.get_by_text("Waiting on this phone")).to_be_visible()
    page.unroute(API)
    expect(page.get_by_text("1 game has been saved.")).to_be_visible()
    assert [totals(game) for game in games_of(family)] == [[42, 3]]
