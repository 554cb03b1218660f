import pytest

from tests.support.client import Api, answered, player_id, refused, totals, winners

FINISHED = [(31, 1), (9, 2)]


def test_a_known_name_is_that_player_whatever_its_case_or_spaces(family):
    first, second = family.start(["Åse", "Ola"]), family.start([" ola ", "ÅSE"])
    assert second["players"] == first["players"][::-1]


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({"players": ["A"]}, "player_count"),
        ({"players": list("ABCDEFG")}, "player_count"),
        ({"players": list("ABCDEFGHI"), "edition": "party"}, "player_count"),
        ({"players": ["A", " a"]}, "repeated_name"),
        ({"players": ["A", " \u200b"]}, "empty_name"),
        ({"players": ["A", "x" * 41]}, "too_long"),
        ({"players": ["A", "B\n"]}, "control_characters"),
        ({"players": ["A", "B\x00"]}, "control_characters"),
        ({"players": ["A", "\ud800"]}, "control_characters"),
        ({"players": ["A", 2]}, "invalid_fields"),
        ({"players": "AB"}, "invalid_fields"),
        ({}, "invalid_fields"),
        ([], "invalid_fields"),
        ({"players": ["A", "B"], "edition": "kadabra"}, "invalid_fields"),
        ({"players": ["A", "B"], "house_rules": {"finish_at": 9}}, "invalid_fields"),
        ({"players": ["A", "B"], "house_rules": {"finish_at": 40.5}}, "invalid_fields"),
        ({"players": ["A", "B"], "house_rules": {"pink_adds_to_lamas": 1}}, "invalid_fields"),
        ({"players": ["A", "B"], "starting_points": [1]}, "invalid_fields"),
        ({"players": ["A", "B"], "starting_points": [1, 40]}, "invalid_starting_points"),
        ({"players": ["A", "B"], "started_at": "0001-01-01T00:00:00+14:00"}, "date_out_of_range"),
        ({"players": ["A", "B"], "location": "x" * 101}, "too_long"),
    ],
)
def test_a_bad_game_is_refused_and_leaves_nothing_behind(family, body, code):
    response = family.player.post("/games", body)
    assert refused(response, 422) == code
    assert response.json["errors"]
    assert answered(family.player.get("/games"))["items"] == []
    assert "data-known" not in family.player.page("/games/new").text


@pytest.mark.parametrize("body", [b"{", b"\xff\xfe\xfd", b"[" * 50_000])
def test_unparsable_json_is_400(family, body):
    assert refused(family.player.post("/games", data=body), 400) == "unreadable_json"


def test_an_oversized_body_is_413(family):
    assert refused(family.player.post("/games", {"players": ["x" * 70_000]}), 413) == "too_large"


@pytest.mark.parametrize(
    ("accepted", "word"), [("no,en;q=0.5", "spillere"), ("de-AT,en;q=0.5", "Spieler")]
)
def test_errors_speak_the_requests_language(family, accepted, word):
    response = family.player.post("/games", {"players": ["A"]}, {"Accept-Language": accepted})
    assert word in response.json["detail"]


def test_house_rules_are_remembered_and_a_new_habit_leaves_earlier_games_alone(family):
    short = family.start(house_rules={"finish_at": 20})
    assert family.start()["house_rules"]["finish_at"] == 20
    answered(family.host.patch("/group", {"house_rules": {"finish_at": 60}}))
    assert family.start()["house_rules"]["finish_at"] == 60
    assert family.read(short) == short


def test_an_old_game_logged_afterwards_does_not_set_the_habit(family):
    family.start()
    family.start(house_rules={"finish_at": 20}, started_at="2020-01-01T20:00:00+01:00")
    assert family.start()["house_rules"]["finish_at"] == 40


def test_a_deleted_rematch_makes_room_for_another(family):
    game = family.play(FINISHED)
    rematch = answered(family.player.post(f"/games/{game['id']}/rematch"), 201)
    answered(family.host.delete(f"/games/{rematch['id']}"))
    assert family.read(game)["rematch_id"] is None


def test_undoing_the_abandoning_of_a_stopped_game_gives_its_winner_back(family):
    path = f"/games/{family.play([(5, 2)])['id']}"
    for action in ("stop", "abandon", "reopen"):
        game = answered(family.player.post(f"{path}/{action}"))
    assert winners(game) == ["B"]


def test_starting_points_pick_a_game_up_in_the_middle(family):
    assert totals(family.play([(0, 3)], starting_points=[12, 30])) == [2, 33]


def test_games_are_listed_newest_first_in_pages_even_at_the_same_instant(family):
    ids = [family.start(started_at="2026-03-06T19:00:00+01:00")["id"] for _ in range(5)]
    seen, query = [], {"limit": 2}
    while True:
        page = answered(family.viewer.get("/games", query_string=query))
        seen += [game["id"] for game in page["items"]]
        if not page["next"]:
            break
        query["cursor"] = page["next"]
    assert seen == ids[::-1]


@pytest.mark.parametrize("query", ["limit=101", "limit=0", "cursor=nonsense", "cursor=WzEsMl0"])
def test_a_bad_page_request_is_refused(family, query):
    assert refused(family.viewer.get(f"/games?{query}"), 422)


