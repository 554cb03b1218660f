"""Any stretch of nights: its standings, its review, and saving it as a season."""

from tests.support.client import answered, refused
from tests.support.past import ids_by_name, items, poster_of, words

MARCH = {"name": "March", "since": "2026-03-06", "until": "2026-03-13"}


def board(family, query):
    entries = items(family, f"/leaderboard?{query}")
    return [(e["name"], e["wins"], e["nights_won"], e["decided_by"]) for e in entries]


def test_both_ends_of_a_period_count_and_a_tie_says_what_decided_it(family, past):
    assert board(family, "since=2026-03-06&until=2026-03-13&sort=wins") == [
        ("Ben", 2, 1, None),
        ("Cy", 1, 1, None),
        ("Ada", 0, 0, None),
    ]
    assert board(family, "sort=wins")[:2] == [("Ada", 3, 2, "average"), ("Ben", 3, 1, "average")]
    assert [line[0] for line in board(family, "since=2026-03-06&sort=average")] == [
        *("Cy", "Ada", "Ben", "Di")
    ]
    assert board(family, "since=2026-03-14&until=2026-03-13") == []
    for query in ("sort=luck", "since=soon", "year=0"):
        assert refused(family.viewer.get(f"/leaderboard?{query}"), 422)


def test_a_year_reads_as_a_review(family, past):
    review = answered(family.viewer.get("/review?year=2025"))
    assert (review["night_count"], review["game_count"]) == (1, 2)
    assert [line["name"] for line in review["champions"]] == ["Ada"]
    page = words(family.viewer, "/leaderboard?year=2025")
    for told in (
        "2025 in review 1 night · 2 games Champion Ada",
        "1 Ada 2 4.5",
        "Biggest comeback 16",
        "Ada Won from 16 points behind",
        "Cy Finished in place 3",
    ):
        assert told in page


def test_the_page_opens_on_wins_and_keeps_its_champion_in_any_order(family, past):
    for query, first_row in {"": "1 Ben 2", "&sort=average": "1 Cy 1"}.items():
        page = words(family.viewer, f"/leaderboard?since=2026-03-06&until=2026-03-13{query}")
        assert "Champion Ben" in page
        assert f"Average {first_row}" in page
    page = words(family.viewer, "/leaderboard")
    assert "Nights won Ada 2" in page
    assert "Level on wins with Ben. The lower average decided: 13.4 against 16.0." in page


def test_a_filter_that_matches_nothing_says_so(family, past):
    ada = f"/players/{ids_by_name(family)['Ada']}"
    for query in ("year=2020", "year=2025&edition=dice", "since=2026-05-02&until=2026-05-01"):
        assert "No finished game fits" in words(family.viewer, f"/leaderboard?{query}")
        assert "Ada finished no game that fits" in words(family.viewer, f"{ada}?{query}")
    assert "No night like that" in words(family.viewer, "/nights?q=moon")


def test_where_a_guest_won_everything_nobody_is_champion(family, past):
    answered(family.player.patch(f"/players/{ids_by_name(family)['Ada']}", {"guest": True}))
    assert answered(family.viewer.get("/review?edition=dice"))["champions"] == []
    assert "Champion" not in words(family.viewer, "/leaderboard?edition=dice")


def test_a_season_is_saved_changed_and_deleted(family, neighbours, past):
    season = answered(family.player.post("/seasons", MARCH), 201)
    path, page = f"/seasons/{season['id']}", f"/leaderboard?season={season['id']}"
    assert items(family, "/seasons") == [season] == [MARCH | {"id": season["id"]}]
    assert "2 nights · 3 games" in words(family.viewer, page)
    assert neighbours.host.page(page).status_code == 404
    assert answered(family.player.patch(path, {"until": "2026-03-20"}))["name"] == "March"
    assert "3 nights · 4 games" in words(family.viewer, page)
    assert family.player.delete(path).status_code == 204
    assert refused(family.viewer.get(path), 404) == "not_found"


def test_a_bad_season_changes_nothing(family):
    season = answered(family.player.post("/seasons", MARCH), 201)
    for bad in ({"until": "2026-03-05"}, {"since": "May"}, {"since": None}, {"name": " "}):
        assert refused(family.player.post("/seasons", MARCH | bad), 422)
        assert refused(family.player.patch(f"/seasons/{season['id']}", {"name": "X"} | bad), 422)
    assert items(family, "/seasons") == [season]


def test_a_poster_tells_the_race_or_the_course_of_a_short_nights_last_game(family, past):
    year = poster_of(family.viewer, "/leaderboard?year=2025&sort=rating")
    assert (year["title"], year["subtitle"], year["champions"]) == (
        "2025 in review",
        "Family",
        "Ada",
    )
    assert year["rows"][0]["figures"] == ["2", "4.5"]
    assert year["course"]["lines"][year["rows"][0]["id"]] == [0, 1, 2]
    night = poster_of(family.viewer, "/nights/2026-03-20")
    course, ada = night["course"], night["rows"][0]["id"]
    assert (course["finish"], course["lines"][ada][-1]) == (20, 7)
