"""On bad Wi-Fi a page can be used before its scripts are there. Nothing done then is lost."""

import re
from contextlib import contextmanager

from playwright.sync_api import expect

from tests.support.transfer import SAMPLES

from .network import API
from .table import button

SCRIPTS = re.compile(r"/js/(?!first\.js)")


@contextmanager
def before_the_scripts_of(page, path):
    waiting = []
    arrived = False
    page.route(SCRIPTS, lambda route: route.continue_() if arrived else waiting.append(route))
    page.goto(path, wait_until="commit")
    yield
    assert waiting
    arrived = True
    for route in waiting:
        route.continue_()
    page.wait_for_load_state()


def test_a_link_to_a_game_tapped_early_opens_though_the_server_is_gone(phone):
    page = phone()
    page.route(API, lambda route: route.abort())
    page.route("**/games/new*", lambda route: route.abort())
    with before_the_scripts_of(page, "/"):
        page.get_by_role("link", name="New game").click()
    expect(page.get_by_placeholder("Name")).to_be_visible()


def test_a_question_typed_early_is_answered(phone):
    page = phone()
    with before_the_scripts_of(page, "/rules"):
        page.get_by_role("searchbox").fill("can I put a 5 on a 3")
    expect(page.get_by_role("main")).to_contain_text("On 3, only 3 or 4 fits.")


def test_a_file_chosen_early_is_previewed(phone):
    page = phone(role="host")
    with before_the_scripts_of(page, "/transfer"):
        page.get_by_label("Choose a file").set_input_files(SAMPLES / "points.csv")
    expect(page.get_by_text("Sølvi won")).to_be_visible()


def test_a_sheet_sent_early_stays_in_its_field(phone):
    page = phone(role="host")
    with before_the_scripts_of(page, "/transfer"):
        page.get_by_text("Or paste a sheet").click()
        page.get_by_role("textbox").fill("Ada,Bo\n3,21\n4,20")
        button(page, "Show the games").click()
    button(page, "Show the games").click()
    expect(page.get_by_text("Ada won")).to_be_visible()


def test_a_form_sent_early_keeps_what_was_typed(phone, family):
    page = phone(role="host")
    name = page.locator("[data-api='PATCH /group'] [name=name]")
    with before_the_scripts_of(page, "/settings"):
        name.fill("The Bergs")
        name.press("Enter")
    name.press("Enter")
    expect(page.get_by_text("Saved.", exact=True).first).to_be_visible()
    assert family.host.get("/group").json["name"] == "The Bergs"
