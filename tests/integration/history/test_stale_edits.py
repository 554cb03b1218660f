import pytest

from tests.support.client import answered, refused

SPRING = {"name": "Spring", "since": "2026-03-01", "until": "2026-05-31"}


@pytest.fixture(params=["night", "season"])
def written(request, family):
    """The address of something that people write, and one of its fields."""
    if request.param == "night":
        return f"/nights/{family.start()['night']}", "note"
    return f"/seasons/{answered(family.player.post('/seasons', SPRING), 201)['id']}", "name"


def test_an_edit_from_before_another_phones_edit_is_refused(family, written):
    path, field = written
    opened = {"If-Match": family.viewer.get(path).headers["ETag"]}
    first = family.player.patch(path, {field: "First"}, opened)
    assert refused(family.player.patch(path, {field: "Second"}, opened), 412) == "stale"
    assert answered(family.viewer.get(path))[field] == "First"
    caught_up = {"If-Match": f"W/{first.headers['ETag']}"}
    assert answered(family.player.patch(path, {field: "Second"}, caught_up))[field] == "Second"


@pytest.mark.parametrize("headers", [{}, {"If-Match": "*"}])
def test_an_edit_without_a_precondition_is_taken(family, written, headers):
    path, field = written
    answered(family.player.patch(path, {field: "First"}))
    assert answered(family.player.patch(path, {field: "Second"}, headers))[field] == "Second"


def test_another_game_does_not_make_an_edit_of_its_night_stale(family):
    path = f"/nights/{family.start()['night']}"
    opened = {"If-Match": family.viewer.get(path).headers["ETag"]}
    family.play([(31, 1), (9, 1)])
    answered(family.player.patch(path, {"title": "Tacos"}, opened))


def test_a_season_that_has_changed_meanwhile_is_not_deleted(family):
    added = family.player.post("/seasons", SPRING)
    path = f"/seasons/{added.json['id']}"
    answered(family.player.patch(path, {"until": "2026-06-30"}))
    refused(family.player.delete(path, headers={"If-Match": added.headers["ETag"]}), 412)
