"""Promises that hold on every page of the route map, and on each screen of the game page."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.routes import furnish, routes_of, url_of

from .table import sheet_cell

NOT_PAGES = ("/api/", "/static/", "/join/", "/manifest", "/service-worker", "/bgstats")
MARKUP = "\"'></script></title><img src=x id=hit>"
LONG_NAMES = [f"Maximiliane-Alexandra von Hohenberg-Ås {seat}" for seat in range(8)]
WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
OVERFLOW = "document.documentElement.scrollWidth - document.documentElement.clientWidth"
OPEN_ALL = "document.querySelectorAll('details').forEach((details) => (details.open = true))"


def screens(page, app, family, values):
    """Goes to each screen in turn, and yields its name."""
    rules = [route.removeprefix("GET ") for route in routes_of(app) if route.startswith("GET ")]
    paths = [url_of(rule, values) for rule in rules if not any(part in rule for part in NOT_PAGES)]
    active = f"/games/{values['active_game_id']}"
    for path in [*paths, "/nowhere", "/join/wrong", f"{active}/options", active]:
        page.goto(path)
        page.evaluate(OPEN_ALL)
        yield path
    sheet_cell(page, 1, 0).click()
    yield "a hand explained"
    page.keyboard.press("Escape")
    page.locator("#action button").click()
    for card in page.locator(".hand").first.locator(".card-key:not([data-card=out])").all():
        card.click()
    yield "round entry"
    game = family.read({"id": values["active_game_id"]})
    family.add_round(game, *[1] * len(game["players"]))
    expect(page.locator(".refusal")).to_be_visible()
    yield "a conflict"
    page.context.clear_cookies()
    page.goto("/")
    yield "welcome"


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_nothing(phone, app, family, theme):
    values = furnish(family, edition="party")
    page = phone(role="host", color_scheme=theme, reduced_motion="reduce")
    axe, found = Axe(), {}
    for name in screens(page, app, family, values):
        results = axe.run(page, options={"runOnly": WCAG, "resultTypes": ["violations"]})
        for violation in results.response["violations"]:
            found[name, violation["id"]] = [node["html"][:100] for node in violation["nodes"]]
    assert found == {}


def test_markup_in_every_text_field_stays_text(phone, app, family):
    values = furnish(family, [f"{MARKUP}{seat}" for seat in range(3)], MARKUP)
    page = phone(role="host")
    showing = 0
    for name in screens(page, app, family, values):
        assert page.locator("#hit").count() == 0, name
        showing += MARKUP in page.locator("body").text_content()
    assert showing >= 15


def test_no_form_for_the_api_can_reload_its_page_before_the_script_arrives(phone, app, family):
    values = furnish(family)
    page = phone(role="host")
    methods = []
    for _name in screens(page, app, family, values):
        methods += page.locator("form[data-api]").evaluate_all("all => all.map(f => f.method)")
    assert set(methods) == {"dialog"}


@pytest.mark.parametrize(
    ("locale", "width", "text_size"), [("de", 320, "100%"), ("nb", 360, "200%")]
)
def test_long_names_and_large_text_never_push_a_page_sideways(
    phone, app, family, locale, width, text_size
):
    values = furnish(family, LONG_NAMES, "W" * 40, "party")
    page = phone(role="host", locale=locale, viewport={"width": width, "height": 640})
    too_wide = {}
    for name in screens(page, app, family, values):
        page.evaluate("size => (document.documentElement.style.fontSize = size)", text_size)
        if overflow := page.evaluate(OVERFLOW):
            too_wide[name] = overflow
    assert too_wide == {}


def test_the_celebration_stands_still_for_those_who_ask(phone, family):
    path = f"/games/{family.play([(31, 1), (9, 1)])['id']}"
    moving = "document.getAnimations().filter((it) => it.animationName !== `ignore-taps`).length"
    assert phone(path, reduced_motion="reduce").evaluate(moving) == 0
    assert phone(path, reduced_motion="no-preference").evaluate(moving) > 0


def test_the_api_docs_load_from_this_server_alone_and_pass_axe(phone):
    page = phone(role=None)
    hosts = set()
    page.on("request", lambda request: hosts.add(request.url.split("/")[2].partition(":")[0]))
    page.goto("/api/docs")
    expect(page.get_by_text("Save the next round")).to_be_visible()
    assert hosts == {"lama.test"}
    expect(page.get_by_role("region", name="Schemas")).to_be_attached()
    assert Axe().run(page, options={"runOnly": WCAG}).response["violations"] == []
