import pytest

from lama_scorer.scorebook.limits import MAX_ROUNDS
from tests.support.client import answered, hands, player_id, refused, totals, winners


def post(family, game, number, *written, **extra):
    body = {"number": number, "hands": hands(game, *written), **extra}
    return family.player.post(f"/games/{game['id']}/rounds", body)


def put(family, game, number, *written, query="", headers=None):
    path = f"/games/{game['id']}/rounds/{number}{query}"
    return family.player.put(path, {"hands": hands(game, *written)}, headers)


def test_cards_are_kept_with_their_duplicates_in_one_spelling(family):
    game = family.play([({"cards": [1, "1", "Llama", "L", "4+"]}, "")], edition="party")
    hand = game["rounds"][0]["hands"][0]
    assert (hand["cards"], hand["points"]) == (["1", "1", "lama", "lama", "4"], 15)
    assert game["next_starter"] == player_id(game, "B")


@pytest.mark.parametrize(
    ("edition", "written", "code"),
    [
        ("classic", ("", ""), "several_out"),
        ("classic", ("", 0), "several_out"),
        ("classic", ("7", "1"), "unknown_card"),
        ("classic", ("pink", "1"), "unknown_card"),
        ("classic", ({"cards": [2.0]}, "1"), "unknown_card"),
        ("classic", ({"cards": [True]}, "1"), "unknown_card"),
        ("classic", ("3 3 3 3 3", "3 3 3 3"), "too_many_copies"),
        ("party", ("pink", "pink"), "too_many_copies"),
        ("classic", (32, 1), "impossible_points"),
        ("party", (42, 1), "impossible_points"),
        ("classic", (-1, 1), "invalid_fields"),
        ("classic", ({"points": 2.7}, 1), "invalid_fields"),
        ("classic", ({"points": True}, 1), "invalid_fields"),
        ("classic", ({"cards": "35"}, 1), "invalid_fields"),
        ("classic", ({}, 1), "cards_or_points"),
        ("classic", ({"cards": ["1"], "points": 1}, 1), "cards_or_points"),
        ("classic", ({"cards": [], "return_token": 10}, 1), "token_not_held"),
        ("classic", ({"cards": [], "return_token": 5}, 1), "token_not_held"),
        ("classic", ({"cards": ["1"], "return_token": 1}, 1), "token_without_going_out"),
        ("classic", ({"cards": ["1"], "triples": 1}, 1), "invalid_triples"),
        ("classic", ({"player_id": "stranger", "points": 1}, 1), "not_seated"),
    ],
)
def test_an_impossible_round_is_refused_and_changes_nothing(family, edition, written, code):
    game = family.play([(9, 9)], edition=edition)
    assert refused(post(family, game, 2, *written), 422) == code
    assert family.read(game) == game


def test_a_missing_or_doubled_hand_is_refused_by_name(family):
    game = family.start(["Kari", "Ola"])
    kari, _ola = hands(game, 1, 2)
    path = f"/games/{game['id']}/rounds"
    missing = family.player.post(path, {"number": 1, "hands": [kari]})
    assert answered(missing, 422)["detail"] == "The hand of Ola is missing."
    doubled = family.player.post(path, {"number": 1, "hands": [kari, kari]})
    assert refused(doubled, 422) == "repeated_hand"


def test_the_same_round_again_is_stored_once_even_the_final_one(family):
    game = family.play([(31, 1), ("4 5", "")])
    assert answered(post(family, game, 2, "3 6 6", 0), 200) == game
    assert answered(post(family, game, 1, 31, "1"), 200) == game
    assert refused(post(family, game, 2, 9, {"cards": [], "return_token": 0}), 409) == "round_taken"
    assert refused(post(family, game, 3, 1, 1), 409) == "game_over"


def test_a_gap_is_refused(family):
    assert refused(post(family, family.start(), 2, 1, 1), 409) == "round_out_of_turn"


def test_a_round_that_follows_a_replaced_one_is_refused(family):
    game = family.play([(1, 2)])
    family.add_round(answered(family.player.delete(f"/games/{game['id']}/rounds/1")), 3, 4)
    response = post(family, game, 2, 3, 4, follows=game["rounds"][0]["id"])
    assert refused(response, 409) == "rounds_changed"


@pytest.mark.parametrize("number", [0, 2, 10**20])
def test_a_round_that_is_not_there_is_404(family, number):
    game = family.play([(1, 2)])
    assert refused(family.player.delete(f"/games/{game['id']}/rounds/{number}"), 404)


