from tests.support.client import Api, answered, hands, player_id, refused
from tests.support.past import words

OVER = [(30, 1), (10, 1)]
ELSEWHERE = {"Origin": "https://scores.example"}


def tonight(family):
    return answered(family.viewer.get("/tonight"))


def on_the_tables(family, *games):
    return tonight(family)["on_the_tables"] == [game["id"] for game in games]


def test_tonight_is_the_latest_night_that_has_come(family):
    assert [tonight(family)[field] for field in ("date", "games", "standings")] == [None, [], []]
    game = family.play(OVER, started_at="2026-03-06T20:00")
    family.start("XY", started_at="2162-03-06T20:00")
    latest = tonight(family)
    assert (latest["date"], latest["games"]) == ("2026-03-06", [game])
    assert [(line["name"], line["wins"]) for line in latest["standings"]] == [("B", 1), ("A", 0)]


def test_the_etag_changes_with_all_that_a_scoreboard_shows_and_nothing_else(family, neighbours):
    game = family.start()
    path, etag = f"/games/{game['id']}", family.viewer.get("/tonight").headers["ETag"]
    for change in [
        ("POST", f"{path}/rounds", {"number": 1, "hands": hands(game, 30, 1)}),
        ("PUT", f"{path}/rounds/1", {"hands": hands(game, 29, 1)}),
        ("PATCH", f"/players/{player_id(game, 'A')}", {"name": "Ada"}),
        ("PATCH", f"/nights/{game['night']}", {"title": "Tacos"}),
        ("POST", "/games", {"players": ["C", "D"]}),
        ("POST", f"{path}/stop"),
        ("DELETE", path),
    ]:
        neighbours.start()
        same = family.viewer.get("/tonight", headers={"If-None-Match": etag})
        assert (same.status_code, same.data, same.headers["ETag"]) == (304, b"", etag)
        assert family.host.call(*change).status_code < 300
        changed = family.viewer.get("/tonight", headers={"If-None-Match": etag})
        assert changed.status_code == 200, change
        etag = changed.headers["ETag"]


def test_other_sites_may_read_with_a_key_but_not_write_or_use_cookies(app, family):
    def preflight(method):
        asked = {"Method": method, "Headers": "authorization,if-none-match"}
        headers = {f"Access-Control-Request-{name}": value for name, value in asked.items()}
        return Api(app).options("/games", headers=ELSEWHERE | headers).headers

    assert preflight("GET")["Access-Control-Allow-Headers"] == "authorization, if-none-match"
    assert "Access-Control-Allow-Headers" not in preflight("POST")
    for api in (family.viewer, Api(app)):
        headers = api.get("/tonight", headers=ELSEWHERE).headers
        assert headers["Access-Control-Allow-Origin"] == "*"
        assert headers["Access-Control-Expose-Headers"] == "ETag"
        assert "Access-Control-Allow-Credentials" not in headers
    assert "Access-Control-Allow-Origin" not in family.viewer.page("/nights", ELSEWHERE).headers


def test_a_family_has_one_table_whatever_it_leaves_unfinished(family):
    family.play(OVER, "XY")
    family.play([(1, 2, 3)], "ABC")
    game = family.play([(1, 2)])
    assert on_the_tables(family, game)


def test_a_finished_table_stays_in_sight_until_its_players_go_on(family):
    two, one = family.start("CD", table=2), family.start("AB", table=1)
    family.add_round(family.add_round(one, *OVER[0]), *OVER[1])
    assert on_the_tables(family, one, two)
    assert on_the_tables(family, family.start("EF", table=1), two)
    answered(family.player.post(f"/games/{two['id']}/abandon"))
    assert len(tonight(family)["on_the_tables"]) == 1


def test_a_draw_knows_the_nights_tables_and_stores_nothing(family):
    family.play([(30, 1, 1, 1), (10, 1, 1, 1)], "ABCD", table=2)
    family.start("XY", table=1)
    drawn = answered(family.player.post("/tonight/draw", {"players": list("ABCDEFGH")}))["items"]
    assert [(one["table"], len({*one["players"]} & {*"ABCD"})) for one in drawn] == [(2, 2), (3, 2)]
    assert len(answered(family.viewer.get("/players"))["items"]) == 6
    assert "X at table 1" in words(family.player, "/club-night")
    assert refused(family.player.post("/tonight/draw", {"players": ["A"] * 121}), 422)


def test_the_home_page_tallies_tonight_only(family):
    family.play(OVER, started_at="2026-03-06T20:00")
    assert "wins so far" not in words(family.viewer, "/")
    family.play(OVER)
    assert "game 1 · wins so far B 1" in words(family.viewer, "/")
    family.start()
    assert "game 2 · wins so far B 1" in words(family.viewer, "/")


def test_a_rematch_takes_a_free_table_and_no_running_game_is_hidden_by_its_number(family):
    over = family.play(OVER, "AB", table=1)
    two, one = family.start("CD", table=2), family.start("EF", table=1)
    rematch = answered(family.player.post(f"/games/{over['id']}/rematch"), 201)
    assert rematch["table"] == 3
    assert on_the_tables(family, one, family.start("GH", table=1), two, rematch)


def test_no_old_paper_or_future_game_displaces_the_one_being_played(family):
    over = family.play(OVER)
    live = answered(family.player.post(f"/games/{over['id']}/rematch"), 201)
    family.add_round(answered(family.player.delete(f"/games/{over['id']}/rounds/2")), 11, 1)
    players = [{"name": "A", "total": 41}, {"name": "B", "total": 3}]
    answered(family.player.post("/results", {"players": players}), 201)
    family.play([(1, 2)], started_at="2162-03-06T20:00")
    assert on_the_tables(family, live)
    assert tonight(family)["current_game"]["id"] == live["id"]


def test_the_organiser_chooses_the_table_size(family):
    def draw(count, **options):
        players = [f"P{number}" for number in range(count)]
        return family.player.post("/tonight/draw", {"players": players, **options})

    def sizes(count, **options):
        return [len(table["players"]) for table in answered(draw(count, **options))["items"]]

    assert sizes(16) == [6, 5, 5]
    assert sizes(16, table_size=4) == [4, 4, 4, 4]
    assert sizes(5, table_size=2) == [3, 2]
    assert refused(draw(16, table_size=8), 422) == "table_too_large"
    assert refused(draw(16, table_size=1), 422) == "invalid_fields"


def test_running_tables_stay_while_a_round_of_an_earlier_game_is_undone_and_entered_again(family):
    earlier = family.play(OVER, "AB", table=1)
    one, two = family.start("AC", table=1), family.start("BD", table=2)
    reopened = answered(family.player.delete(f"/games/{earlier['id']}/rounds/2"))
    assert on_the_tables(family, one, two)
    reopened = family.add_round(reopened, 1, 1)
    assert on_the_tables(family, earlier, one, two)
    assert tonight(family)["next_tables"][player_id(one, "A")] == one["id"]
    family.add_round(reopened, 10, 1)
    assert on_the_tables(family, one, two)


def test_after_a_new_draw_each_player_has_a_next_table(family):
    over = family.play(OVER, "AB", table=1)
    assert tonight(family)["next_tables"] == {}
    game = family.start("AC", table=2)
    next_tables = tonight(family)["next_tables"]
    assert [next_tables.get(player_id(over, name)) for name in "AB"] == [game["id"], None]
