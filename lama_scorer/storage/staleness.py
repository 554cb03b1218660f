"""The one place that decides what a write makes stale. It watches the session.

Statistics are cached by their group's `history_stamp`, and polls compare a game's `update_count`.
"""

from sqlalchemy import ColumnElement, event, inspect, select, update
from sqlalchemy.orm import ORMExecuteState, Session

from lama_scorer.scoring import Status

from .columns import new_id
from .database import WRITING_FOR, Base, db
from .models import ChangeRow, FormerId, GameRow, Group, GroupKey, Player, Receipt, SeatRow

# Seats and changes are only ever written together with their game.
_NOT_IN_STATISTICS = (ChangeRow, GroupKey, Receipt, SeatRow)


@event.listens_for(db.session, "before_flush")
def _before_flush(session: Session, *_context: object) -> None:
    changed = [*session.new, *filter(session.is_modified, session.dirty), *session.deleted]
    if any(map(_shows_in_statistics, changed)):
        _renew_stamp(session)
    for row in changed:
        if isinstance(row, FormerId):
            _raise_update_counts_of(session, row.player_id)
        elif isinstance(row, Player) and _has_changed(row, "name", "colour"):
            _raise_update_counts_of(session, row.id)
        elif isinstance(row, GameRow) and _has_changed(row, "deleted", "rematch_id"):
            # A rematch shows which game it follows.
            rematches = inspect(row).attrs.rematch_id.history.sum()
            _raise_update_count(session, GameRow.id.in_([id_ for id_ in rematches if id_]))


@event.listens_for(db.session, "do_orm_execute")
def _before_statement(state: ORMExecuteState) -> None:
    model = state.bind_mapper and state.bind_mapper.class_
    if state.is_insert and model is GameRow and isinstance(state.parameters, list):
        changes_statistics = any(game["status"] == Status.FINISHED for game in state.parameters)
        inserted = {game["id"] for game in state.parameters}
        if rematches := {game["rematch_id"] for game in state.parameters} - inserted - {None}:
            _raise_update_count(state.session, GameRow.id.in_(rematches))
    else:
        changes_statistics = (
            state.is_insert or state.is_update or state.is_delete
        ) and model not in _NOT_IN_STATISTICS
    if changes_statistics:
        _renew_stamp(state.session)


def _has_changed(row: Base, *names: str) -> bool:
    state = inspect(row)
    return state.persistent and any(state.attrs[name].history.has_changes() for name in names)


def _shows_in_statistics(row: object) -> bool:
    if isinstance(row, GameRow):
        return Status.FINISHED in (row.status, *inspect(row).attrs.status.history.deleted)
    return not isinstance(row, _NOT_IN_STATISTICS)


def _renew_stamp(session: Session) -> None:
    group_id = session.info.get(WRITING_FOR)
    if group_id and (group := session.get(Group, group_id)):
        group.history_stamp = new_id()


def _raise_update_counts_of(session: Session, player_id: str) -> None:
    """Makes phones fetch this player's games again, as they show names and colours."""
    _raise_update_count(
        session, GameRow.id.in_(select(SeatRow.game_id).filter_by(player_id=player_id))
    )


def _raise_update_count(session: Session, which: ColumnElement[bool]) -> None:
    statement = update(GameRow).where(which).values(update_count=GameRow.update_count + 1)
    session.execute(statement, execution_options={"synchronize_session": False})