def test_raising_an_early_round_turns_a_white_token_into_a_black_one(family):
    game = family.play([(9, 1), (0, 1)])
    corrected = answered(put(family, game, 1, 10, 1))
    assert [g["rounds"][1]["hands"][0]["returned"] for g in (game, corrected)] == [1, 10]


def test_a_token_choice_made_impossible_becomes_the_largest_possible(family):
    black = {"cards": [], "return_token": 10}
    game = family.play([(12, 1), (black, 1)])
    assert totals(answered(put(family, game, 1, 5, 1))) == [4, 2]
    assert totals(answered(put(family, game, 2, black, 3))) == [4, 4]


def test_rounds_after_an_earlier_finish_are_kept_and_count_again(family):
    game = family.play([(20, 1), (10, 1), (1, 20)])
    early = answered(put(family, game, 2, 20, 1))
    assert [scored["counted"] for scored in early["rounds"]] == [True, True, False]
    assert (totals(early), winners(early)) == ([40, 2], ["B"])
    assert answered(put(family, game, 2, 10, 1))["rounds"] == game["rounds"]


def test_removing_a_round_moves_later_ones_up_and_can_reopen_the_game(family):
    game = family.play([(31, 1), (9, 2)])
    after = answered(family.player.delete(f"/games/{game['id']}/rounds/1"))
    assert (after["status"], after["rounds"][0]["number"], totals(after)) == ("active", 1, [9, 2])


def test_a_dry_run_shows_the_new_winner_and_changes_nothing(family):
    game = family.play([(31, 1, 2), (9, 1, 1)], "ABC")
    assert winners(answered(put(family, game, 1, 31, 5, 2, query="?dry_run=true"))) == ["C"]
    assert family.read(game) == game


def test_if_match_refuses_a_stale_correction_but_not_one_after_draft_taps(family):
    game = family.play([(1, 2)])
    path = f"/games/{game['id']}"
    etag = family.player.get(path).headers["ETag"]
    answered(family.player.put(f"{path}/draft/{player_id(game, 'A')}", {"number": 2, "cards": [3]}))
    polled = answered(family.viewer.get(path, headers={"If-None-Match": etag}))
    assert polled["draft"]["hands"] == [{"player_id": player_id(game, "A"), "cards": ["3"]}]
    answered(put(family, game, 1, 3, 4, headers={"If-Match": f"W/{etag}"}))
    assert refused(put(family, game, 1, 5, 6, headers={"If-Match": etag}), 412) == "stale"


def test_a_draft_ends_with_its_round(family):
    game = family.start()
    path = f"/games/{game['id']}/draft/{player_id(game, 'A')}"
    answered(family.player.put(path, {"number": 1, "cards": [3]}))
    assert family.add_round(game, 3, 4)["draft"] is None
    assert refused(family.player.put(path, {"number": 1, "cards": [5]}), 409)


def test_a_round_explains_each_hand(family):
    game = family.play([("3 3 5 lama", "")])
    explained = answered(family.viewer.get(f"/games/{game['id']}/rounds/1"))["hands"][0]
    assert explained["explanation"] == "3 + 5 + llama = 18; the second 3 is free"


def test_a_game_holds_a_limited_number_of_rounds(family):
    game = family.play([(1, 0), (0, 1)] * (MAX_ROUNDS // 2))
    assert refused(post(family, game, MAX_ROUNDS + 1, 1, 1), 422) == "game_too_long"


def test_two_players_correct_their_own_hands_in_one_round(family):
    game = family.play([(5, 6)])
    for hand in hands(game, 7, "4 4"):
        corrected = answered(
            family.player.patch(f"/games/{game['id']}/rounds/1", {"hands": [hand]})
        )
    assert totals(corrected) == [7, 4]
    for wrong in (hands(game, 1, 2)[:1] * 2, hands(game, 0, 0), [{"player_id": "x", "points": 1}]):
        assert refused(family.player.patch(f"/games/{game['id']}/rounds/1", {"hands": wrong}), 422)


def test_a_forgotten_round_goes_in_between_two_others_even_in_a_finished_game(family):
    game = family.play([(20, 1), (20, 2)])
    body = {"number": 2, "insert": True, "hands": hands(game, 0, 5)}
    after = answered(family.player.post(f"/games/{game['id']}/rounds", body), 201)
    assert (totals(after), after["status"]) == ([30, 8], "active")
    assert [r["id"] for r in after["rounds"]][::2] == [r["id"] for r in game["rounds"]]
    assert refused(family.player.post(f"/games/{game['id']}/rounds", body | {"number": 5}), 409)
