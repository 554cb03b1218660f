"""Games, rounds and endings whose ids the sender has chosen."""

import pytest

from lama_scorer.scorebook.identity import new_event_id
from lama_scorer.storage.columns import new_id
from tests.support.client import answered, hands, player_id, refused, totals

pytestmark = pytest.mark.postgres_too
EVENING, LATER = "2026-03-06T19:00:00+01:00", "2026-03-06T19:30:00+01:00"
ROUNDS = [(10, 1), (21, 2), (9, 0)]


def bring(family, game_id=None, rounds=ROUNDS, players="AB", **details):
    written = [{"hands": [{"points": points} for points in pair]} for pair in rounds]
    seats = [{"name": seat} if isinstance(seat, str) else seat for seat in players]
    body = {"players": seats, "started_at": EVENING, "rounds": written} | details
    return family.player.put(f"/kept-games/{game_id or new_id()}", body)


def send_round(family, game, round_id, follows, *written, **more):
    body = {"id": round_id, "follows": follows, "number": 1, "hands": hands(game, *written)}
    return family.player.post(f"/games/{game['id']}/rounds", body | more)


def points(game):
    return [tuple(hand["points"] for hand in scored["hands"]) for scored in game["rounds"]]


def names(family):
    return sorted(player["name"] for player in answered(family.viewer.get("/players"))["items"])


def test_a_whole_game_goes_in_once_on_its_own_night_and_is_linked_to_its_rematch(family):
    first = answered(bring(family, chosen := new_id()), 201)
    assert (first["id"], first["night"], totals(first)) == (chosen, "2026-03-06", [40, 2])
    assert answered(bring(family, chosen), 200) == first
    assert answered(bring(family, chosen, rounds=[]), 200) == first
    second = answered(bring(family, rounds=[(2, 3)], rematch_of=chosen), 201)
    assert (family.read(first)["rematch_id"], second["rematch_of"]) == (second["id"], chosen)


def test_a_game_sent_again_adds_what_is_new_and_undoes_no_correction_or_removal(family):
    game = answered(bring(family, chosen := new_id(), ROUNDS[:2]), 201)
    answered(family.player.put(f"/games/{chosen}/rounds/1", {"hands": hands(game, 11, 1)}))
    answered(family.player.delete(f"/games/{chosen}/rounds/2"))
    game = answered(bring(family, chosen, ending="stopped"), 200)
    assert (points(game), game["ending"]) == ([(11, 1), (9, 0)], "stopped")
    answered(family.player.post(f"/games/{chosen}/reopen"))
    assert answered(bring(family, chosen, ending="stopped"), 200)["ending"] is None


def test_a_game_begun_here_is_continued_by_a_whole_copy(family):
    game = family.play(ROUNDS[:1])
    assert points(answered(bring(family, game["id"]), 200)) == ROUNDS


@pytest.mark.parametrize("first_came_whole", [True, False])
def test_without_ids_only_the_very_round_that_was_removed_stays_out(family, first_came_whole):
    first, removed, other = (1, 2), (5, 6), (3, 4)
    rounds = [first, removed]
    game = answered(bring(family, rounds=rounds), 201) if first_came_whole else family.play(rounds)
    answered(family.player.delete(f"/games/{game['id']}/rounds/2"))
    assert points(answered(bring(family, game["id"], rounds))) == [first]
    rounds = [first, other, removed]
    assert points(answered(bring(family, game["id"], rounds))) == rounds


def test_a_copy_without_ids_from_before_a_correction_raises_no_question(family):
    game = family.play(ROUNDS[:2])
    answered(family.player.put(f"/games/{game['id']}/rounds/1", {"hands": hands(game, 11, 1)}))
    assert points(answered(bring(family, game["id"]))) == [(11, 1), *ROUNDS[1:]]


def test_another_player_is_given_nobodys_hands_unless_a_person_says_so(family):
    family.start("CD")
    game = answered(bring(family), 201)
    assert refused(bring(family, game["id"], players="AC"), 409) == "copies_differ"
    answered(bring(family, twin_id := new_id(), players="AC", same_as=game["id"]))
    assert answered(bring(family, twin_id, players="AC"))["players"] == game["players"]


