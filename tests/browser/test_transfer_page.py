"""The import and export page."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from lama_scorer.config import MAX_UPLOAD_BYTES
from tests.support.transfer import SAMPLES, all_games, imported, player_names, results


def paste(page, sheet):
    page.get_by_text("Or paste a sheet").click()
    page.get_by_role("textbox").fill(sheet)
    page.get_by_role("button", name="Show the games").click()


def test_a_file_is_previewed_mapped_imported_and_undone(family, phone):
    family.start(["Mum", "Åse"])
    page = phone("/transfer", "host")
    page.get_by_label("Choose a file").set_input_files(SAMPLES / "points.csv")
    expect(page.get_by_text("Sølvi won")).to_be_visible()
    page.get_by_label("Sølvi", exact=True).select_option(label="Mum")
    expect(page.get_by_text("Mum won")).to_be_visible()
    assert all_games(family, status="finished") == []

    page.get_by_role("button", name="Import 1 game").click()
    expect(page.get_by_role("heading", name="1 game imported")).to_be_visible()
    games = all_games(family, status="finished")
    assert results({"games": games}) == [{"Mum": 8, "Åse": 41, "Jürgen": 15}]

    page.reload()
    page.get_by_role("button", name="Undo import").click()
    page.get_by_role("dialog").get_by_role("button", name="Undo import").click()
    expect(page.get_by_text("Games removed: 1. Kept: 0.")).to_be_visible()
    assert all_games(family, status="finished") == []


def test_a_pasted_sheet_asks_what_is_unclear_and_markup_stays_text(phone):
    page = phone("/transfer", "host")
    paste(page, "<b>A</b>,B\n5+5,7")
    expect(page.get_by_text("“5+5” may be cards or a sum")).to_be_visible()
    page.get_by_label("Two cards: 5 points").check()
    expect(page.get_by_text("<b>A</b> won")).to_be_visible()
    page.get_by_label("A sum: 10 points").check()
    expect(page.get_by_text("B won")).to_be_visible()


def test_an_unreadable_text_can_be_put_right(phone):
    page = phone("/transfer", "host")
    paste(page, "Hello")
    expect(page.get_by_role("alert")).to_contain_text("No table of names and scores")
    page.get_by_role("button", name="Edit the sheet").click()
    expect(page.get_by_role("textbox")).to_have_value("Hello")


def test_pasted_text_without_a_good_game_is_edited_dated_and_imported(family, phone):
    page = phone("/transfer", "host")
    paste(page, "Mum: 20, 21\nDad: 2, x")
    expect(page.get_by_text("Line 2, Dad:")).to_be_visible()
    page.get_by_role("button", name="Edit the sheet").click()
    expect(page.get_by_role("textbox")).to_be_focused()
    page.get_by_role("textbox").fill("Mum: 20, 21\nDad: 2, 0")
    page.get_by_role("button", name="Show the games").click()
    page.get_by_label("When was it played?").fill("2024-12-24")
    expect(page.get_by_text("24 Dec 2024")).to_be_visible()
    page.get_by_role("button", name="Import 1 game").click()
    expect(page.get_by_role("heading", name="1 game imported")).to_be_visible()
    assert [game["night"] for game in all_games(family)] == ["2024-12-24"]


def test_a_player_can_export_but_not_import(family, phone):
    family.play([(31, 2), (31, 2)], ["Sølvi", "Åse"])
    page = phone("/transfer")
    expect(page.get_by_label("Choose a file")).to_have_count(0)
    with page.expect_download() as download:
        page.get_by_role("link", name="For BG Stats").click()
    assert download.value.suggested_filename.endswith(".bgsplay")
    assert "Sølvi" in download.value.path().read_text("utf-8")


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_the_page_and_its_preview_are_accessible(family, phone, theme):
    imported(family, "A,B\n11,2")
    page = phone("/transfer", "host", color_scheme=theme)
    assert Axe().run(page).response["violations"] == []
    paste(page, "Round,A,C\n1,5,2\n2,9,6\n1,,2")
    expect(page.get_by_role("button", name="Import 1 game")).to_be_visible()
    assert Axe().run(page).response["violations"] == []


def test_a_columns_role_is_shown_changed_and_taken_back(phone):
    page = phone("/transfer", "host")
    paste(page, "Date,Ida,Per,Cakes\n2024-05-03,43,19,4")
    expect(page.get_by_text("Cakes won")).to_be_visible()
    expect(page.get_by_text("A line for each game · 1 game")).to_be_visible()
    page.get_by_text("Table A1:D2").click()
    page.get_by_label("What column Cakes holds").select_option(label="Unused")
    expect(page.get_by_text("Per won")).to_be_visible()
    page.get_by_role("button", name="Take my changes back").click()
    expect(page.get_by_text("Cakes won")).to_be_visible()


def test_the_column_of_scores_is_chosen_among_those_that_fit(family, phone):
    family.start(["Ida", "Per"])
    page = phone("/transfer", "host")
    paste(page, "Date,Name,Age,Minus,Total\n3.5.24,Ida,9,41,51\n3.5.24,Per,44,5,55")
    question = page.get_by_role("group", name="Which column holds the scores?")
    question.get_by_label("None: leave this table out").check()
    expect(page.get_by_role("button", name="Import")).to_have_count(0)
    question.get_by_label("Minus", exact=True).check()
    page.get_by_role("button", name="Import 1 game").click()
    expect(page.get_by_role("heading", name="1 game imported")).to_be_visible()
    assert results({"games": all_games(family, status="finished")}) == [{"Ida": 41, "Per": 5}]


def test_the_questions_have_our_proposals_ticked_and_redraw_the_games(family, phone):
    family.start(["Ida", "Per"])
    page = phone("/transfer", "host")
    paste(page, "Date,Ida,Per,Cakes\n3.5.24,43,19,4\n10.5.24,17,45,2\n17.5.24,35,20,1")
    expect(page.get_by_label("Cakes", exact=True)).to_have_value("")
    expect(page.get_by_label("Yes, import it")).to_be_checked()
    expect(page.get_by_role("button", name="Import 3 games")).to_be_visible()
    page.get_by_label("No, leave it out").check()
    page.get_by_role("button", name="Import 2 games").click()
    expect(page.get_by_role("heading", name="2 games imported")).to_be_visible()
    assert player_names(family) == ["Ida", "Per"]


def test_an_import_whose_answer_is_lost_is_tried_again_and_counts_once(family, phone):
    page = phone("/transfer", "host")
    paste(page, "A,B\n41,2")
    expect(page.get_by_text("B won")).to_be_visible()

    def lose_the_answer(route):
        request = route.request
        headers = {name: request.headers[name] for name in ("content-type", "idempotency-key")}
        path = request.url.partition("/api/v1")[2]
        family.host.post(path, data=request.post_data_buffer, headers=headers).get_data()
        route.abort()

    page.route("**/imports?*", lose_the_answer, times=1)
    page.get_by_role("button", name="Import 1 game").click()
    page.get_by_role("button", name="Try again").click()
    expect(page.get_by_role("heading", name="1 game imported")).to_be_visible()
    assert len(all_games(family)) == 1


def test_an_empty_group_joins_two_spellings_and_can_take_a_wrong_choice_back(family, phone):
    page = phone("/transfer", "host")
    paste(page, "Mum,Per,Mamma\n43,19,\n,45,17")
    page.get_by_label("Mamma", exact=True).select_option(label="The same as Per")
    expect(page.get_by_text("both stand for Per")).to_be_visible()
    page.get_by_label("Mamma", exact=True).select_option(label="The same as Mum")
    page.get_by_role("button", name="Import 2 games").click()
    expect(page.get_by_role("heading", name="2 games imported")).to_be_visible()
    assert sorted(player_names(family)) == ["Mum", "Per"]

    page.go_back()
    expect(page.get_by_text("2 imported games")).to_be_visible()
    paste(page, "Mamma,Per\n5,41")
    expect(page.get_by_text("Mum won")).to_be_visible()
    page.get_by_label("Mamma", exact=True).select_option(label="A new player")
    expect(page.get_by_text("Mamma won")).to_be_visible()


def test_going_back_or_reloading_keeps_the_typed_sheet_and_leaving_asks_first(phone):
    page = phone("/transfer", "host")
    paste(page, "A,B\n41,2")
    for go_back in (page.get_by_role("link", name="Back").click, page.go_back):
        expect(page.get_by_text("B won")).to_be_visible()
        go_back()
        expect(page.get_by_role("textbox")).to_have_value("A,B\n41,2")
        page.get_by_role("button", name="Show the games").click()
    expect(page.get_by_text("B won")).to_be_visible()
    page.reload()
    expect(page.get_by_text("B won")).to_be_visible()
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_role("textbox")).to_have_value("A,B\n41,2")
    page.get_by_role("link", name="Back").click()
    page.get_by_role("button", name="Leave the page").click()
    page.wait_for_url("**/more*")


def test_a_corrected_game_is_put_right_and_a_deleted_one_is_pointed_to(family, phone):
    sheet = "Date,A,B\n2024-05-03,20,2\n,21,%s"
    imported(family, sheet % 3)
    page = phone("/transfer", "host")
    paste(page, sheet % 4)
    expect(page.get_by_text("In the file · 3 May 2024")).to_be_visible()
    expect(page.get_by_label("The same game: correct it")).to_be_checked()
    page.get_by_role("button", name="Import 1 game").click()
    expect(page.get_by_role("heading", name="1 game imported")).to_be_visible()
    assert results({"games": all_games(family)}) == [{"A": 41, "B": 6}]

    family.host.delete(f"/games/{all_games(family)[0]['id']}")
    page.reload()
    paste(page, sheet % 3)
    page.get_by_role("link", name="See the deleted games").click()
    expect(page.get_by_role("heading", name="Deleted games")).to_be_visible()


def test_what_was_previewed_is_imported_though_the_file_changes(family, phone, tmp_path):
    (file := tmp_path / "scores.csv").write_bytes(b" " * (MAX_UPLOAD_BYTES + 1))
    page = phone("/transfer", "host")
    page.get_by_label("Choose a file").set_input_files(file)
    expect(page.get_by_role("alert")).to_contain_text("lama-scorer import FILE")
    page.get_by_role("button", name="Back").click()

    file.write_text("A,B\n41,2")
    page.get_by_label("Choose a file").set_input_files(file)
    expect(page.get_by_text("B won")).to_be_visible()
    file.write_text("A,B\n3,44\n45,1")
    page.get_by_role("button", name="Import 1 game").click()
    expect(page.get_by_role("heading", name="1 game imported")).to_be_visible()
    assert results({"games": all_games(family)}) == [{"A": 41, "B": 2}]
