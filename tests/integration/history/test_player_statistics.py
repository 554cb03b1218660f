from tests.support.client import answered, hands, refused
from tests.support.past import add_result, fraction, ids_by_name, leave, statistics

WORKED_OUT = {
    #                    Ada      Ben      Cy       Di
    "win_rate":         [(3, 6),  (3, 5),  (1, 5),  (0, 1)],
    "average_total":    [(67, 5), (64, 4), (70, 4), (0, 0)],
    "points_per_round": [(57, 9), (33, 7), (65, 6), (0, 1)],
    "went_out":         [(1, 9),  (2, 7),  (0, 6),  (1, 1)],
    "points_shed":      [(10, 1), (10, 2), (0, 0),  (0, 1)],
    "caught_with_lama": [(2, 6),  (0, 4),  (3, 6),  (0, 1)],
}  # fmt: skip


def meetings(figures):
    return {m["name"]: (m["ahead"], m["level"], m["behind"]) for m in figures["head_to_head"]}


def test_every_rate_counts_the_games_and_hands_that_can_tell(family, past):
    everybody = [statistics(family, name) for name in ("Ada", "Ben", "Cy", "Di")]
    assert {rate: [fraction(one[rate]) for one in everybody] for rate in WORKED_OUT} == WORKED_OUT
    assert [(one["wins"], one["games"]) for one in everybody] == WORKED_OUT["win_rate"]
    assert [one["average_total"]["value"] for one in everybody] == [13.4, 16, 17.5, None]


def test_a_value_counts_once_per_hand_and_only_where_the_deck_has_it(family, past):
    stuck_with = {card["card"]: fraction(card) for card in statistics(family, "Cy")["stuck_with"]}
    numbers = {"1": (1, 6), "2": (1, 6), "3": (3, 6), "4": (2, 6), "5": (1, 6), "6": (0, 6)}
    assert stuck_with == numbers | {"lama": (3, 6), "pink": (1, 1)}
    assert "pink" not in [card["card"] for card in statistics(family, "Di")["stuck_with"]]


def test_streaks_follow_a_players_own_games_in_the_order_of_play(family, past):
    streaks = [statistics(family, name)["streaks"] for name in ("Ada", "Ben", "Cy")]
    assert streaks == [
        {"current_wins": 1, "most_wins": 2, "most_without_win": 3},
        {"current_wins": 1, "most_wins": 2, "most_without_win": 1},
        {"current_wins": 0, "most_wins": 1, "most_without_win": 2},
    ]


def test_head_to_head_leaves_out_leavers_and_losers_without_totals(family, past):
    assert meetings(statistics(family, "Ada")) == {"Ben": (2, 1, 2), "Cy": (3, 0, 1)}
    assert meetings(statistics(family, "Cy")) == {"Ada": (1, 0, 3), "Ben": (1, 0, 3)}
    assert meetings(statistics(family, "Di")) == {}


def test_a_result_with_some_totals_counts_those_it_has(app, family):
    add_result(app, family, "2026-03-06T20:00Z", "ABC", totals={"B": 12}, winners=["A"])
    assert [fraction(statistics(family, name)["average_total"]) for name in "AB"] == [
        (0, 0),
        (12, 1),
    ]
    assert meetings(statistics(family, "B")) == {"A": (0, 0, 1)}


def test_a_year_goes_by_the_night_and_combines_with_an_edition(family, past):
    def wins(query):
        return fraction(statistics(family, "Ada", query)["win_rate"])

    assert wins("?year=2025") == (2, 2)
    assert wins("?year=2026") == (1, 4)
    assert wins("?year=2026&edition=dice") == (1, 1)
    assert statistics(family, "Ada", "?year=2024")["rating"] is None


def test_rounds_and_latecomers_after_a_corrected_finish_count_nowhere(family):
    game = family.play([(30, 1), (5, 2)])
    game = answered(family.player.post(f"/games/{game['id']}/players", {"name": "Late"}), 201)
    family.add_round(game, 1, 20, 3)
    corrected = {"hands": hands(game, 10, 2, 0)[:2]}
    answered(family.player.put(f"/games/{game['id']}/rounds/2", corrected))
    assert fraction(statistics(family, "B")["points_per_round"]) == (3, 2)
    assert statistics(family, "Late")["games"] == 0


def test_who_left_before_the_first_round_did_not_take_part(family):
    game = family.add_round(leave(family, family.start("ABC"), "C"), 30, 1)
    answered(family.player.post(f"/games/{game['id']}/stop"))
    assert [statistics(family, name)["games"] for name in "ABC"] == [1, 1, 0]


def test_another_group_sees_nothing_of_a_history(family, neighbours, past):
    ada, story = ids_by_name(family)["Ada"], f"/games/{past['dice']['id']}/story"
    for path in (f"/players/{ada}", story, "/nights/2025-12-31"):
        assert refused(neighbours.host.get(path), 404) == "not_found"
        assert neighbours.host.page(path).status_code == 404
    assert refused(neighbours.host.get(f"/players/{ada}/statistics"), 404) == "not_found"
    for path in ("/nights", "/players", "/leaderboard", "/records"):
        assert answered(neighbours.host.get(path)) == {"items": [], "next": None}
