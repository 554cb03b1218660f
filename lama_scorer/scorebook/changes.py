"""A game's record of changes, and reverting one of them."""

from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import select

from lama_scorer.errors import Invalid, NotFound
from lama_scorer.scoring import Game
from lama_scorer.storage.database import db
from lama_scorer.storage.models import ChangeRow

from .difference import taken_back
from .errors import CannotRevert, ChangedSince, PlayerNotFound
from .paging import Page, page_of, read_cursor
from .players import player_names
from .rounds import reopened_if_empty
from .seating import with_player_replaced
from .sheet import Json, read_sheet, with_player_ids
from .stored_game import Change, StoredGame


def list_changes(game_id: str, limit: int, cursor: str | None = None) -> Page[ChangeRow]:
    query = select(ChangeRow).filter_by(game_id=game_id).order_by(ChangeRow.version.desc())
    if cursor:
        (version,) = read_cursor(cursor, int)
        query = query.where(ChangeRow.version < version)
    changes = db.session.scalars(query.limit(limit + 1)).all()
    return page_of(changes, limit, lambda change: [change.version])


def is_revertible(change: ChangeRow) -> bool:
    """Deleting and restoring are for the host, who has calls of their own."""
    return "deleted" not in change.after


def revert_change(stored: StoredGame, version: int) -> None:
    """Take one change back and keep the later ones. The revert is a recorded change itself."""
    since = select(ChangeRow).filter_by(game_id=stored.row.id).where(ChangeRow.version >= version)
    changes = db.session.scalars(since.order_by(ChangeRow.version)).all()
    if not changes or changes[0].version != version or not is_revertible(changes[0]):
        raise NotFound
    change, later = changes[0], changes[1:]
    try:
        game, parts = _without_change(stored, change, later)
        if len(player_names(stored.row.group_id, game.players)) != len(game.players):
            raise CannotRevert(reason=PlayerNotFound())
        stored.save(
            Change.REVERTED,
            reopened_if_empty(game),
            round_number=change.round_number,
            reverts=version,
            started_at=datetime.fromisoformat(parts["started_at"]),
            location=parts["location"],
        )
    except Invalid as refusal:
        raise CannotRevert(reason=refusal) from refusal


def replaced_player(change: ChangeRow) -> tuple[str, str] | None:
    """The old and the new id, if the change gave a seat to another player."""
    old, new = _players_named(change.before), _players_named(change.after)
    if len(old - new) == len(new - old) == 1:
        return (old - new).pop(), (new - old).pop()
    return None


def _without_change(
    stored: StoredGame, change: ChangeRow, later: Sequence[ChangeRow]
) -> tuple[Game, Json]:
    current = stored.parts()
    # Changes of players reach into rounds entered after them, which no difference can.
    if replacement := replaced_player(change):
        old_id, new_id = replacement
        if new_id not in stored.game.players:
            raise ChangedSince
        return with_player_replaced(stored, new_id, old_id), current
    old, new = change.before, change.after
    for old_id, new_id in filter(None, map(replaced_player, later)):
        old, new = with_player_ids([old, new], {old_id: new_id})
    parts = taken_back(current, old, new)
    if change.kind == Change.PLAYER_JOINED:
        return stored.game.without_player(new["events"][0]["player_id"]), current
    return read_sheet(parts), parts


def _players_named(side: Json) -> set[str]:
    seats_and_events = [*side.get("seats", ()), *side.get("events", ())]
    return {item["player_id"] for item in seats_and_events if "player_id" in item}
