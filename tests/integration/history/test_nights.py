import re
from html import unescape

import pytest

from tests.support.client import answered, refused
from tests.support.past import add_result, fraction, ids_by_name, items


def dates(family, query=""):
    return [night["date"] for night in items(family, f"/nights{query}")]


def night(family, date, **options):
    return answered(family.viewer.get(f"/nights/{date}", **options))


def standings(family, date):
    return [
        (line["place"], line["name"], line["wins"]) for line in night(family, date)["standings"]
    ]


@pytest.mark.parametrize(
    ("last_minute", "first_minute", "nights"),
    [
        # Oslo's clocks go forward in the first of these nights, and back in the second.
        ("2026-03-29T03:59Z", "2026-03-29T04:00Z", ["2026-03-29", "2026-03-28"]),
        ("2026-10-25T04:59Z", "2026-10-25T05:00Z", ["2026-10-25", "2026-10-24"]),
    ],
)
def test_the_day_turns_at_six_on_the_wall_clock(family, last_minute, first_minute, nights):
    for started_at in (f"{nights[1]}T20:00", last_minute, first_minute):
        family.start(started_at=started_at)
    counts = [(night["date"], night["game_count"]) for night in items(family, "/nights")]
    assert counts == [(nights[0], 1), (nights[1], 2)]


def test_another_time_zone_regroups_nights_and_years(family, past):
    assert items(family, "/leaderboard?year=2025")[0]["games"] == 2
    answered(family.host.patch("/group", {"timezone": "Asia/Tokyo"}))
    assert dates(family)[-2:] == ["2026-01-01", "2025-12-31"]
    assert items(family, "/leaderboard?year=2025")[0]["games"] == 1


def test_unfinished_games_are_counted_but_crown_nobody(family, past):
    last = night(family, "2026-03-20")
    assert (last["game_count"], last["finished_count"]) == (3, 1)
    assert last["game_ids"] == [past[name]["id"] for name in ("dice", "active", "abandoned")]
    assert [game["id"] for game in last["games"]] == last["game_ids"]
    assert standings(family, "2026-03-20") == [(1, "Ada", 1), (2, "Cy", 0), (3, "Di", 0)]
    family.start(started_at="2026-04-01T20:00")
    assert night(family, "2026-04-01")["champions"] == []


def test_most_wins_make_the_champion_and_the_average_total_parts_equals(family, past):
    assert standings(family, "2025-12-31") == [(1, "Ada", 2), (2, "Ben", 1), (3, "Cy", 0)]
    assert standings(family, "2026-03-06") == [(1, "Cy", 1), (2, "Ben", 1), (3, "Ada", 0)]
    assert standings(family, "2026-03-13") == [(1, "Ben", 1), (2, "Ada", 0), (2, "Cy", 0)]
    second = night(family, "2026-03-06")
    assert [fraction(s["average_total"]) for s in second["standings"]] == [(5, 1), (47, 2), (51, 2)]
    assert second["champions"] == [ids_by_name(family)["Cy"]]


def test_a_shared_win_makes_two_champions(family):
    game = family.play([(3, 3, 31), (1, 1, 9)], "ABC")
    assert night(family, game["night"])["champions"] == game["winners"]


def test_a_win_without_a_total_is_worth_as_much_as_one_with(app, family):
    add_result(app, family, "2026-03-06T19:00Z", "AB", winners="A")
    add_result(app, family, "2026-03-06T20:00Z", "BC", totals={"B": 40, "C": 1})
    assert standings(family, "2026-03-06") == [(1, "A", 1), (1, "C", 1), (3, "B", 0)]


def test_filters_choose_nights_and_each_is_told_whole(family, past):
    assert dates(family) == ["2026-03-20", "2026-03-13", "2026-03-06", "2025-12-31"]
    assert dates(family, f"?player_id={ids_by_name(family)['Di']}") == ["2026-03-20"]
    assert dates(family, "?since=2026-03-06&until=2026-03-13") == ["2026-03-13", "2026-03-06"]
    assert dates(family, "?year=2026&until=2026-03-06") == ["2026-03-06"]
    assert [night["game_count"] for night in items(family, "/nights?edition=party")] == [2]