def test_a_poll_is_304_until_the_game_changes(family):
    game = family.start()
    path = f"/games/{game['id']}"
    known = {"If-None-Match": family.viewer.get(path).headers["ETag"]}
    assert family.viewer.get(path, headers=known).status_code == 304
    family.add_round(game, 1, 2)
    assert family.viewer.get(path, headers=known).status_code == 200


def test_a_game_has_one_rematch_with_the_same_table_and_rules(family):
    game = family.play([(20, 1)], edition="party", house_rules={"finish_at": 20}, location="Hytta")
    first = answered(family.player.post(f"/games/{game['id']}/rematch"), 201)
    assert answered(family.player.post(f"/games/{game['id']}/rematch"), 200) == first
    assert family.read(game)["rematch_id"] == first["id"]
    for field in ("edition", "house_rules", "location"):
        assert first[field] == game[field]
    assert (player_id(first, "B"), totals(first)) == (player_id(game, "B"), [0, 0])
    assert refused(family.player.post(f"/games/{first['id']}/rematch"), 409) == "game_not_over"


@pytest.mark.parametrize(
    ("action", "status", "names"), [("stop", "finished", ["B"]), ("abandon", "abandoned", [])]
)
def test_a_game_ended_early_can_be_reopened(family, action, status, names):
    path = f"/games/{family.play([(5, 2)])['id']}"
    ended = answered(family.player.post(f"{path}/{action}"))
    assert (ended["status"], winners(ended)) == (status, names)
    assert answered(family.player.post(f"{path}/reopen"))["status"] == "active"


def test_a_game_cannot_be_won_without_a_round(family):
    assert refused(family.player.post(f"/games/{family.start()['id']}/stop"), 409)
    path = f"/games/{family.play([(5, 2)])['id']}"
    answered(family.player.post(f"{path}/stop"))
    assert answered(family.player.delete(f"{path}/rounds/1"))["status"] == "active"


def test_a_deleted_game_is_gone_until_it_is_restored(family):
    game = family.play(FINISHED)
    path = f"/games/{game['id']}"
    answered(family.host.delete(path))
    assert refused(family.host.get(path), 404) == "game_deleted"
    assert answered(family.host.get("/games"))["items"] == []
    assert refused(family.player.get("/games?deleted=true"), 403)
    assert len(answered(family.host.get("/games?deleted=true"))["items"]) == 1
    assert answered(family.host.post(f"{path}/restore"))["rounds"] == game["rounds"]


def test_date_and_place_can_be_changed_and_the_night_follows(family):
    details = {"started_at": "2026-03-07T00:30:00", "location": " Hytta "}
    game = answered(family.player.patch(f"/games/{family.start()['id']}", details))
    assert (game["night"], game["location"]) == ("2026-03-06", "Hytta")
    assert game["started_at"] == "2026-03-06T23:30:00+00:00"


def test_a_wrong_edition_or_house_rule_is_put_right_and_scored_afresh(family):
    game = family.play([(25, 1), (0, 1)])
    path = f"/games/{game['id']}"
    assert totals(answered(family.player.patch(path, {"edition": "party"}))) == [5, 2]
    lowered = answered(family.player.patch(path, {"house_rules": {"finish_at": 25}}))
    assert (lowered["status"], totals(lowered)) == ("finished", [25, 1])


def test_an_edition_that_a_round_does_not_fit_is_refused_with_the_round(family):
    game = family.play([(1, 2), ("pink", 1)], edition="party")
    response = family.player.patch(f"/games/{game['id']}", {"edition": "classic"})
    assert refused(response, 422) == "rounds_do_not_fit"
    assert response.json["detail"].startswith("Round 2")
    assert family.read(game) == game


def test_the_current_game_is_the_one_last_scored(family):
    assert refused(family.viewer.get("/current-game"), 404)
    earlier, later = family.start(), family.start()
    assert answered(family.viewer.get("/current-game"))["id"] == later["id"]
    family.add_round(earlier, 1, 2)
    assert answered(family.viewer.get("/current-game"))["id"] == earlier["id"]


def test_editions_and_their_tables_need_no_key(app):
    editions = answered(Api(app).get("/editions"))["items"]
    assert {e["id"]: e["max_players"] for e in editions} == {"classic": 6, "party": 8, "dice": 6}
    assert answered(Api(app).get("/editions/party/tables"))["points"][0b11000010] == 22


def test_deleting_and_restoring_a_game_is_news_for_its_rematch(family):
    path = f"/games/{family.play([(31, 1), (9, 1)])['id']}"
    rematch = family.player.post(f"{path}/rematch")
    for method, change in (("DELETE", path), ("POST", f"{path}/restore")):
        known = {"If-None-Match": rematch.headers["ETag"]}
        answered(family.host.call(method, change))
        rematch = family.viewer.get(f"/games/{rematch.json['id']}", headers=known)
        assert (answered(rematch)["rematch_of"] is None) == (method == "DELETE")


def test_a_rematch_seats_nobody_who_plays_at_another_table(family):
    finished = family.play([(31, 1), (9, 1)], table=1)
    elsewhere = family.start("BC", table=2)
    problem = answered(family.player.post(f"/games/{finished['id']}/rematch"), 409)
    assert (problem["code"], problem["game_id"]) == ("playing_elsewhere", elsewhere["id"])
