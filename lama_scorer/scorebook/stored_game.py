"""A game read from its row, and the one way in which a changed game is written back."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from enum import StrEnum
from typing import Any

from sqlalchemy import delete, insert

from lama_scorer.scoring import Game, Outcome, ScoringError, Status, check_game, replay
from lama_scorer.storage.columns import new_id
from lama_scorer.storage.database import connection, db
from lama_scorer.storage.models import ChangeRow, GameRow, Group, SeatRow

from .clock import night_of
from .derived import game_columns, seat_rows
from .difference import difference
from .errors import (
    AgainstTheRules,
    GameDeleted,
    GameNotFound,
    GameOver,
    GameTooLong,
    RoundAgainstTheRules,
)
from .groups import get_group, touch_history
from .limits import MAX_ROUNDS, MAX_SEAT_CHANGES
from .players import player_names
from .sheet import Json, read_sheet, write_sheet

_INSERT_CHANGE = insert(ChangeRow)


class Change(StrEnum):
    ROUND_ADDED = "round_added"
    ROUND_CORRECTED = "round_corrected"
    ROUND_REMOVED = "round_removed"
    PLAYER_JOINED = "player_joined"
    PLAYER_RETURNED = "player_returned"
    PLAYER_LEFT = "player_left"
    PLAYER_REPLACED = "player_replaced"
    PLAYER_REMOVED = "player_removed"
    START_CORRECTED = "start_corrected"
    DETAILS_CORRECTED = "details_corrected"
    STOPPED = "stopped"
    ABANDONED = "abandoned"
    REOPENED = "reopened"
    DELETED = "deleted"
    RESTORED = "restored"
    REVERTED = "reverted"


class StoredGame:
    def __init__(self, row: GameRow) -> None:
        self.row = row
        self.game: Game = read_sheet(row.sheet)
        self.outcome: Outcome = replay(self.game)

    @property
    def next_event_id(self) -> int:
        """Never reused, so sorting by id puts a removed event back where it was."""
        return self.row.version + 1

    def parts(self) -> Json:
        """Everything that a recorded change can touch."""
        row = self.row
        started_at = row.started_at.isoformat()
        return row.sheet | {
            "started_at": started_at,
            "location": row.location,
            "deleted": row.deleted,
        }

    def require_active(self) -> None:
        if self.outcome.status is not Status.ACTIVE:
            raise GameOver

    def save(
        self,
        kind: Change,
        game: Game | None = None,
        *,
        round_number: int | None = None,
        reverts: int | None = None,
        **columns: Any,
    ) -> None:
        """Check, store and record a new `game` or new `columns`. No difference, no record."""
        row, before = self.row, self.parts()
        if game is not None:
            check_storable(row.group_id, game)
            row.sheet = write_sheet(game)
        for name, value in columns.items():
            setattr(row, name, value)
        old, new = difference(before, self.parts())
        if not new:
            return
        if "started_at" in new:
            row.night = night_of(row.started_at, get_group(row.group_id).timezone)
        row.version += 1
        self._derive(game or self.game)
        change = {"kind": kind, "round_number": round_number, "reverts": reverts}
        connection().execute(
            _INSERT_CHANGE,
            change | {"game_id": row.id, "version": row.version, "before": old, "after": new},
        )

    def _derive(self, game: Game) -> None:
        row, earlier = self.row, self.outcome
        has_new_players = game.players != self.game.players
        self.game, self.outcome = game, replay(game)
        for name, value in game_columns(game, self.outcome).items():
            setattr(row, name, value)
        if len(earlier.rounds) != len(self.outcome.rounds) or earlier.status != self.outcome.status:
            row.draft = None
        is_history = Status.FINISHED in (earlier.status, self.outcome.status)
        if is_history or has_new_players:
            connection().execute(delete(SeatRow).filter_by(game_id=row.id))
            connection().execute(insert(SeatRow), seat_rows(row.id, self.outcome))
        if is_history:
            touch_history(row.group_id)


def load_game(group_id: str, game_id: str, *, even_deleted: bool = False) -> StoredGame:
    row = db.session.get(GameRow, game_id)
    if row is None or row.group_id != group_id:
        raise GameNotFound
    if row.deleted and not even_deleted:
        raise GameDeleted
    return StoredGame(row)


def new_game_rows(
    group: Group, game: Game, started_at: datetime, **columns: Any
) -> tuple[dict[str, Any], list[dict[str, Any]]]:
    """The values of a checked game's row and of its seats, ready for one insert or a bulk one.

    The ids of the game's events must rise, starting above 1.
    """
    outcome = replay(game)
    values = {
        "id": new_id(),
        "group_id": group.id,
        "sheet": write_sheet(game),
        "started_at": started_at,
        "played_at": started_at,
        "night": night_of(started_at, group.timezone),
        "version": max((event.id for event in game.events), default=1),
        **game_columns(game, outcome),
        **columns,
    }
    return values, seat_rows(values["id"], outcome)


def check_storable(group_id: str, game: Game) -> None:
    round_count = len(game.rounds)
    if round_count > MAX_ROUNDS or len(game.events) - round_count > MAX_SEAT_CHANGES:
        raise GameTooLong(rounds=MAX_ROUNDS, seat_changes=MAX_SEAT_CHANGES)
    with rules_of_the_game(group_id):
        check_game(game)


@contextmanager
def rules_of_the_game(group_id: str | None = None) -> Iterator[None]:
    """Turn a scoring error into a refusal that calls the group's players by name."""
    try:
        yield
    except ScoringError as error:
        player_id = error.details.get("player")
        name = player_names(group_id).get(str(player_id)) if player_id and group_id else None
        refusal = AgainstTheRules(error, name)
        if error.round_number:
            raise RoundAgainstTheRules(number=error.round_number, reason=refusal) from error
        raise refusal from error