def test_a_night_goes_with_its_last_game_and_comes_back_with_its_title(family):
    game = family.start()
    path = f"/nights/{game['night']}"
    answered(family.player.patch(path, {"title": "Tacos"}))
    answered(family.host.delete(f"/games/{game['id']}"))
    assert dates(family) == []
    assert refused(family.player.patch(path, {"title": "Lost"}), 404) == "not_found"
    answered(family.host.post(f"/games/{game['id']}/restore"))
    assert night(family, game["night"])["title"] == "Tacos"


def test_notes_change_one_at_a_time_and_bad_ones_change_nothing(family):
    path = f"/nights/{family.start()['night']}"
    answered(family.player.patch(path, {"title": " Taco  night ", "place": "Here", "note": "a\nb"}))
    answered(family.player.patch(path, {"place": ""}))
    assert refused(family.player.patch(path, {"title": "X", "note": "n" * 2001}), 422) == "too_long"
    assert refused(family.player.patch(path, {"title": "\0"}), 422) == "control_characters"
    assert refused(family.viewer.patch(path, {"title": "X"}), 403) == "key_too_weak"
    kept = answered(family.viewer.get(path))
    assert (kept["title"], kept["place"], kept["note"]) == ("Taco night", None, "a\nb")


def test_only_a_plain_date_names_a_night(family):
    family.start(started_at="2026-03-06T20:00")
    for written in ("2026-02-30", "20260306", "2026-W10-5", "tonight"):
        assert refused(family.viewer.get(f"/nights/{written}"), 404) == "not_found"


def test_the_summary_tells_the_night_in_the_readers_language(family, past):
    answered(family.player.patch("/nights/2025-12-31", {"title": "New Year", "note": "Snow!"}))
    assert night(family, "2025-12-31")["summary"].splitlines() == [
        "New Year · 31 December 2025 · Cabin",
        "🏆 Champion: Ada",
        "",
        "1. Ada: 2 wins, 4.5 points on average",
        "2. Ben: 1 win, 8.5 points on average",
        "3. Cy: 0 wins, 21.5 points on average",
        "",
        "Game 1: Ada 7 ★, Ben 15, Cy 20",
        "Game 2: Ada 2 ★, Ben 2 ★, Cy 23",
        "",
        "Snow!",
    ]
    summary = night(family, "2026-03-13", headers={"Accept-Language": "nb"})["summary"]
    assert summary.startswith("Spillkveld · 13. mars 2026\n🏆 Mester: Ben")
    assert summary.endswith("Spill 1: Ben ★, Ada, Cy")


def test_a_search_wants_every_word_in_any_case_and_takes_signs_as_they_are(family, past):
    notes = {"title": "Påske på ØYA", "place": "Große Straße", "note": "100% snow"}
    answered(family.player.patch("/nights/2026-03-06", notes))
    answered(family.player.patch("/nights/2026-03-13", {"note": "More snow"}))
    for words in ("øya", "PÅSKE strasse", "%25", "snow 100"):
        assert dates(family, f"?q={words}") == ["2026-03-06"], words
    assert dates(family, "?q=CABIN") == ["2025-12-31"]
    assert dates(family, "?q=_") == dates(family, "?q=snow+cabin") == dates(family, "?q=%00") == []
    first = answered(family.viewer.get("/nights?q=snow&limit=1"))
    assert dates(family, f"?q=snow&cursor={first['next']}") == ["2026-03-06"]
    assert dates(family, "?q=snow&since=2026-03-07") == ["2026-03-13"]


def test_a_long_night_is_paged_and_its_figures_stay_whole(app, family):
    for minute in range(35):
        add_result(app, family, f"2026-03-06T19:{minute:02}Z", "AB", totals={"A": 1, "B": 40})
    whole, first = night(family, "2026-03-06"), night(family, "2026-03-06?limit=30")
    rest = night(family, f"2026-03-06?limit=30&cursor={first['next']}")
    assert (first["games"] + rest["games"], rest["next"]) == (whole["games"], None)
    assert (len(rest["game_ids"]), rest["standings"][0]["wins"]) == (35, 35)
    assert whole["summary"].endswith("Game 30: A 1 ★, B 40\n… and 5 more games")
    page = family.viewer.page("/nights/2026-03-06").text
    later = family.viewer.page(unescape(re.search(r'href="([^"]*cursor[^"#]*)', page)[1])).text
    assert (page.count("/story"), later.count("/story")) == (30, 5)
