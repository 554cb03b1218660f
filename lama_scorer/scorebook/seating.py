"""Latecomers, leavers, and seats that were entered wrongly."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from lama_scorer.scoring import Game, Join, Leave, Presence, Result, Seat, check_starting_points
from lama_scorer.scoring.errors import AlreadySeated
from lama_scorer.storage.database import db
from lama_scorer.storage.values import ChangeKind

from .errors import ComesBackOnFrozenTotal, NotTheSamePlayers, OnlyForResults, PlayerNotFound
from .identity import new_event_id
from .players import player_named, rename_player
from .stored_game import StoredGame, rules_of_the_game


@dataclass(frozen=True)
class Newcomer:
    name: str
    starting_points: int | None = None
    total: int | None = None  # Only a game without rounds takes this.


@dataclass(frozen=True)
class SeatCorrection:
    name: str | None = None
    starting_points: int | None = None
    total: int | None = None  # Only a game without rounds takes this.


def join(stored: StoredGame, newcomer: Newcomer) -> StoredGame:
    """Seats a latecomer, brings a leaver back, or adds a forgotten player to a paper result."""
    game, points = stored.game, newcomer.starting_points
    if newcomer.total is not None:
        player = player_named(stored.row.group_id, newcomer.name)
        game = _with_total(
            replace(game, seats=(*game.seats, Seat(player.id))), player.id, newcomer.total
        )
        return stored.save(ChangeKind.RESULT_CORRECTED, game)
    stored.require_active()
    player = player_named(stored.row.group_id, newcomer.name)
    if known := next((known for known in stored.players if known.id == player.id), None):
        if known.presence is Presence.LEFT and points not in (None, known.total):
            raise ComesBackOnFrozenTotal(name=known.name, points=known.total)
        kind, points = ChangeKind.PLAYER_RETURNED, 0
    else:
        kind = ChangeKind.PLAYER_JOINED
        points = stored.outcome.latecomer_points if points is None else points
        _check_start(stored, points)
    return stored.save(kind, game.then(Join(player.id, points, new_event_id())))


def leave(stored: StoredGame, player_id: str) -> StoredGame:
    leaving = Leave(_in_game(stored, player_id), new_event_id())
    stored.require_active()
    return stored.save(ChangeKind.PLAYER_LEFT, stored.game.then(leaving))


def correct_seat(stored: StoredGame, player_id: str, correction: SeatCorrection) -> StoredGame:
    player_id = _in_game(stored, player_id)
    if correction.starting_points is not None:
        _check_start(stored, correction.starting_points)
        game = stored.game.with_starting_points(player_id, correction.starting_points)
        stored = stored.save(ChangeKind.START_CORRECTED, game)
    if correction.total is not None:
        game = _with_total(stored.game, player_id, correction.total)
        stored = stored.save(ChangeKind.RESULT_CORRECTED, game)
    if correction.name is not None:
        stored = _give_seat(stored, player_id, correction.name)
    return stored


def remove_player(stored: StoredGame, player_id: str) -> StoredGame:
    game = stored.game.without_player(_in_game(stored, player_id))
    return stored.save(ChangeKind.PLAYER_REMOVED, game)


def reorder(stored: StoredGame, player_ids: Sequence[str]) -> StoredGame:
    """Those who have left may be left out, and then sit last."""
    order = tuple(map(stored.current_id, player_ids))
    is_whole = set(stored.outcome.seated) <= set(order) <= set(stored.game.players)
    if not is_whole or len(set(order)) < len(order):
        raise NotTheSamePlayers
    game = replace(stored.game, seat_order=order)
    has_changed = game.players != stored.game.players
    return stored.save(ChangeKind.SEATS_REORDERED, game) if has_changed else stored


def with_player_replaced(stored: StoredGame, old_id: str, new_id: str) -> Game:
    if new_id in stored.game.players:
        with rules_of_the_game(stored.row.group_id):
            raise AlreadySeated(player=new_id)
    return stored.game.with_players({old_id: new_id})


def _give_seat(stored: StoredGame, player_id: str, name: str) -> StoredGame:
    """Gives the seat and its hands to the player of that name, or respells the name."""
    player = player_named(stored.row.group_id, name)
    if player.id != player_id:
        game = with_player_replaced(stored, player_id, player.id)
        return stored.save(ChangeKind.PLAYER_REPLACED, game)
    rename_player(player, name)
    db.session.refresh(stored.row)
    return StoredGame(stored.row)


def _with_total(game: Game, player_id: str, total: int) -> Game:
    if game.result is None:
        raise OnlyForResults
    totals = {**game.result.totals, player_id: total}
    return replace(game, result=Result(totals, game.result.winners))


def _check_start(stored: StoredGame, points: int) -> None:
    with rules_of_the_game():
        check_starting_points(points, stored.game.rules)


def _in_game(stored: StoredGame, player_id: str) -> str:
    if (current := stored.current_id(player_id)) not in stored.game.players:
        raise PlayerNotFound
    return current
