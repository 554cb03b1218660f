import json

import pytest

from tests.support.client import answered, player_id, refused, winners
from tests.support.past import add_result, ids_by_name, items, statistics

pytestmark = pytest.mark.postgres_too

WIN_FOR_THE_FIRST = [(1, 30), (1, 10)]


def merge(family, name, into, api=None):
    ids = ids_by_name(family)
    return (api or family.host).post(f"/players/{ids[name]}/merge", {"into": ids[into]})


def change(family, player, **details):
    return family.player.patch(f"/players/{ids_by_name(family)[player]}", details)


def poller(family, game):
    path = f"/games/{game['id']}"
    known = {"If-None-Match": family.viewer.get(path).headers["ETag"]}
    return lambda: family.viewer.get(path, headers=known)


@pytest.mark.parametrize("same", ["ÅSE MARIE", " åse   marie ", "A\u030ase Marie", "Åse Ｍarie"])
def test_a_name_is_taken_whatever_its_case_spacing_or_form(family, same):
    answered(family.player.post("/players", {"name": "Åse Marie"}), 201)
    answered(family.player.post("/players", {"name": "Bo"}), 201)
    assert refused(family.player.post("/players", {"name": same}), 409) == "name_taken"
    assert refused(change(family, "Bo", name=same), 409) == "name_taken"
    assert answered(change(family, "Åse Marie", name="åse marie"))["name"] == "åse marie"


def test_a_bad_name_changes_nothing(family):
    family.start()
    for name, code in (("  ", "empty_name"), ("x" * 41, "too_long"), ("\0", "control_characters")):
        assert refused(change(family, "A", name=name, guest=True), 422) == code
    assert {(p["name"], p["guest"]) for p in items(family, "/players")} == {
        ("A", False),
        ("B", False),
    }


def test_a_rename_reaches_open_phones_and_every_figure(family):
    game = family.play(WIN_FOR_THE_FIRST)
    poll = poller(family, game)
    assert (poll().status_code, items(family, "/leaderboard")[0]["name"]) == (304, "A")
    answered(change(family, "A", name="Alva"))
    assert (winners(answered(poll())), poll().json["version"]) == (["Alva"], game["version"])
    assert items(family, "/leaderboard")[0]["name"] == "Alva"
    assert items(family, "/nights")[0]["standings"][0]["name"] == "Alva"


def test_an_archived_player_keeps_their_figures_and_returns_when_seated(family):
    family.play(WIN_FOR_THE_FIRST, ["Archie", "B"])
    archie = answered(change(family, "Archie", archived=True))
    assert "Archie" not in family.player.page("/games/new").text
    assert items(family, "/leaderboard")[0]["name"] == "Archie"
    family.start(["archie", "B"])
    assert answered(family.viewer.get(f"/players/{archie['id']}"))["archived"] is False


def test_a_merge_adds_up_two_histories_at_once(app, family):
    first = family.play(WIN_FOR_THE_FIRST, ["Kari", "B"])
    family.play(WIN_FOR_THE_FIRST, ["Karin", "B"])
    totals = add_result(app, family, "2026-03-06T20:00Z", ["Kari", "B"], {"Kari": 3, "B": 40})
    named = add_result(app, family, "2026-03-06T21:00Z", ["Kari", "B"], winners=["Kari"])
    poll = poller(family, first)
    assert statistics(family, "Karin")["wins"] == 1
    assert answered(merge(family, "Kari", "Karin"))["name"] == "Karin"
    assert [(e["name"], e["wins"]) for e in items(family, "/leaderboard")] == [
        ("Karin", 4),
        ("B", 0),
    ]
    games = [answered(poll()), family.read(totals), family.read(named)]
    assert [winners(game) for game in games] == [["Karin"]] * 3
    assert set(ids_by_name(family)) == {"Karin", "B"}


def test_a_merge_leaves_the_old_id_in_no_draft_change_or_deleted_game(family):
    active, deleted, replaced = (family.play([(3, 4)], ["Kari", "B"]) for _ in range(3))
    old = player_id(active, "Kari")
    answered(family.player.put(f"/games/{active['id']}/draft/{old}", {"number": 2, "points": 5}))
    answered(family.host.delete(f"/games/{deleted['id']}"))
    answered(family.player.patch(f"/games/{replaced['id']}/players/{old}", {"name": "C"}))
    new = answered(family.player.post("/players", {"name": "Karin"}), 201)["id"]
    answered(merge(family, "Kari", "Karin"))
    answered(family.host.post(f"/games/{deleted['id']}/restore"))
    for game in (active, deleted, replaced):
        assert old not in json.dumps(
            [family.read(game), items(family, f"/games/{game['id']}/changes")]
        )
    assert family.read(active)["draft"]["hands"][0]["player_id"] == new
    reverted = answered(family.player.post(f"/games/{replaced['id']}/changes/3/revert"))
    assert reverted["players"][0]["id"] == new
    assert answered(family.player.post(f"/games/{active['id']}/changes/2/revert"))["rounds"] == []


def test_a_waiting_phone_may_use_an_id_that_was_merged_away_twice(family):
    game = family.play([(3, 4)])
    for name, into in (("A", "Alva"), ("Alva", "Alvilde")):
        answered(family.player.post("/players", {"name": into}), 201)
        answered(merge(family, name, into))
    assert [(p["name"], p["total"]) for p in family.add_round(game, 5, 6)["players"]] == [
        ("Alvilde", 8),
        ("B", 10),
    ]


def test_two_who_sat_in_one_game_are_not_merged(family):
    game = family.start(started_at="2026-03-06T20:00")
    refusal = merge(family, "A", "B")
    assert refused(refusal, 409) == "sat_together"
    assert "A and B both sat in a game on 2026-03-06" in refusal.json["detail"]
    answered(family.host.delete(f"/games/{game['id']}"))
    assert "in a deleted game" in merge(family, "A", "B").json["detail"]
    assert refused(merge(family, "A", "A"), 422) == "merge_with_self"


def test_only_a_player_without_games_can_be_deleted(family):
    game = family.start()
    answered(family.host.delete(f"/games/{game['id']}"))
    seated = f"/players/{player_id(game, 'A')}"
    assert refused(family.host.delete(seated), 409) == "player_has_games"
    typo = family.player.post("/players", {"name": "Typo"}).headers["Location"]
    answered(family.host.delete(typo.removeprefix("/api/v1")))
    assert set(ids_by_name(family)) == {"A", "B"}


def test_merging_and_deleting_are_for_the_groups_own_host(family, neighbours):
    own = player_id(family.start(), "A")
    stranger = player_id(neighbours.start(), "A")
    assert refused(merge(family, "A", "B", family.player), 403) == "key_too_weak"
    assert refused(family.player.delete(f"/players/{own}"), 403) == "key_too_weak"
    assert refused(family.viewer.patch(f"/players/{own}", {}), 403) == "key_too_weak"
    for one, other in ((own, stranger), (stranger, own)):
        assert refused(family.host.post(f"/players/{one}/merge", {"into": other}), 404)
    assert refused(family.host.delete(f"/players/{stranger}"), 404) == "not_found"
