"""A group's players, known by name."""

from collections.abc import Collection

from sqlalchemy import bindparam, select

from lama_scorer.storage.database import db
from lama_scorer.storage.models import Player, SeatRow
from lama_scorer.storage.prepared import Prepared

from .errors import PlayerNotFound
from .text import alphabetical, clean_name, name_key

_NAMES_IN_GAME = Prepared(
    select(Player.id, Player.name)
    .join(SeatRow, SeatRow.player_id == Player.id)
    .where(SeatRow.game_id == bindparam("game_id"))
)


def player_named(group_id: str, written: str, field: str = "name") -> Player:
    """The player of that name, who is created if new and brought back if archived."""
    name = clean_name(written, field)
    key = name_key(name)
    player = db.session.scalar(select(Player).filter_by(group_id=group_id, name_key=key))
    if player is None:
        player = Player(group_id=group_id, name=name, name_key=key)
        db.session.add(player)
    player.archived = False
    db.session.flush()
    return player


def get_player(group_id: str, player_id: str) -> Player:
    player = db.session.get(Player, player_id)
    if player is None or player.group_id != group_id:
        raise PlayerNotFound
    return player


def list_players(group_id: str) -> list[Player]:
    players = db.session.scalars(select(Player).filter_by(group_id=group_id))
    return sorted(players, key=lambda player: alphabetical(player.name))


def player_names(group_id: str, only: Collection[str] | None = None) -> dict[str, str]:
    query = select(Player.id, Player.name).filter_by(group_id=group_id)
    if only is not None:
        query = query.where(Player.id.in_(only))
    return {row.id: row.name for row in db.session.execute(query)}


def names_in_game(game_id: str) -> dict[str, str]:
    return {row.id: row.name for row in _NAMES_IN_GAME.run(game_id=game_id)}
