"""Whole games on a phone while the server is away, and how they come home."""

import json
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.support.client import Household, answered, player_id, totals

from .conftest import LAUNCH, PHONE
from .network import API, deliver, lose_answers
from .offline import IS_PACKED, NOTHING_WAITS, come_home, games_of, play_a_game, start_game
from .table import (
    button,
    choose,
    latest,
    open_entry,
    path_of,
    play_round,
    save,
    save_button,
    sheet_cell,
    tap,
)


def history_of(group):
    """All that is stored of the games and nights, with names and places instead of ids."""
    games = games_of(group)
    for game in games:
        for differing in ("version", "last_change", "aliases", "ending_id", "played_at", "minutes"):
            del game[differing]
        for played in game["rounds"]:
            del played["id"]
    text = json.dumps(
        [games, *(answered(group.viewer.get(p)) for p in ("/nights", "/leaderboard"))]
    )
    for place, game in enumerate(games):
        text = text.replace(game["id"], f"game {place}")
        for player in game["players"]:
            text = text.replace(player["id"], player["name"])
    return json.loads(text)


def test_a_weekend_away_leaves_the_same_history_as_one_at_home(
    app, browser, family, server, tmp_path
):
    friday = datetime.now(UTC).replace(hour=19, minute=0, second=0, microsecond=0) - timedelta(3)
    starts = [friday, friday + timedelta(hours=5), friday + timedelta(days=1)]
    at_home = Household(app, "At home")
    for group in (family, at_home):
        for name in ("Kari", "Ola"):
            answered(group.player.post("/players", {"name": name}), 201)

    @contextmanager
    def switched_on(path):
        address = f"http://lama.test:{server.port}"
        launch = browser.browser_type.launch_persistent_context
        with launch(tmp_path / "profile", base_url=address, **LAUNCH, **PHONE) as context:
            page, faults = context.new_page(), []
            page.on("pageerror", lambda error: faults.append(error.stack))
            page.goto(path)
            yield page
            assert faults == []

    with switched_on(f"/join/{family.keys['player']}") as page:
        page.wait_for_function(IS_PACKED)
    server.kill()

    with switched_on("/pocket") as page:
        page.clock.set_fixed_time(starts[0])
        button(page, "New game").click()
        button(page, "Kari").click()
        page.get_by_placeholder("Name").fill("ola, Sølvi")
        button(page, "Start game").click()
        play_round(page, Kari="5 6 Llama", Ola="1", Sølvi="Out")
        play_round(page, Kari="1", Ola="1", Sølvi="1")
        button(page, "Undo").click()
        choose(page, "Undo round 2")
        sheet_cell(page, 1, 1).click()
        choose(page, "Correct round 1")
        tap(page, Ola="2")
        save(page)
        expect(latest(page, "Ola")).to_have_text("+3")
        play_round(page, Kari="4 5 Llama", Ola="Out", Sølvi="4")
        page.clock.set_fixed_time(starts[1])
        button(page, "Rematch").click()
        expect(page.get_by_text("Game 2 · wins so far: Ola 1")).to_be_visible()
        play_round(page, Kari="2", Ola="6", Sølvi="3")
        open_entry(page)
        tap(page, Kari="Out")
        page.locator("#editor").get_by_role("link", name="Rules").click()
        expect(page.get_by_role("heading", name="Rules", exact=True)).to_be_visible()

    with switched_on("/pocket") as page:
        page.clock.set_fixed_time(starts[2])
        page.get_by_role("link", name="Resume at round 2").click()
        tap(page, Ola="1", Sølvi="1")
        save(page)
        button(page, "Game options").click()
        choose(page, "Finish now")
        choose(page, "Finish now")
        start_game(page, "Sølvi, Ola", "Party")
        play_round(page, Sølvi="Pink 1", Ola="Out")
        play_round(page, Sølvi="Pink", Ola="3")
        expect(page.get_by_text("Game 1 · wins so far: Ola 1")).to_be_visible()
        expect(page.locator(".waiting").get_by_role("link")).to_have_count(3)

    server.start()
    with switched_on("/") as page:
        expect(page.get_by_text("3 games have been saved.")).to_be_visible()

    three = ["Kari", "Ola", "Sølvi"]
    rounds = [("5 6 lama", "1 2", ""), ("4 5 lama", "", "4")]
    first = at_home.play(rounds, three, started_at=starts[0].isoformat())
    second = answered(at_home.player.post(f"{path_of(first)}/rematch"), 201)
    answered(at_home.player.patch(path_of(second), {"started_at": starts[1].isoformat()}))
    at_home.add_round(at_home.add_round(second, "2", "6", "3"), "", "1", "1")
    answered(at_home.player.post(f"{path_of(second)}/stop"))
    details = {"edition": "party", "started_at": starts[2].isoformat()}
    at_home.play([("pink 1", ""), ("pink", "3")], ["Sølvi", "Ola"], **details)
    assert history_of(family) == history_of(at_home)


