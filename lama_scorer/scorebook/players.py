"""A group's players: known by name, and added, renamed, archived, merged and deleted."""

from dataclasses import dataclass

from sqlalchemy import select, update
from sqlalchemy.orm import aliased

from lama_scorer.storage.database import db
from lama_scorer.storage.models import FormerId, FormerName, GameRow, Player, SeatRow
from lama_scorer.unset import UNSET, Unset, given_or

from .errors import (
    MergeWithSelf,
    NameTaken,
    PlayerHasGames,
    PlayerNotFound,
    SatTogether,
    SatTogetherInDeletedGame,
)
from .paging import Page, PageQuery, page_by_id
from .text import alphabetical, clean_name, name_key

COLOURS = ("red", "orange", "yellow", "green", "teal", "blue", "purple", "pink")


@dataclass(frozen=True)
class NewPlayer:
    name: str
    guest: bool = False


@dataclass(frozen=True)
class PlayerChange:
    name: str | None = None
    archived: bool | None = None
    guest: bool | None = None
    colour: str | Unset | None = UNSET


def get_player(group_id: str, player_id: str) -> Player:
    player = db.session.get(Player, player_id)
    if player is None or player.group_id != group_id:
        raise PlayerNotFound
    return player


def list_players(group_id: str) -> list[Player]:
    players = db.session.scalars(select(Player).filter_by(group_id=group_id))
    return sorted(players, key=lambda player: alphabetical(player.name))


def page_of_players(group_id: str, page: PageQuery) -> Page[Player]:
    query = select(Player).filter_by(group_id=group_id)
    return page_by_id(query, Player.id, page.limit, page.cursor)


def player_names(group_id: str) -> dict[str, str]:
    query = select(Player.id, Player.name).filter_by(group_id=group_id)
    return {row.id: row.name for row in db.session.execute(query)}


def merged_ids(group_id: str) -> dict[str, str]:
    """Maps the id of each player who was merged away to that of the one who stayed."""
    formers = select(FormerId).join(Player).where(Player.group_id == group_id)
    return {former.id: former.player_id for former in db.session.scalars(formers)}


def has_games(player: Player) -> bool:
    """Unfinished and deleted games count too."""
    seats = select(SeatRow.game_id).filter_by(player_id=player.id)
    return db.session.scalar(seats.limit(1)) is not None


def player_named(group_id: str, written: str, field: str = "name") -> Player:
    """Returns the player of that name, who is created if new and brought back if archived."""
    return known_player(group_id, written, field) or add_player(group_id, NewPlayer(written))


def known_player(group_id: str, written: str, field: str = "name") -> Player | None:
    """Returns the player of that name, if there is one, and brings them back if archived."""
    if player := _namesake(group_id, clean_name(written, field)):
        player.archived = False
    return player


def add_player(group_id: str, new: NewPlayer) -> Player:
    name = clean_name(new.name)
    if namesake := _namesake(group_id, name):
        raise NameTaken(name=namesake.name)
    player = Player(group_id=group_id, name=name, name_key=name_key(name), guest=new.guest)
    db.session.add(player)
    db.session.flush()
    return player


def change_player(player: Player, change: PlayerChange) -> Player:
    if change.name is not None:
        rename_player(player, change.name)
    if change.archived is not None:
        player.archived = change.archived
    if change.guest is not None:
        player.guest = change.guest
    player.colour = given_or(change.colour, player.colour)
    return player


def rename_player(player: Player, written: str) -> None:
    name, earlier = clean_name(written), player.name
    if (namesake := _namesake(player.group_id, name)) and namesake is not player:
        raise NameTaken(name=namesake.name)
    player.name, player.name_key = name, name_key(name)
    remember_name(player, earlier)
    db.session.flush()


def remember_name(player: Player, name: str) -> None:
    """Records a former name, so that imports propose this player for it from now on."""
    if (key := name_key(name)) != player.name_key:
        former = FormerName(group_id=player.group_id, name_key=key, name=name, player_id=player.id)
        db.session.merge(former)


def delete_player(player: Player) -> Player:
    if has_games(player):
        raise PlayerHasGames(name=player.name)
    db.session.delete(player)
    return player


def merge_players(player: Player, into: Player) -> Player:
    """Gives all of `player`'s seats to `into`, whose name stays, and deletes `player`.

    No game is rewritten: the old id is remembered, and replaced whenever a game is read.
    """
    if player.id == into.id:
        raise MergeWithSelf
    _refuse_if_sat_together(player, into)
    for model in (SeatRow, FormerId, FormerName):
        db.session.execute(update(model).filter_by(player_id=player.id).values(player_id=into.id))
    db.session.add(FormerId(id=player.id, player_id=into.id))
    remember_name(into, player.name)
    into.colour = into.colour or player.colour
    into.archived = into.archived and player.archived
    db.session.delete(player)
    return into


def _namesake(group_id: str, name: str) -> Player | None:
    return db.session.scalar(select(Player).filter_by(group_id=group_id, name_key=name_key(name)))


def _refuse_if_sat_together(player: Player, other: Player) -> None:
    one, two = aliased(SeatRow), aliased(SeatRow)
    shared = db.session.execute(
        select(GameRow.night, GameRow.deleted)
        .join(one, one.game_id == GameRow.id)
        .join(two, two.game_id == GameRow.id)
        .where(one.player_id == player.id, two.player_id == other.id)
        .order_by(GameRow.deleted, GameRow.night.desc())
        .limit(1)
    ).first()
    if shared:
        refusal = SatTogetherInDeletedGame if shared.deleted else SatTogether
        raise refusal(name=player.name, other=other.name, night=shared.night.isoformat())
