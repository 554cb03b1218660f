"""Finding games: filtered lists, the one being played, and a game's version for polls."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from typing import NamedTuple

from sqlalchemy import ColumnElement, bindparam, select, tuple_

from lama_scorer.scoring import Status
from lama_scorer.storage.columns import now
from lama_scorer.storage.database import db
from lama_scorer.storage.models import GameRow, Group, SeatRow

from .clock import tonight
from .paging import Page, page_of, read_cursor
from .stored_game import StoredGame

_PEEK = select(GameRow.group_id, GameRow.deleted, GameRow.version, GameRow.update_count).where(
    GameRow.id == bindparam("game_id")
)


class GameVersion(NamedTuple):
    """The few columns that tell, without a replay, whose a game is and whether it has changed."""

    group_id: str
    deleted: bool
    version: int
    update_count: int


@dataclass(frozen=True)
class GameFilter:
    status: str | None = None
    edition: str | None = None
    player_id: str | None = None
    since: date | None = None
    until: date | None = None
    deleted: bool = False

    def conditions(self, group_id: str) -> list[ColumnElement[bool]]:
        conditions = [GameRow.group_id == group_id, GameRow.deleted == self.deleted]
        if self.status:
            conditions.append(GameRow.status == self.status)
        if self.edition:
            conditions.append(GameRow.edition == self.edition)
        if self.player_id:
            seat = select(SeatRow.game_id).filter_by(game_id=GameRow.id, player_id=self.player_id)
            conditions.append(seat.exists())
        if self.since:
            conditions.append(GameRow.night >= self.since)
        if self.until:
            conditions.append(GameRow.night <= self.until)
        return conditions


def list_games(
    group_id: str, wanted: GameFilter, limit: int, cursor: str | None = None
) -> Page[StoredGame]:
    query = select(GameRow).where(*wanted.conditions(group_id))
    if cursor:
        started_at, game_id = read_cursor(cursor, _read_instant, str)
        query = query.where(tuple_(GameRow.started_at, GameRow.id) < (started_at, game_id))
    if wanted.since or wanted.until:
        # The order stays the same, but the database can now use its index of nights.
        query = query.order_by(GameRow.night.desc())
    query = query.order_by(GameRow.started_at.desc(), GameRow.id.desc()).limit(limit + 1)
    games = [StoredGame(row) for row in db.session.scalars(query)]
    return page_of(games, limit, lambda game: [game.started_at.isoformat(), game.id])


def current_game_id(group_id: str) -> str | None:
    """Finds the game that was last started or had a round entered. Corrections do not count."""
    games = select(GameRow.id, GameRow.night, GameRow.round_count, GameRow.played_at).where(
        *GameFilter().conditions(group_id),
        GameRow.status != Status.ABANDONED,
        GameRow.played_at <= now(),
        GameRow.started_at < now() + timedelta(days=1),
    )
    latest = db.session.execute(games.order_by(GameRow.played_at.desc()).limit(1)).first()
    if latest and not latest.round_count:
        # A result that is added from paper must not displace a game that is being played.
        running = db.session.execute(games.filter_by(night=latest.night, status=Status.ACTIVE))
        latest = max(running, key=lambda game: game.played_at, default=latest)
    return latest.id if latest else None


def last_game(group: Group) -> StoredGame | None:
    """Returns the latest game that is not dated in the future."""
    wanted = GameFilter(until=tonight(group.timezone))
    return next(iter(list_games(group.id, wanted, limit=1).items), None)


def peek(game_id: str) -> GameVersion | None:
    found = db.session.execute(_PEEK, {"game_id": game_id}).first()
    return GameVersion(*found) if found else None


def _read_instant(written: str) -> datetime:
    return datetime.fromisoformat(written).astimezone(UTC)
