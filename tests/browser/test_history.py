import pytest
from axe_playwright_python.sync_playwright import Axe
from PIL import Image, ImageColor
from playwright.sync_api import expect

from tests.support.client import answered
from tests.support.past import ids_by_name, play_the_past

LONG_NAME = "Wilhelmine-Friederike Oberammergauerinne"
OPEN_ALL = "document.querySelectorAll('details').forEach((details) => (details.open = true))"
OVERFLOW = "document.documentElement.scrollWidth - document.documentElement.clientWidth"
SHARE_SHEET = """
    navigator.canShare = () => true;
    navigator.share = async (data) => {
        document.body.dataset.shared = `${Object.keys(data)} ${data.files[0].type}`;
    };
"""


@pytest.fixture
def past(app, family):
    return play_the_past(app, family)


@pytest.fixture
def pages(family, past):
    ada = f"/players/{ids_by_name(family)['Ada']}"
    answered(family.player.patch(ada, {"name": LONG_NAME}))
    story = f"/games/{past['comeback']['id']}/story"
    return ["/nights", "/nights/2025-12-31", "/leaderboard?year=2026", "/players", ada, story]


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_nothing_on_the_history_pages(phone, pages, theme):
    page = phone(role="host", color_scheme=theme)
    for path in pages:
        page.goto(path)
        page.evaluate(OPEN_ALL)
        results = Axe().run(page)
        assert results.violations_count == 0, results.generate_report()


def test_long_names_in_german_at_double_size_fit_a_narrow_phone(phone, pages):
    page = phone(role="host", locale="de", viewport={"width": 320, "height": 568})
    for path in pages:
        page.goto(path)
        page.evaluate(OPEN_ALL)
        page.evaluate("document.documentElement.style.fontSize = '200%'")
        assert page.evaluate(OVERFLOW) == 0, path


def test_a_night_is_found_named_and_copied(phone, past):
    page = phone("/nights")
    page.get_by_text("By date, player or edition").click()
    page.get_by_role("combobox", name="Edition").select_option("party")
    page.get_by_role("button", name="Show these").click()
    expect(page.get_by_role("link", name="Champion")).to_have_count(1)
    page.get_by_role("link", name="Champion: Ada").click()
    page.get_by_text("Title, place and note").click()
    page.get_by_label("Title", exact=True).fill("New Year")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("New Year")
    page.get_by_text("For the group chat").click()
    page.get_by_role("button", name="Copy the summary").click()
    expect(page.get_by_text("Copied.")).to_be_visible()


def test_a_record_leads_to_its_game(phone, past):
    page = phone("/leaderboard", role="viewer")
    page.get_by_role("link", name="Biggest comeback").click()
    expect(page.get_by_text("The turning point: round 2")).to_be_visible()


def test_the_host_is_told_why_a_merge_fails_and_merges_another(phone, family, past):
    page = phone(f"/players/{ids_by_name(family)['Di']}", role="host")
    page.get_by_text("Merge or delete").click()

    def merge_into(name):
        page.get_by_label("is really the same person as").select_option(label=name)
        page.get_by_role("button", name="Merge the two").click()
        expect(page.get_by_role("dialog")).to_contain_text(f"All of Di’s games go to {name}")
        page.get_by_role("dialog").get_by_role("button", name="Merge the two").click()

    merge_into("Ada")
    expect(page.get_by_role("alert")).to_contain_text("Di and Ada both sat in a game")
    merge_into("Ben")
    expect(page.get_by_text("Di has been merged into Ben.")).to_be_visible()
    expect(page.get_by_role("heading", name="3 wins · 6 games")).to_be_visible()


def test_a_guest_is_added_renamed_and_deleted(phone):
    page = phone("/players", role="host")
    page.get_by_text("Add somebody new").click()
    page.get_by_label("Player’s name").fill("Bo")
    page.get_by_label("A guest").check()
    page.get_by_role("button", name="Add to the group").click()
    page.get_by_role("link", name="Bo guest").click()
    page.get_by_text("Rename or archive").click()
    page.get_by_label("Player’s name").fill("Bodil")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Bodil")
    page.get_by_text("Merge or delete").click()
    page.get_by_role("button", name="Delete this player").click()
    page.get_by_role("dialog").get_by_role("button", name="Delete this player").click()
    expect(page.get_by_text("Nobody here yet")).to_be_visible()


def test_a_player_chooses_a_colour_and_gives_it_up(phone, family):
    path = f"/players/{family.start()['players'][0]['id']}"
    page = phone(path)
    for summary, choice, colour in [
        ("Choose a colour", "Blue", "blue"),
        ("Change the colour", "No colour", None),
    ]:
        page.get_by_text(summary).click()
        page.get_by_label(choice).check()
        page.get_by_role("button", name="Use this colour").click()
        expect(page.locator("h1 [data-colour=blue]")).to_have_count(1 if colour else 0)
        assert answered(family.viewer.get(path))["colour"] == colour


def test_a_season_is_saved_from_any_dates_sorted_and_deleted(phone, past):
    page = phone("/leaderboard")
    page.get_by_text("Other dates or one edition").click()
    page.get_by_label("First date").first.fill("2026-03-06")
    page.get_by_label("Last date").first.fill("2026-03-13")
    page.get_by_role("button", name="Show these").click()
    page.get_by_text("Save dates as a season").click()
    page.get_by_label("Name of the season").fill("Early March")
    page.get_by_role("button", name="Save the season").click()
    expect(page.get_by_role("heading", name="Early March")).to_be_visible()
    page.get_by_role("link", name="Average").click()
    expect(page.get_by_role("rowheader")).to_have_text(["Cy", "Ben", "Ada"])
    page.get_by_text("Change this season").click()
    page.get_by_role("button", name="Delete this season").click()
    page.get_by_role("dialog").get_by_role("button", name="Delete this season").click()
    expect(page.get_by_text("Early March has been deleted.")).to_be_visible()


def test_back_after_a_correction_shows_the_new_champion(phone, family, past):
    page = phone("/nights/2026-03-06")
    expect(page.locator("p.honour strong")).to_have_text("Cy")
    page.get_by_role("link", name="Ben won").click()
    expect(page.get_by_role("heading", name="The story of the game")).to_be_visible()
    answered(family.host.delete(f"/games/{past['totals']['id']}"))
    page.go_back()
    expect(page.locator("p.honour strong")).to_have_text("Ben")


def test_over_plain_http_a_picture_is_shown_to_save(phone, family, past):
    page = phone("/nights/2025-12-31", role="viewer")
    page.get_by_role("button", name="Share").click()
    expect(page.get_by_role("img", name="Champion of the night: Ada")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    with Image.open(download.value.path()) as picture:
        assert picture.width >= 800
        colours = {colour for _count, colour in picture.convert("RGB").getcolors(2**24)}
    assert colours >= {ImageColor.getrgb(colour) for colour in ("#e5484d", "#dd6b10", "#b08d00")}


def test_over_https_the_share_sheet_gets_the_picture_and_no_link(phone, past):
    page = phone(role="viewer", host="localhost")
    page.add_init_script(SHARE_SHEET)
    page.goto("/leaderboard?year=2025")
    page.get_by_role("button", name="Share").click()
    expect(page.locator("body")).to_have_attribute("data-shared", "files,title image/png")
    expect(page.get_by_role("dialog")).to_have_count(0)
