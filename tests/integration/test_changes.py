import re

from tests.support.client import answered, hands, player_id, refused, totals


def record(family, game):
    return answered(family.viewer.get(f"/games/{game['id']}/changes"))["items"]


def revert(family, game):
    """Reverts the change that led to this state of the game."""
    return family.player.post(f"/games/{game['id']}/changes/{game['version']}/revert")


def correct(family, game, *written):
    body = {"hands": hands(game, *written)}
    return answered(family.player.put(f"/games/{game['id']}/rounds/1", body))


def test_a_correction_is_recorded_with_what_stood_before_and_after(family):
    game = correct(family, family.play([("3", 2)]), "5", 2)
    change = record(family, game)[0]
    assert (change["kind"], change["round_number"]) == ("round_corrected", 1)
    cards = [change[side]["events"][0]["hands"][0]["cards"] for side in ("before", "after")]
    assert cards == [["3"], ["5"]]
    assert "Round 1 corrected" in family.viewer.page(f"/games/{game['id']}/changes").text


def test_a_correction_that_changes_nothing_is_not_recorded(family):
    game = family.play([("3", 2)])
    assert correct(family, game, "3", 2) == game


def test_reverting_keeps_later_rounds_and_can_itself_be_reverted(family):
    corrected = correct(family, family.play([(3, 2)]), 5, 2)
    family.add_round(corrected, 10, 10)
    reverted = answered(revert(family, corrected))
    assert totals(reverted) == [13, 12]
    assert totals(answered(revert(family, reverted))) == [15, 12]


def test_a_change_that_was_changed_again_cannot_be_reverted(family):
    first = correct(family, family.play([(3, 2)]), 5, 2)
    correct(family, first, 6, 2)
    assert refused(revert(family, first), 409) == "changed_since"


def test_a_removed_round_comes_back_in_its_place(family):
    game = family.play([(10, 1), (0, 2), (3, 3)])
    removed = answered(family.player.delete(f"/games/{game['id']}/rounds/2"))
    assert answered(revert(family, removed))["rounds"] == game["rounds"]


def test_undoing_a_join_takes_the_latecomers_hands_along_and_loses_none(family):
    joined = answered(
        family.player.post(f"/games/{family.start()['id']}/players", {"name": "C"}), 201
    )
    family.add_round(joined, 1, 2, 3)
    undone = answered(revert(family, joined))
    assert totals(undone) == [1, 2]
    assert totals(answered(revert(family, undone))) == [1, 2, 3]


def test_a_leave_can_be_undone_until_a_round_is_played_without_the_player(family):
    game = family.start("ABC")
    leave = f"/games/{game['id']}/players/{player_id(game, 'C')}/leave"
    assert answered(revert(family, answered(family.player.post(leave))))["seat_changes"] == []
    left = answered(family.player.post(leave))
    family.add_round(left, 1, 2)
    assert refused(revert(family, left), 409) == "cannot_revert"


def test_changes_from_before_and_after_a_replaced_player_can_be_reverted(family):
    corrected = correct(family, family.play([(3, 2)]), 5, 2)
    seat = f"/games/{corrected['id']}/players/{player_id(corrected, 'A')}"
    replaced = answered(family.player.patch(seat, {"name": "C"}))
    family.add_round(replaced, 1, 1)
    assert totals(answered(revert(family, corrected))) == [4, 3]
    assert answered(revert(family, replaced))["players"][0]["name"] == "A"


def test_a_player_cannot_delete_a_game_by_reverting_its_restoring(family):
    path = f"/games/{family.start()['id']}"
    answered(family.host.delete(path))
    assert refused(revert(family, answered(family.host.post(f"{path}/restore"))), 404)


def offered(family, game):
    """The changes that the page offers to revert, on all its pages."""
    versions, path = [], f"/games/{game['id']}/changes"
    while path:
        page = family.player.page(path).text
        versions += map(int, re.findall(r"/changes/(\d+)/revert", page))
        path = next(iter(re.findall(r'href="([^"]*cursor=[^"]*)"', page)), None)
    return versions


def test_revert_is_offered_exactly_while_a_change_stands_also_on_a_later_page(family):
    corrected = correct(family, family.play([(3, 2)]), 5, 2)
    for place in range(31):
        answered(family.player.patch(f"/games/{corrected['id']}", {"location": str(place)}))
    reverted = answered(revert(family, corrected))
    assert corrected["version"] not in offered(family, corrected)
    answered(revert(family, reverted))
    versions = offered(family, corrected)
    assert (corrected["version"] in versions, reverted["version"] in versions) == (True, False)


def test_the_total_before_is_that_before_the_latest_round_whatever_was_corrected(family):
    def before(game):
        return [player["total_before"] for player in game["players"]]

    game = family.play([(12, 1), (3, 2)])
    assert before(game) == [12, 1]
    assert before(correct(family, game, 15, 1)) == [15, 1]
