"""Playing on the offline page, and coming home."""

from playwright.sync_api import expect

from tests.support.client import answered

from .network import API
from .table import button, play_round

IS_PACKED = """() => localStorage["lama:1:copy"] && localStorage["lama:1:current-group"]"""
NOTHING_WAITS = """() => !Object.keys(localStorage).some((key) => /:(queue|waiting):/.test(key))"""


def start_game(page, names, edition=None):
    button(page, "New game").click()
    page.get_by_placeholder("Name").fill(names)
    button(page, "Add").click()
    if edition:
        page.get_by_label(edition).check()
    button(page, "Start game").click()
    expect(button(page, "Enter round 1")).to_be_visible()


def play_a_game(page):
    """A loses to B, 42 to 3."""
    start_game(page, "A, B")
    play_round(page, A="5 6 Llama", B="1")
    play_round(page, A="5 6 Llama", B="2")


def come_home(page):
    page.unroute(API)
    page.wait_for_function(NOTHING_WAITS)


def games_of(group):
    return answered(group.viewer.get("/games"))["items"][::-1]