def test_when_the_server_drops_out_rematch_and_new_game_go_on(phone, family, server):
    game = family.play([(31, 1)])
    page, at_home, in_the_form = phone(path_of(game)), phone(), phone("/games/new")
    for each in (page, at_home, in_the_form):
        each.wait_for_function(IS_PACKED)
    server.kill()
    play_round(page, A="Llama", B="1")
    button(page, "Rematch").click()
    play_round(page, A="2", B="3")
    expect(page.locator(".waiting li")).to_contain_text(["1 round is not", "only on this phone"])
    at_home.get_by_role("link", name="New game").click()
    expect(button(at_home, "The same as last game")).to_be_visible()
    in_the_form.get_by_placeholder("Name").fill("C, D")
    button(in_the_form, "Start game").click()
    play_round(in_the_form, C="4", D="5")

    server.start()
    page.wait_for_url(lambda url: "#" not in url and game["id"] not in url)
    in_the_form.wait_for_function(NOTHING_WAITS)
    games = games_of(family)
    assert [totals(each) for each in games] == [[41, 2], [2, 3], [4, 5]]
    assert page.url.endswith(games[0]["rematch_id"])


def test_a_rematch_whose_answer_was_lost_is_started_once(phone, family):
    game = family.play([(31, 1), (9, 1)])
    page = phone(path_of(game))
    lose_answers(page, family)
    button(page, "Rematch").click()
    play_round(page, A="2", B="3")
    come_home(page)
    assert [totals(each) for each in games_of(family)] == [[40, 2], [2, 3]]


def test_a_game_comes_home_once_past_a_lost_answer_two_tabs_a_merge_and_a_link(
    offline_page, family
):
    old = family.play([(1, 2)], ["Kari", "Olaf"], started_at="2026-01-01T19:00")
    ola = answered(family.player.post("/players", {"name": "Ola"}), 201)
    page = offline_page()
    start_game(page, "Kari, Olaf")
    play_round(page, Kari="1", Olaf="2")
    play_round(page, Kari="3", Olaf="4")
    answered(family.host.patch(f"/players/{player_id(old, 'Kari')}", {"name": "Karin"}))
    answered(family.host.post(f"/players/{player_id(old, 'Olaf')}/merge", {"into": ola["id"]}))

    def lose_second_rounds_answer(route):
        if (route.request.post_data_json or {}).get("number") != 2:
            return route.continue_()
        answered(deliver(route.request, family), 201)
        page.route(API, lambda later: later.abort())
        return route.abort()

    page.unroute(API)
    with page.expect_event("requestfailed", lambda request: request.method == "POST"):
        page.route(API, lose_second_rounds_answer)
    button(page, "Undo").click()
    choose(page, "Undo round 2")
    play_round(page, Karin="5", Ola="6")
    new_key = answered(family.host.post("/group/keys/player"))["keys"]["player"]
    page.unroute(API)
    expect(page.get_by_text("link has been replaced")).to_be_visible()
    page.context.new_page().goto(f"/join/{new_key}")
    page.reload()
    page.wait_for_function(NOTHING_WAITS)
    _old, game = games_of(family)
    assert [(p["name"], p["total"]) for p in game["players"]] == [("Karin", 6), ("Ola", 8)]


def test_a_refused_game_stays_with_its_reason_and_can_be_mended(offline_page, family):
    ids = [answered(family.player.post("/players", {"name": n}), 201)["id"] for n in "AB"]
    page = offline_page()
    start_game(page, "A, B")
    play_round(page, A="1", B="2")
    answered(family.host.post(f"/players/{ids[1]}/merge", {"into": ids[0]}))
    page.unroute(API)
    expect(page.get_by_role("alert")).to_contain_text("A is in this game already.")
    button(page, "Change the names or the date").click()
    page.get_by_label("Seat 2").fill("C")
    choose(page, "Save the change")
    page.wait_for_function(NOTHING_WAITS)
    (game,) = games_of(family)
    assert [(p["name"], p["total"]) for p in game["players"]] == [("A", 1), ("C", 2)]


