"""A group's imports, and taking one back."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import delete, select, update

from lama_scorer.errors import Refusal
from lama_scorer.scorebook.changes import revert_change
from lama_scorer.scorebook.games import restore_game
from lama_scorer.scorebook.paging import Page, page_by_id
from lama_scorer.scorebook.players import has_games
from lama_scorer.scorebook.stored_game import StoredGame
from lama_scorer.storage.backups import back_up_before
from lama_scorer.storage.database import db
from lama_scorer.storage.formats import read_aliases
from lama_scorer.storage.models import ChangeRow, GameRow, Import, Player
from lama_scorer.storage.models.imports import UpdatedGame
from lama_scorer.storage.values import ChangeKind

from ..errors import ImportNotFound
from .group_data import take_back
from .matching import IDS_AT_ONCE


@dataclass(frozen=True)
class Undone:
    removed_games: int
    spared_games: int
    removed_players: int
    spared_players: int


def list_imports(group_id: str, limit: int, cursor: str | None = None) -> Page[Import]:
    return page_by_id(select(Import).filter_by(group_id=group_id), Import.id, limit, cursor)


def undo_import(group_id: str, import_id: str) -> Undone:
    """Spares games that were corrected or delivered by a phone since, and the players in them."""
    session, its_own = db.session, {"group_id": group_id, "import_id": import_id}
    record = session.get(Import, import_id)
    if record is None or record.group_id != group_id:
        raise ImportNotFound
    back_up_before("undo")
    updated = record.additions.get("updated", {})
    taken_back = sum(_take_update_back(id_, before) for id_, before in updated.items())
    games = session.execute(select(GameRow.id, GameRow.deleted).filter_by(**its_own)).all()
    spared = _corrected_since(record)
    removed = [g.id for g in games if g.id not in updated and (g.deleted or g.id not in spared)]
    for start in range(0, len(removed), IDS_AT_ONCE):
        some = removed[start : start + IDS_AT_ONCE]
        session.execute(delete(GameRow).where(GameRow.id.in_(some)))
        session.execute(update(GameRow).where(GameRow.rematch_id.in_(some)).values(rematch_id=None))
    session.execute(update(GameRow).filter_by(**its_own).values(import_id=None))
    _restore_replaced(record, set(removed))

    players = session.scalars(select(Player).filter_by(**its_own)).all()
    idle = [player for player in players if not has_games(player)]
    for player in players:
        player.import_id = None
    for player in idle:
        session.delete(player)
    take_back(group_id, record.additions)
    session.delete(record)
    gone = len(removed) + taken_back
    return Undone(gone, max(record.game_count - gone, 0), len(idle), len(players) - len(idle))


def _take_update_back(game_id: str, before: UpdatedGame) -> bool:
    """Makes it as if the import had never touched the game, and says whether its scores changed.

    The change leaves the record too. A round that stood there as removed could never come again.
    """
    row = db.session.get(GameRow, game_id)
    later = (
        select(ChangeRow).filter_by(game_id=game_id).where(ChangeRow.version > before["version"])
    )
    changes = db.session.scalars(later).all()
    is_untouched = [change.kind for change in changes] in ([], [ChangeKind.MERGED])
    if row is None or row.import_id is None or not is_untouched:
        return False
    with suppress(Refusal):  # A player may have been merged or deleted since.
        for change in changes:
            revert_change(StoredGame(row), change.version)
        for change in db.session.scalars(later).all():
            db.session.delete(change)
        row.source_key, row.aliases = before["source_key"], read_aliases(before["aliases"])
        row.played_at = datetime.fromisoformat(before["played_at"])
        return bool(changes)
    return False


def _corrected_since(record: Import) -> set[str]:
    """Deleting a game and restoring it corrects nothing."""
    versions = record.additions["versions"]
    changes = (
        select(ChangeRow.game_id, ChangeRow.version)
        .join(GameRow, GameRow.id == ChangeRow.game_id)
        .where(
            GameRow.group_id == record.group_id,
            GameRow.import_id == record.id,
            ChangeRow.kind.not_in([ChangeKind.DELETED, ChangeKind.RESTORED]),
        )
    )
    return {id_ for id_, version in db.session.execute(changes) if version > versions.get(id_, 0)}


def _restore_replaced(record: Import, removed: set[str]) -> None:
    """For imports of the first releases. A game that was replaced again is the later import's."""
    replaced = record.additions.get("replaced", {})
    waiting = {new_id: old_id for new_id, old_id in replaced.items() if new_id in removed}
    later = select(Import).filter_by(group_id=record.group_id).where(Import.id > record.id)
    for other in db.session.scalars(later).all() if waiting else ():
        theirs = other.additions.get("replaced", {})
        handed_on = {new_id: waiting.pop(old_id, old_id) for new_id, old_id in theirs.items()}
        other.additions = other.additions | {"replaced": handed_on}
    for old_id in waiting.values():
        if row := db.session.get(GameRow, old_id):
            restore_game(StoredGame(row))
