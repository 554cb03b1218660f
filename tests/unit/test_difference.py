from dataclasses import replace
from datetime import UTC, date, datetime

import pytest

from lama_scorer.scorebook.difference import State, difference, replaced_player, taken_back
from lama_scorer.scorebook.errors import ChangedSince
from lama_scorer.scoring import Game, Hand, Result, Round, Seat
from lama_scorer.storage.formats import read_game, read_parts, write_game, write_parts
from lama_scorer.storage.values import Change, ChangeKind, Details, Parts

NOON = datetime(2026, 3, 6, 12, tzinfo=UTC)
AT_NOON = Details(NOON)


def points(*pair):
    return tuple(Hand(player, points=points) for player, points in zip("AB", pair, strict=True))


def state(*rounds, details=AT_NOON):
    events = tuple(Round(points(*pair), id_) for id_, pair in enumerate(rounds, 2) if pair)
    return State(Game((Seat("A"), Seat("B")), events=events), details)


def change(before, after):
    return Change(9, NOON, ChangeKind.ROUND_CORRECTED, *difference(before, after))


def test_a_difference_holds_only_what_differs():
    before, after = state((1, 2), (3, 4)), state((1, 2), (5, 4))
    assert difference(before, after) == (
        Parts(events=(Round(points(3, 4), 3),)),
        Parts(events=(Round(points(5, 4), 3),)),
    )


def test_taking_back_keeps_later_rounds_and_puts_a_removed_one_in_its_place():
    removal = change(state((1, 2), (3, 4)), state(None, (3, 4)))
    assert taken_back(state(None, (3, 4), (5, 6)), removal) == state((1, 2), (3, 4), (5, 6))


def test_a_place_that_was_cleared_and_a_bare_date_come_back():
    before, after = state(details=Details(date(2025, 5, 1), "Hytta")), state()
    recorded = change(before, after)
    assert taken_back(after, recorded) == before
    for side in (recorded.before, recorded.after):
        assert read_parts(write_parts(side)) == side


@pytest.mark.parametrize("now", [state((6, 2)), state(), state((5, 2), details=Details(NOON, "Z"))])
def test_nothing_is_taken_back_that_has_changed_since(now):
    recorded = change(state((1, 2)), state((5, 2), details=Details(NOON, None)))
    recorded = replace(recorded, after=replace(recorded.after, location=None))
    with pytest.raises(ChangedSince):
        taken_back(now, recorded)


def test_players_are_replaced_everywhere_whatever_their_ids_look_like():
    game = Game((Seat("totals"), Seat("B")), result=Result({"totals": 3, "B": 41}, ("totals",)))
    renamed = game.with_players({"totals": "player_id"})
    assert renamed.result == Result({"player_id": 3, "B": 41}, ("player_id",))
    assert read_game(write_game(renamed)) == renamed
    assert replaced_player(change(State(game, Details(NOON)), State(renamed, Details(NOON)))) == (
        "totals",
        "player_id",
    )


def test_a_removed_round_returns_to_its_place_whatever_the_ids():
    def with_ids(*ids):
        return State(
            replace(state().game, events=tuple(Round(points(1, 2), i) for i in ids)), AT_NOON
        )

    removal = change(with_ids(9, 5, 7), with_ids(9, 7))
    assert taken_back(with_ids(8, 9, 7, 3), removal) == with_ids(8, 9, 5, 7, 3)


def test_a_removal_that_a_release_recorded_without_the_order_is_taken_back_too():
    removal = change(state((1, 2), (3, 4), (5, 6)), state((1, 2), None, (5, 6)))
    released = replace(removal, before=Parts(events=removal.before.events))
    assert taken_back(state((1, 2), None, (5, 6)), released) == state((1, 2), (3, 4), (5, 6))
