import pytest

from tests.support.client import answered

pytestmark = pytest.mark.postgres_too

ROUNDS = [(31, 1), (9, 1)]


def move(family, game, started_at):
    return answered(family.player.patch(f"/games/{game['id']}", {"started_at": started_at}))


def test_a_game_with_only_a_date_stays_on_that_night_in_any_time_zone(family):
    game = family.play(ROUNDS, started_at="2025-05-01")
    assert (game["night"], game["date_only"]) == ("2025-05-01", True)
    for zone in ("America/Los_Angeles", "Pacific/Kiritimati"):
        answered(family.host.patch("/group", {"timezone": zone}))
        assert family.read(game)["night"] == "2025-05-01"


def test_reverting_a_time_brings_the_bare_date_back(family):
    game = family.start(started_at="2025-05-01")
    timed = move(family, game, "2025-05-03T02:00")
    assert (timed["night"], timed["date_only"]) == ("2025-05-02", False)
    reverted = answered(family.player.post(f"/games/{game['id']}/changes/2/revert"))
    assert (reverted["night"], reverted["date_only"]) == ("2025-05-01", True)


def test_a_game_dated_in_the_future_is_not_the_last_game(family):
    family.play(ROUNDS, ["Kari", "Ola"])
    family.play(
        [(31, 1)], ["Zed", "Zoe"], started_at="2062-01-01T19:00", house_rules={"finish_at": 20}
    )
    assert "Zoe" not in family.player.page("/").text
    assert family.start()["house_rules"]["finish_at"] == 40


def test_after_a_reverted_move_a_note_belongs_to_the_nights_later_games_too(family):
    path = f"/games/{family.start(started_at='2026-03-06')['id']}"
    answered(family.player.patch("/nights/2026-03-06", {"note": "Tacos"}))
    version = answered(family.player.patch(path, {"started_at": "2026-03-01"}))["version"]
    answered(family.player.post(f"{path}/changes/{version}/revert"))
    family.start(started_at="2026-03-06")
    answered(family.player.patch(path, {"started_at": "2026-03-02"}))
    assert answered(family.viewer.get("/nights/2026-03-06"))["note"] == "Tacos"