def test_an_ending_that_both_had_does_not_return_once_it_is_undone(family):
    game = family.play(ROUNDS[:1])
    stopped = {"rounds": ROUNDS[:1], "ending": "stopped", "ending_id": new_event_id()}
    answered(family.player.post(f"/games/{game['id']}/stop"))
    answered(bring(family, game["id"], **stopped))
    answered(family.player.post(f"/games/{game['id']}/reopen"))
    assert answered(bring(family, game["id"], **stopped))["status"] == "active"


def test_a_poll_of_a_rematch_learns_of_the_game_before_it(family):
    path = f"/games/{(rematch := family.start('CD'))['id']}"
    known = {"If-None-Match": family.viewer.get(path).headers["ETag"]}
    earlier = answered(bring(family, players="CD", rematch_id=rematch["id"]), 201)
    assert answered(family.viewer.get(path, headers=known))["rematch_of"] == earlier["id"]


@pytest.mark.parametrize(("keep", "second"), [("here", (21, 2)), ("there", (22, 2))])
def test_a_copy_that_contradicts_the_game_is_asked_about(family, keep, second):
    game = answered(bring(family, rounds=ROUNDS[:2]), 201)
    other = [ROUNDS[0], (22, 2), ROUNDS[2]]
    assert refused(bring(family, game["id"], other), 409) == "copies_differ"
    assert family.read(game) == game
    assert points(answered(bring(family, game["id"], other, keep=keep))) == [
        (10, 1),
        second,
        (9, 0),
    ]


def test_a_deleted_game_is_neither_shown_nor_revived(family):
    game = answered(bring(family), 201)
    answered(family.host.delete(f"/games/{game['id']}"))
    assert refused(bring(family, game["id"]), 404) == "game_deleted"


def test_players_are_found_after_a_rename_or_a_merge(family):
    old = family.start(["Mum", "Dad"])
    seats = [{"name": player["name"], "id": player["id"]} for player in old["players"]]
    answered(family.player.patch(f"/players/{player_id(old, 'Mum')}", {"name": "Kari"}))
    ola = answered(family.player.post("/players", {"name": "Ola"}), 201)
    answered(family.host.post(f"/players/{player_id(old, 'Dad')}/merge", {"into": ola["id"]}))
    game = answered(bring(family, players=seats), 201)
    assert [player["name"] for player in game["players"]] == ["Kari", "Ola"]


@pytest.mark.parametrize(
    "twin",
    [
        {"players": "ba", "rounds": [(1, 10)]},
        {"players": ["A", "Bee"]},
        {"rounds": [ROUNDS[0], *ROUNDS]},
        {"rounds": [(3, 4)], "started_at": "2026-03-06T19:05:00+01:00"},
        {"started_at": "2026-03-06"},
        {"started_at": "2026-03-06T19:17:00+01:00"},
    ],
)
def test_a_game_with_the_same_player_at_the_same_time_is_asked_about(family, twin):
    first = answered(bring(family), 201)
    problem = answered(bring(family, **twin), 409)
    assert (problem["code"], problem["game_id"]) == ("alike_game", first["id"])
    assert names(family) == ["A", "B"]
    answered(bring(family, **twin, differs_from=[first["id"]]), 201)


@pytest.mark.parametrize(
    "other",
    [{"players": "CD"}, {"started_at": LATER}, {"started_at": "2026-03-06", "rounds": [(5, 6)]}],
)
def test_other_players_another_time_or_other_totals_raise_no_question(family, other):
    answered(bring(family), 201)
    answered(bring(family, **other), 201)


def test_a_game_counted_once_keeps_every_round_and_both_ids(family):
    first = answered(bring(family, rounds=ROUNDS[:2], players=["A", "John"]), 201)
    twin = {"players": ["Jon", "A"], "rounds": [pair[::-1] for pair in ROUNDS]}
    game = answered(bring(family, second_id := new_id(), **twin, same_as=first["id"]), 200)
    assert (game["id"], points(game), names(family)) == (first["id"], ROUNDS, ["A", "John"])
    assert answered(bring(family, second_id, **twin), 200) == game
    assert answered(family.viewer.get(f"/games/{second_id}")) == game


def test_a_round_that_one_phone_entered_twice_is_not_taken_unasked(family):
    first = answered(bring(family), 201)
    twin = {"rounds": [ROUNDS[0], *ROUNDS], "same_as": first["id"]}
    assert refused(bring(family, **twin), 409) == "copies_differ"
    assert points(answered(bring(family, **twin, keep="here"))) == ROUNDS


