from tests.support.client import answered, player_id, refused, totals, winners


def join(family, game, name, **details):
    return family.player.post(f"/games/{game['id']}/players", {"name": name, **details})


def seat(game, name):
    return f"/games/{game['id']}/players/{player_id(game, name)}"


def test_a_latecomer_starts_on_the_average_rounded_up_and_that_stays_fixed(family):
    game = answered(join(family, family.play([(10, 5)]), "C"), 201)
    assert totals(game) == [10, 5, 8]
    assert totals(answered(family.player.delete(f"/games/{game['id']}/rounds/1"))) == [0, 0, 8]


def test_a_latecomer_can_be_given_other_points(family):
    game = family.play([(10, 5)])
    assert refused(join(family, game, "C", starting_points=40), 422)
    assert totals(answered(join(family, game, "C", starting_points=0), 201)) == [10, 5, 0]


def test_nobody_joins_twice_a_full_table_or_a_finished_game(family):
    assert refused(join(family, family.start(), " a"), 422) == "repeated_name"
    assert refused(join(family, family.start("ABCDEF"), "G"), 422) == "player_count"
    assert refused(join(family, family.play([(31, 1), (9, 1)]), "C"), 409) == "game_over"


def test_a_leaver_is_frozen_and_cannot_win_unless_they_come_back(family):
    game = family.play([(20, 5, 1)], "ABC")
    game = family.add_round(answered(family.player.post(f"{seat(game, 'C')}/leave")), 5, 5)
    stopped = answered(family.player.post(f"/games/{game['id']}/stop"))
    assert (totals(stopped), winners(stopped)) == ([25, 10, 1], ["B"])
    answered(family.player.post(f"/games/{game['id']}/reopen"))
    game = family.add_round(answered(join(family, game, "C"), 201), 15, 1, 1)
    assert (totals(game), winners(game)) == ([40, 11, 2], ["C"])


def test_two_players_must_stay(family):
    assert refused(family.player.post(f"{seat(family.start(), 'A')}/leave"), 422) == "player_count"


def test_a_join_stays_between_its_rounds_when_another_is_removed(family):
    game = answered(join(family, family.play([(1, 1), (2, 2)]), "C", starting_points=0), 201)
    family.add_round(game, 3, 3, 3)
    game = answered(family.player.delete(f"/games/{game['id']}/rounds/1"))
    assert [len(scored["hands"]) for scored in game["rounds"]] == [2, 3]
    assert game["seat_changes"][0]["after_round"] == 1


def test_a_wrong_players_hands_go_to_the_right_one(family):
    game = family.play([(31, 1), (9, 2)])
    assert refused(family.player.patch(seat(game, "B"), {"name": "a"}), 422) == "repeated_name"
    game = answered(family.player.patch(seat(game, "B"), {"name": "C", "starting_points": 4}))
    assert (totals(game), winners(game)) == ([40, 7], ["C"])


def test_a_player_who_never_played_is_taken_out_with_their_hands(family):
    game = family.play([(1, 2, 3)], "ABC")
    assert totals(answered(family.player.delete(seat(game, "B")))) == [1, 3]


def test_a_leaver_cannot_come_back_on_other_points_than_they_left_with(family):
    game = family.play([(1, 2, 7)], "ABC")
    path = f"/games/{game['id']}/players"
    answered(family.player.post(f"{path}/{player_id(game, 'C')}/leave"))
    refusal = family.player.post(path, {"name": "C", "starting_points": 20})
    assert (refused(refusal, 422), "7 points" in refusal.json["detail"]) == ("frozen_total", True)
    answered(family.player.post(path, {"name": "C", "starting_points": 7}), 201)


def test_correcting_only_the_spelling_of_a_seat_renames_the_player(family):
    game = family.start(["Eva", "B"])
    seat = f"/games/{game['id']}/players/{player_id(game, 'Eva')}"
    response = family.player.patch(seat, {"name": "EVA"})
    assert player_id(answered(response), "EVA") == player_id(game, "Eva")
    assert response.headers["ETag"] == family.player.get(f"/games/{game['id']}").headers["ETag"]


def test_players_change_seats_in_a_running_game_and_keep_their_points(family):
    game = family.play([(5, 6)])
    path = f"/games/{game['id']}"
    game = answered(family.player.post(f"{path}/players", {"name": "C", "starting_points": 9}), 201)
    order = [player_id(game, name) for name in "BCA"]
    assert refused(family.player.put(f"{path}/seats", {"player_ids": order[:2]}), 422)
    game = answered(family.player.put(f"{path}/seats", {"player_ids": order}))
    assert totals(family.add_round(game, 1, 2, 3)) == [7, 11, 8]
    assert totals(answered(family.player.post(f"{path}/changes/{game['version']}/revert"))) == [
        8,
        7,
        11,
    ]
