"""What is written about a night follows its games, and is never lost or joined."""

from random import Random

import pytest

from tests.support.client import answered
from tests.support.past import items, words

ZONES = ["Pacific/Auckland", "Pacific/Kiritimati", "Pacific/Pago_Pago", "America/New_York"]


def write_on(family, night, **notes):
    answered(family.player.patch(f"/nights/{night}", notes))


def written(family):
    """Every night's title, note and further texts."""
    nights = items(family, "/nights")
    return {one["date"]: (one["title"], one["note"], *one["other_notes"]) for one in nights}


def move(family, game, started_at):
    return answered(family.player.patch(f"/games/{game['id']}", {"started_at": started_at}))


def revert(family, game):
    answered(family.player.post(f"/games/{game['id']}/changes/{game['version']}/revert"))


def set_zone(family, zone):
    answered(family.host.patch("/group", {"timezone": zone}))


def test_notes_move_with_the_last_game_to_leave_their_night(family):
    first = family.start(started_at="2025-05-01T19:00")
    write_on(family, "2025-05-01", title="Tacos", note="Salsa")
    second = family.start(started_at="2025-05-01T20:00")
    move(family, first, "2025-06-01T19:00")
    write_on(family, "2025-06-01", title="June")
    assert written(family) == {"2025-05-01": ("Tacos", "Salsa"), "2025-06-01": ("June", None)}
    move(family, second, "2025-06-01T20:00")
    assert written(family) == {"2025-06-01": ("June", "Salsa", "Tacos")}
    assert "from another night: Tacos" in words(family.viewer, "/nights/2025-06-01")
    assert len(items(family, "/nights?q=tacos")) == 1


def test_an_edit_while_two_nights_are_one_leaves_the_other_nights_note_alone(family):
    game, _other = (family.start(started_at=f"2025-05-0{day}T19:00") for day in (1, 2))
    write_on(family, "2025-05-01", note="a" * 1500)
    write_on(family, "2025-05-02", note="b" * 1500)
    moved = move(family, game, "2025-05-02T20:00")
    write_on(family, "2025-05-02", note="New")
    revert(family, moved)
    assert written(family) == {"2025-05-01": (None, "a" * 1500), "2025-05-02": (None, "New")}


def test_a_game_that_only_passed_through_a_night_has_no_say_in_its_notes(family):
    visitor, resident = (family.start(started_at=f"2025-05-0{day}T19:00") for day in (1, 2))
    write_on(family, "2025-05-02", title="Tacos")
    revert(family, move(family, visitor, "2025-05-02T20:00"))
    move(family, resident, "2025-05-03T19:00")
    assert written(family) == {"2025-05-01": (None, None), "2025-05-03": ("Tacos", None)}


def test_notes_go_to_the_games_that_are_not_deleted(family):
    staying, leaving = (family.start(started_at="2025-05-01T19:00") for _ in range(2))
    write_on(family, "2025-05-01", title="Tacos")
    move(family, leaving, "2025-05-02T19:00")
    answered(family.host.delete(f"/games/{staying['id']}"))
    assert written(family) == {"2025-05-02": ("Tacos", None)}
    answered(family.host.post(f"/games/{staying['id']}/restore"))
    assert written(family) == {"2025-05-01": ("Tacos", None), "2025-05-02": (None, None)}


def test_notes_of_nights_in_a_row_each_follow_their_games_to_another_time_zone(family):
    for day in ("01", "02"):
        family.start(started_at=f"2025-05-{day}T23:00")
        write_on(family, f"2025-05-{day}", title=day)
    set_zone(family, "Pacific/Auckland")
    assert written(family) == {"2025-05-02": ("01", None), "2025-05-03": ("02", None)}


@pytest.mark.parametrize("seed", range(8))
def test_any_moves_keep_every_text_in_sight_and_taking_them_back_restores_all(family, seed):
    chance = Random(seed)

    def some_start():
        return f"2025-05-0{chance.randint(1, 4)}" + chance.choice(
            ["", "T05:00Z", "T13:00Z", "T21:00Z"]
        )

    starts = [some_start() for _ in range(6)]
    games = [family.start(started_at=start) for start in starts]
    for night in written(family):
        write_on(family, night, title=f"Title {night}", note=f"Note {night}")
    at_first = written(family)

    def expect_every_text_once():
        texts = sorted(text for night in written(family).values() for text in night if text)
        assert texts == sorted(text for night in at_first.values() for text in night)

    for _ in range(12):
        before = written(family)
        if chance.random() < 0.3:
            set_zone(family, chance.choice(ZONES))
        else:
            game = family.read(chance.choice(games))
            moved = move(family, game, some_start())
            if moved["version"] != game["version"] and chance.random() < 0.3:
                revert(family, moved)
                assert written(family) == before
        expect_every_text_once()

    for place in chance.sample([*range(len(games)), None], len(games) + 1):
        if place is None:
            set_zone(family, "Europe/Oslo")
        else:
            move(family, games[place], starts[place])
        expect_every_text_once()
    assert written(family) == at_first