def test_a_result_from_paper_gains_the_rounds_of_its_twin(family):
    players = [{"name": "A", "total": 40}, {"name": "B", "total": 2}]
    paper = answered(family.player.post("/results", {"players": players, "started_at": LATER}), 201)
    assert answered(bring(family), 409)["game_id"] == paper["id"]
    game = answered(bring(family, same_as=paper["id"]))
    assert (game["id"], points(game)) == (paper["id"], ROUNDS)


def test_a_result_from_paper_is_found_by_the_totals_that_a_start_announces(family):
    players = [{"name": "A", "total": 40}, {"name": "B", "total": 2}]
    paper = answered(family.player.post("/results", {"players": players, "started_at": LATER}), 201)
    start = {"id": new_id(), "players": ["A", "B"], "started_at": EVENING, "totals": [40, 2]}
    assert answered(family.player.post("/games", start), 409)["game_id"] == paper["id"]
    game = answered(family.player.post("/games", start | {"same_as": paper["id"], "keep": "there"}))
    assert points(answered(send_round(family, game, new_event_id(), 0, 10, 1), 201)) == [(10, 1)]


def test_a_game_that_cannot_have_been_played_leaves_nothing(family):
    for rounds in ([(0, 0)], [(1,)], [(1, 2, 3)]):
        assert refused(bring(family, rounds=rounds), 422)
    assert refused(bring(family, players=[{"name": n, "starting_points": 40} for n in "AB"]), 422)
    assert names(family) == []


def test_another_groups_ids_give_no_way_in(family, neighbours):
    theirs = neighbours.start(["Secret", "B"])
    assert refused(bring(family, theirs["id"]), 404)
    assert refused(bring(family, same_as=theirs["id"]), 404)
    seats = [{"name": "A", "id": player_id(theirs, "Secret")}, {"name": "B"}]
    game = answered(bring(family, players=seats, rematch_of=theirs["id"]), 201)
    assert (game["players"][0]["name"], neighbours.read(theirs)["rematch_id"]) == ("A", None)


def test_a_game_begun_offline_is_a_start_and_ordinary_rounds_with_the_phones_ids(family):
    start = {"id": new_id(), "players": ["A", "B"], "player_ids": ["a", "b"], "started_at": EVENING}
    game = answered(family.player.post("/games", start), 201)
    assert game["aliases"]["players"] == {"a": player_id(game, "A"), "b": player_id(game, "B")}
    written = [{"player_id": "a", "points": 31}, {"player_id": "b", "points": 1}]
    answered(send_round(family, game, first := new_event_id(), 0, 0, 0, hands=written), 201)
    game = answered(send_round(family, game, new_event_id(), first, 9, 1, played_at=LATER), 201)
    assert (totals(game), game["minutes"]) == ([40, 2], 30)
    assert answered(family.player.post("/games", start), 200) == game


def test_a_start_can_be_repeated_whatever_has_been_corrected_since(family):
    start = {"id": new_id(), "players": ["A", "B", "C"], "starting_points": [20, 0, 0]}
    game = answered(family.player.post("/games", start), 201)
    path = f"/games/{game['id']}"
    answered(family.player.patch(path, {"edition": "party", "house_rules": {"finish_at": 15}}))
    answered(family.player.patch(f"{path}/players/{player_id(game, 'B')}", {"name": "D"}))
    game = answered(family.player.delete(f"{path}/players/{player_id(game, 'C')}"))
    assert answered(family.player.post("/games", start), 200) == game


def test_two_phones_that_start_the_same_rematch_get_one_game(family):
    earlier = family.play(ROUNDS)
    start = {"players": ["A", "B"], "rematch_of": earlier["id"]}
    first = answered(family.player.post("/games", start | {"id": new_id()}), 201)
    assert (
        answered(family.player.post("/games", start | {"id": new_id()}), 200)["id"] == first["id"]
    )


def test_a_rematch_with_other_players_is_a_game_of_its_own(family):
    start = {"rematch_of": family.play(ROUNDS)["id"]}
    for players in (["A", "B"], ["A", "C"]):
        body = start | {"id": new_id(), "players": players}
        game = answered(family.player.post("/games", body), 201)
        assert [player["name"] for player in game["players"]] == players


