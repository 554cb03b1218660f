"""A group's imports, and taking one back."""

from datetime import date
from typing import NamedTuple

from sqlalchemy import delete, select, update

from lama_scorer.scorebook.groups import get_group, touch_history
from lama_scorer.scorebook.paging import Page, page_of, read_cursor
from lama_scorer.scorebook.sheet import Json
from lama_scorer.storage.database import connection, db
from lama_scorer.storage.models import GameRow, Import, Night, Player, SeatRow

from ..errors import ImportNotFound

_IDS_AT_ONCE = 500


class Undone(NamedTuple):
    removed_games: int
    spared_games: int
    removed_players: int
    spared_players: int


def list_imports(group_id: str, limit: int, cursor: str | None = None) -> Page[Import]:
    query = select(Import).filter_by(group_id=group_id).order_by(Import.id.desc())
    if cursor:
        query = query.where(Import.id < read_cursor(cursor, str)[0])
    return page_of(db.session.scalars(query.limit(limit + 1)).all(), limit, lambda row: [row.id])


def undo_import(group_id: str, import_id: str) -> Undone:
    """Spares games that were corrected since, and players who sit in a game that stays."""
    record = db.session.get(Import, import_id)
    if record is None or record.group_id != group_id:
        raise ImportNotFound
    its_own = {"group_id": group_id, "import_id": import_id}
    versions = record.additions["versions"]
    games = db.session.execute(
        select(GameRow.id, GameRow.version, GameRow.deleted).filter_by(**its_own)
    ).all()
    removed = [game.id for game in games if game.deleted or game.version == versions.get(game.id)]
    for start in range(0, len(removed), _IDS_AT_ONCE):
        some = removed[start : start + _IDS_AT_ONCE]
        connection().execute(delete(GameRow).where(GameRow.id.in_(some)))
    _unlink_rematches(group_id, set(removed))

    has_a_seat = select(SeatRow.player_id).where(SeatRow.player_id == Player.id).exists()
    idle = connection().execute(delete(Player).filter_by(**its_own).where(~has_a_seat))
    spared = connection().execute(update(Player).filter_by(**its_own).values(import_id=None))
    connection().execute(update(GameRow).filter_by(**its_own).values(import_id=None))
    _take_back_notes_and_settings(group_id, record.additions)
    db.session.delete(record)
    touch_history(group_id)
    return Undone(len(removed), len(games) - len(removed), idle.rowcount, spared.rowcount)


def _unlink_rematches(group_id: str, removed: set[str]) -> None:
    links = select(GameRow.id, GameRow.rematch_id, GameRow.pulse).filter_by(group_id=group_id)
    dangling = [
        {"id": game.id, "rematch_id": None, "pulse": game.pulse + 1}
        for game in db.session.execute(links.where(GameRow.rematch_id.is_not(None)))
        if game.rematch_id in removed
    ]
    db.session.execute(update(GameRow), dangling)


def _take_back_notes_and_settings(group_id: str, additions: Json) -> None:
    """Only what still stands as it was imported."""
    for night in additions["nights"]:
        as_imported = night | {"group_id": group_id, "date": date.fromisoformat(night["date"])}
        connection().execute(delete(Night).filter_by(**as_imported))
    if db.session.scalar(select(GameRow.id).filter_by(group_id=group_id).limit(1)):
        return  # their nights depend on the time zone
    group = get_group(group_id)
    for name, (before, imported) in additions.get("settings", {}).items():
        if getattr(group, name) == imported:
            setattr(group, name, before)
