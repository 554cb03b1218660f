from tests.support.client import answered, player_id


def story(family, game):
    return answered(family.viewer.get(f"/games/{game['id']}/story"))


def courses(family, game):
    return {course["name"]: course["totals"] for course in story(family, game)["courses"]}


def turn(game, number, names, behind_before, most_behind):
    ids = [player_id(game, name) for name in names]
    gaps = {"behind_before": behind_before, "most_behind": most_behind}
    return {"round": number, "player_ids": ids, **gaps}


def test_the_story_runs_from_the_start_to_the_finish_line(family, past):
    game = past["comeback"]
    assert courses(family, game) == {
        "Ada": [0, 16, 6, 7],
        "Ben": [0, 0, 11, 15],
        "Cy": [0, 3, 13, 20],
    }
    assert story(family, game)["finish_at"] == 20
    assert story(family, game)["turning_point"] == turn(game, 2, ["Ada"], 16, 16)


def test_a_line_covers_only_the_rounds_at_the_table(family, past):
    assert courses(family, past["dice"])["Di"] == [0, 0, None]
    game = family.play([(10, 20)], house_rules={"finish_at": 40})
    game = answered(family.player.post(f"/games/{game['id']}/players", {"name": "C"}), 201)
    game = family.add_round(game, 30, 5, 1)
    assert courses(family, game)["C"] == [None, 15, 16]
    assert story(family, game)["turning_point"] == turn(game, 2, "C", 0, 0)


def test_the_turning_point_is_the_last_change_of_the_lead(family):
    game = family.play([(1, 5), (20, 1), (1, 10), (1, 10), (1, 20)])
    assert story(family, game)["turning_point"] == turn(game, 4, "A", 6, 15)


def test_a_winner_who_was_never_behind_leads_from_round_one(family):
    game = family.play([(5, 5), (1, 30), (1, 5)])
    assert story(family, game)["turning_point"] == turn(game, 1, "A", 0, 0)


def test_a_shared_win_turns_when_the_last_winner_catches_up(family):
    game = family.play([(1, 5, 20), (5, 1, 20)], "ABC")
    assert story(family, game)["turning_point"] == turn(game, 2, "B", 4, 4)


def test_without_a_winner_or_without_rounds_there_is_no_turning_point(family, past):
    for name in ("active", "abandoned", "totals", "winners"):
        assert story(family, past[name])["turning_point"] is None
    assert courses(family, past["totals"]) == {}