def test_an_id_of_the_wrong_shape_is_named_as_the_fault(family):
    problem = answered(family.player.post("/games", {"id": "one", "players": ["A", "B"]}), 422)
    assert list(problem["errors"]) == ["id"]


def test_a_round_that_is_brought_back_is_not_listed_as_removed(family):
    path = f"/games/{family.play([(5, 6)])['id']}"
    version = answered(family.player.delete(f"{path}/rounds/1"))["version"]
    game = answered(family.player.post(f"{path}/changes/{version}/revert"))
    assert (points(game), game["aliases"]["events"]) == ([(5, 6)], {})


def test_a_round_is_stored_once_and_stays_removed_in_whichever_order_requests_arrive(family):
    game, (first, second) = family.start(), (new_event_id(), new_event_id())
    path = f"/games/{game['id']}/rounds"
    answered(send_round(family, game, first, 0, 5, 6), 201)
    answered(family.player.put(f"{path}/1", {"hands": hands(game, 7, 6)}))
    assert points(answered(send_round(family, game, first, 0, 5, 6), 200)) == [(7, 6)]
    assert points(answered(family.player.delete(f"{path}/1?id={second}"))) == [(7, 6)]
    assert points(answered(send_round(family, game, second, first, 1, 2), 200)) == [(7, 6)]
    for _twice in range(2):
        assert points(answered(family.player.delete(f"{path}/1?id={first}"))) == []
    assert points(answered(send_round(family, game, first, 0, 5, 6), 200)) == []
    assert refused(send_round(family, game, new_event_id(), first, 1, 2), 409) == "rounds_changed"


def test_the_same_round_from_two_phones_is_one_round_under_both_ids(family):
    game, mine = family.play([(5, 6)]), new_event_id()
    assert refused(send_round(family, game, mine, 0, 5, 7), 409) == "round_taken"
    answered(send_round(family, game, mine, 0, "5", "6"), 200)
    answered(send_round(family, game, new_event_id(), mine, 1, 2), 201)
    assert points(answered(family.player.delete(f"/games/{game['id']}/rounds/1?id={mine}"))) == [
        (1, 2)
    ]


def test_a_waiting_round_goes_in_uncounted_after_a_correction_has_ended_the_game(family):
    game = family.play([(31, 1), (8, 1)])
    answered(family.player.put(f"/games/{game['id']}/rounds/2", {"hands": hands(game, 9, 1)}))
    game = answered(send_round(family, game, new_event_id(), game["rounds"][1]["id"], 1, 1), 201)
    assert [scored["counted"] for scored in game["rounds"]] == [True, True, False]


def test_a_round_goes_before_a_join_that_its_hands_know_nothing_of(family):
    game = family.start()
    answered(family.player.post(f"/games/{game['id']}/players", {"name": "C"}), 201)
    game = answered(send_round(family, game, new_event_id(), 0, 5, 6), 201)
    assert (totals(game), game["seat_changes"][0]["after_round"]) == ([5, 6, 0], 1)


def test_a_round_from_before_a_join_does_not_double_the_one_with_its_number(family):
    game = family.start()
    joined = answered(family.player.post(f"/games/{game['id']}/players", {"name": "C"}), 201)
    family.add_round(joined, 5, 6, 7)
    assert refused(send_round(family, game, new_event_id(), 0, 5, 6), 409) == "round_taken"


def test_a_round_finds_the_player_who_was_given_a_seat_meanwhile(family):
    game = family.start()
    answered(
        family.player.patch(f"/games/{game['id']}/players/{player_id(game, 'A')}", {"name": "C"})
    )
    assert totals(answered(send_round(family, game, new_event_id(), 0, 5, 6), 201)) == [5, 6]


def test_an_ending_is_stored_once_and_only_its_own_undo_removes_it(family):
    path, (first, second) = (
        f"/games/{family.play([(5, 6)])['id']}",
        (new_event_id(), new_event_id()),
    )

    def ending_after(action, ending_id):
        return answered(family.player.post(f"{path}/{action}", {"id": ending_id}))["ending"]

    assert [ending_after("stop", first), ending_after("stop", first)] == ["stopped"] * 2
    assert [ending_after("reopen", first), ending_after("stop", first)] == [None] * 2
    assert [ending_after("stop", second), ending_after("reopen", first)] == ["stopped"] * 2
