"""Latecomers, leavers, and players who were seated by mistake."""

from lama_scorer.scoring import Game, Join, Leave, check_starting_points
from lama_scorer.scoring.errors import AlreadySeated

from .errors import PlayerNotFound
from .players import player_named
from .sheet import read_sheet, with_player_ids
from .stored_game import Change, StoredGame, rules_of_the_game


def join(stored: StoredGame, name: str, starting_points: int | None = None) -> None:
    """Seat a latecomer, or bring a leaver back to the total that they left with."""
    stored.require_active()
    player = player_named(stored.row.group_id, name)
    if player.id in stored.game.players:
        kind, points = Change.PLAYER_RETURNED, 0
    else:
        kind = Change.PLAYER_JOINED
        points = stored.outcome.latecomer_points if starting_points is None else starting_points
        _check_start(stored, points)
    stored.save(kind, stored.game.then(Join(player.id, points, stored.next_event_id)))


def leave(stored: StoredGame, player_id: str) -> None:
    _require_in_game(stored, player_id)
    stored.require_active()
    stored.save(Change.PLAYER_LEFT, stored.game.then(Leave(player_id, stored.next_event_id)))


def correct_seat(
    stored: StoredGame, player_id: str, name: str | None = None, starting_points: int | None = None
) -> None:
    """Give a seat, with all its hands, to who really sat there, or correct what it started on."""
    _require_in_game(stored, player_id)
    if starting_points is not None:
        _check_start(stored, starting_points)
        game = stored.game.with_starting_points(player_id, starting_points)
        stored.save(Change.START_CORRECTED, game)
    if name is not None:
        player = player_named(stored.row.group_id, name)
        game = with_player_replaced(stored, player_id, player.id)
        stored.save(Change.PLAYER_REPLACED, game)


def remove_player(stored: StoredGame, player_id: str) -> None:
    _require_in_game(stored, player_id)
    stored.save(Change.PLAYER_REMOVED, stored.game.without_player(player_id))


def with_player_replaced(stored: StoredGame, old_id: str, new_id: str) -> Game:
    if new_id != old_id and new_id in stored.game.players:
        with rules_of_the_game(stored.row.group_id):
            raise AlreadySeated(player=new_id)
    return read_sheet(with_player_ids(stored.row.sheet, {old_id: new_id}))


def _check_start(stored: StoredGame, points: int) -> None:
    with rules_of_the_game():
        check_starting_points(points, stored.game.rules)


def _require_in_game(stored: StoredGame, player_id: str) -> None:
    if player_id not in stored.game.players:
        raise PlayerNotFound
