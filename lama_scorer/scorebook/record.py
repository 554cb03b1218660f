"""Reading a game's record of changes, with the ids of merged players replaced."""

from collections import defaultdict
from collections.abc import Collection, Mapping

from sqlalchemy import Select, select

from lama_scorer.storage.database import db
from lama_scorer.storage.models import ChangeRow, GameRow
from lama_scorer.storage.values import Change, ChangeKind

from .paging import Page, page_of, read_cursor
from .players import merged_ids


def list_changes(game: GameRow, limit: int, cursor: str | None = None) -> Page[Change]:
    """Returns a page of the game's changes, newest first."""
    query = _newest_first(game).limit(limit + 1)
    if cursor:
        query = query.where(ChangeRow.version < read_cursor(cursor, int)[0])
    return page_of(_changes(game, query), limit, lambda change: [change.version])


def changes_since(game: GameRow, version: int) -> list[Change]:
    """Returns the change that led to `version` and all after it, oldest first."""
    return _changes(game, _newest_first(game).where(ChangeRow.version >= version))[::-1]


def last_change_of_kind(game: GameRow, kind: ChangeKind) -> Change | None:
    return next(iter(_changes(game, _newest_first(game).filter_by(kind=kind).limit(1))), None)


def changes_by_game(group_id: str, game_ids: Collection[str]) -> dict[str, list[Change]]:
    """Returns the changes of each game, oldest first."""
    query = select(ChangeRow).where(ChangeRow.game_id.in_(game_ids)).order_by(ChangeRow.version)
    merged, changes = merged_ids(group_id), defaultdict(list)
    for row in db.session.scalars(query):
        changes[row.game_id].append(_change(row, merged))
    return changes


def reverted_versions(game: GameRow) -> set[int]:
    """Returns the versions that are reverted. A revert that was itself reverted does not count."""
    reverted: set[int] = set()
    for row in db.session.scalars(_newest_first(game).where(ChangeRow.reverts.is_not(None))):
        if row.reverts and row.version not in reverted:
            reverted.add(row.reverts)
    return reverted


def _newest_first(game: GameRow) -> Select[ChangeRow]:
    return select(ChangeRow).filter_by(game_id=game.id).order_by(ChangeRow.version.desc())


def _changes(game: GameRow, query: Select[ChangeRow]) -> list[Change]:
    merged = merged_ids(game.group_id)
    return [_change(row, merged) for row in db.session.scalars(query)]


def _change(row: ChangeRow, merged: Mapping[str, str]) -> Change:
    change = Change(
        row.version,
        row.at,
        ChangeKind(row.kind),
        row.before,
        row.after,
        row.round_number,
        row.reverts,
        row.made_by,
    )
    return change.with_players(merged) if merged else change
