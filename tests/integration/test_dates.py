import pytest

from tests.support.client import answered

pytestmark = pytest.mark.postgres_too

ROUNDS = [(31, 1), (9, 1)]


def write_on(family, night, **notes):
    answered(family.player.patch(f"/nights/{night}", notes))


def notes_of(family, night):
    shown = answered(family.viewer.get(f"/nights/{night}"))
    return shown["title"], shown["note"]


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


def test_notes_move_with_the_last_game_to_leave_their_night(family):
    first, second = (family.start(started_at="2025-05-01T19:00") for _ in range(2))
    write_on(family, "2025-05-01", title="Tacos", note="Salsa on the cards")
    move(family, first, "2025-06-01T19:00")
    write_on(family, "2025-06-01", title="June")
    assert notes_of(family, "2025-05-01") == ("Tacos", "Salsa on the cards")
    move(family, second, "2025-06-01T20:00")
    assert notes_of(family, "2025-06-01") == ("June · Tacos", "Salsa on the cards")


def test_notes_too_long_to_be_joined_are_not_cut(family):
    game, _other = (family.start(started_at=f"2025-05-0{day}T19:00") for day in (1, 2))
    for day, letter in ((1, "a"), (2, "b")):
        write_on(family, f"2025-05-0{day}", note=letter * 1500)
    move(family, move(family, game, "2025-05-02T20:00"), "2025-05-01T19:00")
    assert [notes_of(family, f"2025-05-0{day}")[1] for day in (1, 2)] == ["a" * 1500, "b" * 1500]


def test_notes_of_nights_in_a_row_each_follow_their_games_to_another_time_zone(family):
    for day in ("01", "02"):
        family.start(started_at=f"2025-05-{day}T23:00")
        write_on(family, f"2025-05-{day}", title=day)
    answered(family.host.patch("/group", {"timezone": "Pacific/Auckland"}))
    assert [notes_of(family, f"2025-05-{day}")[0] for day in ("02", "03")] == ["01", "02"]


def test_a_game_dated_in_the_future_is_not_the_last_game(family):
    family.play(ROUNDS, ["Kari", "Ola"])
    family.play(
        [(31, 1)], ["Zed", "Zoe"], started_at="2062-01-01T19:00", house_rules={"finish_at": 20}
    )
    assert "Zoe" not in family.player.page("/").text
    assert family.start()["house_rules"]["finish_at"] == 40