def test_waiting_games_saved_as_a_file_are_imported_and_not_doubled_later(offline_page, family):
    answered(family.player.post("/players", {"name": "A"}), 201)
    page = offline_page()
    start_game(page, "A, Newcomer")
    play_round(page, A="5 6 Llama", Newcomer="Out")
    play_round(page, A="5 6 Llama", Newcomer="2")
    button(page, "Rematch").click()
    play_round(page, A="1", Newcomer="2")
    page.get_by_role("link", name="Games").click()
    with page.expect_download() as saved:
        button(page, "Save waiting games as a file").click()
    report = answered(family.host.post("/imports", data=saved.value.path().read_bytes()))
    assert (report["imported"], report["skipped"]) == (2, [])

    page.get_by_role("link", name="Resume at round 2").click()
    open_entry(page)
    tap(page, A="3", Newcomer="4")
    save_button(page).click()
    come_home(page)
    first, second = games_of(family)
    assert (totals(first), totals(second), first["rematch_id"]) == ([42, 2], [4, 6], second["id"])


def test_a_file_brings_a_saved_games_rounds_corrections_and_ending_and_nothing_doubles(
    offline_page, family
):
    game = family.play([("1", "2"), (9, 9)])
    page = offline_page()
    page.get_by_role("link", name="Resume at round 3").click()
    button(page, "Undo").click()
    choose(page, "Undo round 2")
    play_round(page, A="3", B="4")
    sheet_cell(page, 1, 0).click()
    choose(page, "Correct round 1")
    tap(page, A="5")
    save(page)
    button(page, "Game options").click()
    choose(page, "Finish now")
    choose(page, "Finish now")
    button(page, "Rematch").click()
    play_round(page, A="1", B="1")
    page.get_by_role("link", name="Games").click()
    with page.expect_download() as saved:
        button(page, "Save waiting games as a file").click()
    answered(family.host.post("/imports", data=saved.value.path().read_bytes()))
    imported = games_of(family)
    assert [(totals(g), g["ending"]) for g in imported] == [([9, 6], "stopped"), ([1, 1], None)]
    assert imported[1]["rematch_of"] == game["id"]
    come_home(page)
    assert [g["rounds"] for g in games_of(family)] == [g["rounds"] for g in imported]


@pytest.mark.parametrize("path", ["/nights", "/players"])
def test_coming_home_on_any_page_shows_the_games_and_says_so(offline_page, path):
    page = offline_page()
    start_game(page, "Sølvi, Ola")
    play_round(page, Sølvi="5 6 Llama", Ola="1")
    play_round(page, Sølvi="5 6 Llama", Ola="2")
    page.goto("about:blank")
    page.unroute(API)
    page.goto(path)
    expect(page.get_by_text("1 game has been saved.")).to_be_visible()
    expect(page.get_by_role("main")).to_contain_text("Ola")


@pytest.mark.parametrize("path", ["/", "/nights/tonight"])
def test_over_plain_http_a_games_link_opens_the_offline_page(phone, family, server, path):
    game = family.play([(1, 2)])
    page = phone(path.replace("tonight", game["night"]))
    page.wait_for_function(IS_PACKED)
    server.kill()
    page.get_by_role("link", name="Resume at round 2").click()
    expect(button(page, "Enter round 2")).to_be_visible()


def test_a_new_game_without_the_server_stays_with_the_pages_group(
    phone, family, neighbours, server
):
    page = phone()
    page.wait_for_function(IS_PACKED)
    other = page.context.new_page()
    other.goto(f"/join/{neighbours.keys['player']}")
    other.wait_for_function(
        f"() => localStorage['lama:1:current-group'].includes('{neighbours.id}')"
    )
    other.close()
    server.kill()
    page.get_by_role("link", name="New game").click()
    expect(page.locator("#setup")).to_contain_text("Family")
    page.get_by_placeholder("Name").fill("A, B")
    page.get_by_text("House rules and more").click()
    page.locator("[name=started_at]").fill("2162-05-01T19:00")
    button(page, "Start game").click()
    choose(page, "Yes, keep the date")
    play_round(page, A="1", B="2")
    server.start()
    page.wait_for_function(NOTHING_WAITS)
    assert (len(games_of(family)), games_of(neighbours)) == (1, [])


def test_a_newcomer_renamed_in_mid_sync_stays_one_player(offline_page, family):
    page = offline_page()
    play_a_game(page)
    first = page.url.rpartition("=")[2]
    button(page, "Rematch").click()
    play_round(page, A="1", B="2")

    def let_the_first_game_in(route):
        is_rematch = (route.request.post_data_json or {}).get("rematch_of")
        return route.abort() if is_rematch else route.continue_()

    page.route(API, let_the_first_game_in)
    page.wait_for_function(f"() => !localStorage['lama:1:queue:{first}']")
    (game,) = games_of(family)
    answered(family.host.patch(f"/players/{player_id(game, 'B')}", {"name": "Bjørn"}))
    come_home(page)
    assert [player["name"] for player in games_of(family)[1]["players"]] == ["A", "Bjørn"]
