import pytest
from openskill.models import BradleyTerryFull

from tests.support.client import answered, refused
from tests.support.past import add_demo_games, add_result, ids_by_name, items, statistics

EVENING = "2026-03-06T20:00Z"
PLACES_IN_THE_PAST = [
    {"Ada": 1, "Ben": 2, "Cy": 3},
    {"Ada": 1, "Ben": 1, "Cy": 3},
    {"Ada": 2, "Ben": 1},
    {"Ada": 2, "Ben": 3, "Cy": 1},
    {"Ada": 2, "Ben": 1, "Cy": 2},
    {"Ada": 1, "Cy": 2},
]


def ratings(family, query=""):
    return {entry["name"]: entry["rating"] for entry in items(family, f"/leaderboard{query}")}


def rated_plainly(games):
    model, known = BradleyTerryFull(beta=12.5), {}
    for places in games:
        teams = [[known.get(name) or model.rating()] for name in places]
        rated = model.rate(teams, ranks=list(places.values()))
        known |= {name: team[0] for name, team in zip(places, rated, strict=True)}
    return {name: round(1000 + 20 * rating.ordinal()) for name, rating in known.items()}


def records(family, query=""):
    return {
        record["kind"]: (record["value"], [p["name"] for p in record["players"]], record["game_id"])
        for record in items(family, f"/records{query}")
    }


def test_a_first_win_of_two_moves_the_ratings_as_the_formula_says(app, family):
    # mu 25 ± 1.634 and sigma 8.271, so 1000 + 20 × (mu − 3 sigma).
    add_result(app, family, EVENING, "AB", winners="A")
    assert ratings(family) == {"A": 1036, "B": 971}


def test_ratings_follow_the_places_of_finished_games_and_skip_a_leaver(family, past):
    assert ratings(family) == rated_plainly(PLACES_IN_THE_PAST) | {"Di": 1000}
    entries = items(family, "/leaderboard")
    assert [e["rating"] for e in entries] == sorted(ratings(family).values(), reverse=True)
    counts = {e["name"]: (e["wins"], e["games"]) for e in entries}
    assert counts == {"Ada": (3, 6), "Ben": (3, 5), "Cy": (1, 5), "Di": (0, 1)}


def test_a_year_or_an_edition_is_rated_from_its_own_games(family, past):
    assert ratings(family, "?year=2025") == rated_plainly(PLACES_IN_THE_PAST[:2])
    assert ratings(family, "?edition=party") == rated_plainly(PLACES_IN_THE_PAST[1:2])


def test_the_course_holds_the_rating_at_the_end_of_each_night(family, past):
    nights = {"2025-12-31": 2, "2026-03-06": 4, "2026-03-13": 5, "2026-03-20": 6}
    course = [
        {"night": night, "rating": rated_plainly(PLACES_IN_THE_PAST[:games])["Ada"]}
        for night, games in nights.items()
    ]
    (ada,) = (entry for entry in items(family, "/leaderboard") if entry["name"] == "Ada")
    assert ada["rating_course"] == statistics(family, "Ada")["rating_course"] == course


def test_a_long_course_is_thinned_out_but_keeps_its_ends(app, family):
    add_demo_games(app, family, 100)
    nights, best = items(family, "/nights?limit=100"), items(family, "/leaderboard")[0]
    course = best["rating_course"]
    assert len(course) == 24 < len(nights)
    assert course[0]["night"] == nights[-1]["date"]
    assert course[-1] == {"night": nights[0]["date"], "rating": best["rating"]}


def test_a_shared_win_rates_both_alike_and_above_the_third(app, family):
    add_result(app, family, EVENING, "ABCD", totals={"A": 5, "B": 5, "C": 9, "D": 40})
    entries = items(family, "/leaderboard")
    assert [(e["name"], e["place"], e["wins"]) for e in entries] == [
        ("A", 1, 1),
        ("B", 1, 1),
        ("C", 3, 0),
        ("D", 4, 0),
    ]


def test_a_win_at_a_larger_table_counts_for_more(app, family):
    add_result(app, family, EVENING, "AB", winners="A")
    add_result(app, family, EVENING, "CDEFG", winners="C")
    assert ratings(family)["C"] > ratings(family)["A"]


def test_one_lucky_win_at_a_full_table_does_not_top_a_year_of_play(app, family):
    add_demo_games(app, family, 156)
    add_result(app, family, EVENING, "ABCDEFGH", winners="A")
    assert items(family, "/leaderboard")[0]["name"] != "A"


def test_the_mark_for_few_games_goes_with_the_tenth(app, family):
    for opponent in "BBBBBBBBBC":
        add_result(app, family, EVENING, ["A", opponent], winners="A")
    marks = {entry["name"]: entry["provisional"] for entry in items(family, "/leaderboard")}
    assert marks == {"A": False, "B": True, "C": True}


def test_each_record_names_its_holders_and_its_game(family, past):
    assert records(family) == {
        "biggest_comeback": (16, ["Ada"], past["comeback"]["id"]),
        "lowest_winning_total": (2, ["Ada", "Ben"], past["shared"]["id"]),
        "worst_hand": (23, ["Cy"], past["shared"]["id"]),
        "longest_game": (3, ["Ada", "Ben", "Cy"], past["comeback"]["id"]),
    }


def test_a_comeback_is_measured_against_those_who_stayed(family, past):
    assert records(family, "?edition=dice")["biggest_comeback"][0] == 9


def test_a_result_without_rounds_sets_only_the_record_it_can(app, family):
    add_result(app, family, EVENING, "AB", winners="A")
    assert records(family) == {}
    game = add_result(app, family, EVENING, "AB", totals={"A": 0, "B": 44})
    assert records(family) == {"lowest_winning_total": (0, ["A"], game["id"])}


def test_a_guest_is_an_opponent_but_neither_listed_nor_a_record_holder(family, past):
    others = {name: rating for name, rating in ratings(family).items() if name != "Ada"}
    answered(family.player.patch(f"/players/{ids_by_name(family)['Ada']}", {"guest": True}))
    assert ratings(family) == others
    assert records(family)["biggest_comeback"] == (7, ["Ben"], past["points"]["id"])
    assert records(family)["lowest_winning_total"][:2] == (2, ["Ben"])
    assert statistics(family, "Ada")["wins"] == 3


@pytest.mark.parametrize("path", ["/leaderboard", "/nights", "/players"])
def test_a_list_hands_out_every_item_once(family, past, path):
    first = answered(family.viewer.get(f"{path}?limit=3"))
    second = answered(family.viewer.get(f"{path}?limit=3&cursor={first['next']}"))
    assert (len(first["items"]), second["next"]) == (3, None)
    assert first["items"] + second["items"] == items(family, path)
    assert refused(family.viewer.get(f"{path}?cursor=nonsense"), 422) == "invalid_cursor"
