"""A night's title, place and note go where its games go, and come back with them.

A move never rewrites a text. The first time that a game leaves or joins a night, the night's row
remembers its date (`written_for`) and its games (`game_ids`). From then on the row's `date`
follows from where those games are, whatever way they took to get there:

- It is `written_for` while any of them is on that night.
- Otherwise it is the night that most of them are on.

So if the only game of 1 May is moved to 2 May, that date has two rows, and shows both.
When the move is reverted, each night has its own again.
"""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from statistics import multimode
from typing import NamedTuple

from sqlalchemy import select

from lama_scorer.storage.database import db
from lama_scorer.storage.models import GameRow, Night


class _Position(NamedTuple):
    night: date
    deleted: bool


@contextmanager
def following_games(group_id: str) -> Iterator[None]:
    """Put this around any change that moves, deletes or restores games."""
    notes = db.session.scalars(select(Night).filter_by(group_id=group_id)).all()
    before = _positions(group_id) if notes else {}
    yield
    after = _positions(group_id) if notes else {}
    moves = [(old.night, after[game].night) for game, old in before.items()]
    affected = {night for move in moves if move[0] != move[1] for night in move}
    games_before, games_after = _games_by_night(before), _games_by_night(after)
    for note in notes:
        if note.game_ids is None and note.date in affected:
            note.written_for, note.game_ids = note.date, games_before[note.date]
        # An import that is undone takes its games away for good.
        if positions := [after[game] for game in note.game_ids or () if game in after]:
            nights = [one.night for one in positions if not one.deleted]
            note.date = _date_for(note, nights or [one.night for one in positions])
        if note.written_for and note.game_ids == games_after[note.written_for]:
            # The night has its original games again, so the note stops following them.
            note.written_for = note.game_ids = None


def _positions(group_id: str) -> dict[str, _Position]:
    games = select(GameRow.id, GameRow.night, GameRow.deleted).filter_by(group_id=group_id)
    return {game.id: _Position(game.night, game.deleted) for game in db.session.execute(games)}


def _games_by_night(positions: dict[str, _Position]) -> defaultdict[date, list[str]]:
    games = defaultdict(list)
    for game in sorted(positions):
        games[positions[game].night].append(game)
    return games


def _date_for(note: Night, nights: list[date]) -> date:
    if note.written_for and note.written_for in nights:
        return note.written_for
    return min(multimode(nights))
