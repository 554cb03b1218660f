"""Putting whole games into the database, one or thousands at a time."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from sqlalchemy import insert

from lama_scorer.scoring import Game, replay
from lama_scorer.storage.columns import new_id
from lama_scorer.storage.database import db
from lama_scorer.storage.models import ChangeRow, GameRow, Group, SeatRow
from lama_scorer.storage.values import Aliases, Change, Details

from .clock import instant_of, night_of
from .derived import game_columns, seat_columns
from .identity import with_event_ids
from .receipts import forget_old_receipts
from .stored_game import StoredGame, check_storable, load_game


@dataclass(frozen=True)
class NewGame:
    """A game to be stored. `game` must pass `check_game`, and seat only the group's own players."""

    game: Game
    details: Details
    id: str = field(default_factory=new_id)
    table_number: int | None = None
    # This is when its last round was entered, and by default its start.
    played_at: datetime | None = None
    rematch_id: str | None = None
    import_id: str | None = None
    source_key: str | None = None
    # A game from an export brings its record along.
    version: int = 1
    changes: Sequence[Change] = ()
    aliases: Aliases = field(default_factory=Aliases)


class GameRows:
    """A new game's column values. Working them out needs no lock."""

    def __init__(self, group_id: str, timezone: str, new: NewGame) -> None:
        game, start = with_event_ids(new.game, new.id), new.details.start
        outcome, started_at = replay(game), instant_of(start, timezone)
        self.version = max([new.version, *(change.version for change in new.changes)])
        self.game: dict[str, Any] = {
            "id": new.id,
            "group_id": group_id,
            "game": game,
            "aliases": new.aliases,
            "started_at": started_at,
            "date_only": not isinstance(start, datetime),
            "night": night_of(start, timezone),
            "location": new.details.location,
            "table_number": new.table_number,
            "deleted": new.details.deleted,
            "version": self.version,
            "played_at": new.played_at or started_at,
            "rematch_id": new.rematch_id,
            "import_id": new.import_id,
            "source_key": new.source_key,
            **game_columns(game, outcome),
        }
        self.seats = [{**seat, "game_id": new.id} for seat in seat_columns(outcome)]
        self.changes = [{**vars(change), "game_id": new.id} for change in new.changes]

    def preview(self, names: Mapping[str, str]) -> StoredGame:
        """Returns the game as it will read once it is stored."""
        return StoredGame(GameRow(**self.game), names)


def insert_games(games: Sequence[GameRows]) -> None:
    for model, values in (
        (GameRow, [rows.game for rows in games]),
        (SeatRow, [seat for rows in games for seat in rows.seats]),
        (ChangeRow, [change for rows in games for change in rows.changes]),
    ):
        if values:
            # With `render_nulls`, rows that differ in which columns are empty share one statement.
            db.session.execute(insert(model).execution_options(render_nulls=True), values)


def add_game(group: Group, new: NewGame) -> StoredGame:
    check_storable(group.id, new.game)
    insert_games([GameRows(group.id, group.timezone, new)])
    forget_old_receipts(group.id)
    return load_game(group.id, new.id)
