"""Starting, ending and correcting whole games."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import insert, select, update

from lama_scorer.scoring import (
    Ending,
    Game,
    Rules,
    Seat,
    Status,
    check_starting_points,
    edition_by_id,
)
from lama_scorer.storage.columns import now
from lama_scorer.storage.database import db
from lama_scorer.storage.models import ChangeRow, GameRow, Group, SeatRow

from .clock import checked_instant
from .errors import EndedByPoints, GameNotOver, NothingPlayed
from .groups import get_group
from .players import player_named
from .receipts import forget_old_receipts
from .rounds import reopened_if_empty
from .sheet import write_house_rules
from .stored_game import Change, StoredGame, check_storable, new_game_rows, rules_of_the_game
from .text import clean_place


def start_game(
    group: Group,
    players: Sequence[str],
    *,
    edition: str = "classic",
    house_rules: Mapping[str, Any] | None = None,
    starting_points: Sequence[int] = (),
    started_at: datetime | None = None,
    location: str | None = None,
) -> StoredGame:
    """House rules that are not given are the group's habit."""
    starts = [*starting_points, *[0] * (len(players) - len(starting_points))]
    with rules_of_the_game():
        rules = Rules(edition_by_id(edition), **{**group.house_rules, **(house_rules or {})})
        for points in starts:
            check_starting_points(points, rules)
    ids = [player_named(group.id, name, "players").id for name in players]
    started_at = _utc(started_at, group) if started_at else now()
    game = Game(tuple(map(Seat, ids, starts)), rules)
    stored = _insert(group, game, started_at, clean_place(location))
    _remember_house_rules(group, stored)
    return stored


def rematch(stored: StoredGame) -> tuple[StoredGame, bool]:
    """The game's one rematch, and whether this call started it."""
    row = stored.row
    existing = db.session.get(GameRow, row.rematch_id) if row.rematch_id else None
    if existing and not existing.deleted:
        return StoredGame(existing), False
    if stored.outcome.status is Status.ACTIVE:
        raise GameNotOver
    game = Game(tuple(map(Seat, stored.outcome.seated)), stored.game.rules)
    started = _insert(get_group(row.group_id), game, now(), row.location)
    stored.save_unrecorded(rematch_id=started.row.id)
    return started, True


def correct_details(stored: StoredGame, details: Mapping[str, Any]) -> None:
    """Change any of `edition`, `house_rules`, `started_at` and `location`."""
    group, earlier = get_group(stored.row.group_id), stored.game.rules
    with rules_of_the_game():
        edition = edition_by_id(details.get("edition", earlier.edition.id))
        rules = replace(earlier, edition=edition, **details.get("house_rules", {}))
    columns: dict[str, Any] = {}
    if "started_at" in details:
        columns["started_at"] = _utc(details["started_at"], group)
    if "location" in details:
        columns["location"] = clean_place(details["location"])
    stored.save(Change.DETAILS_CORRECTED, replace(stored.game, rules=rules), **columns)
    if rules != earlier:
        _remember_house_rules(group, stored)


def stop_game(stored: StoredGame) -> None:
    stored.require_active()
    if not stored.outcome.rounds:
        raise NothingPlayed
    stored.save(Change.STOPPED, replace(stored.game, ending=Ending.STOPPED))


def abandon_game(stored: StoredGame) -> None:
    stored.save(Change.ABANDONED, replace(stored.game, ending=Ending.ABANDONED))


def reopen_game(stored: StoredGame) -> None:
    """Undo stopping or abandoning."""
    if stored.game.ending is None and stored.outcome.reached_finish:
        raise EndedByPoints
    is_abandoned = stored.game.ending is Ending.ABANDONED
    ending = _ending_before_abandoning(stored) if is_abandoned else None
    stored.save(Change.REOPENED, reopened_if_empty(replace(stored.game, ending=ending)))


def delete_game(stored: StoredGame) -> None:
    stored.save(Change.DELETED, deleted=True)
    parent = update(GameRow).filter_by(group_id=stored.row.group_id, rematch_id=stored.row.id)
    db.session.execute(parent.values(rematch_id=None, pulse=GameRow.pulse + 1))


def restore_game(stored: StoredGame) -> None:
    stored.save(Change.RESTORED, deleted=False)


def _insert(group: Group, game: Game, started_at: datetime, location: str | None) -> StoredGame:
    check_storable(group.id, game)
    values, seats = new_game_rows(group, game, started_at, location=location)
    row = GameRow(**values)
    db.session.add(row)
    db.session.flush()
    db.session.execute(insert(SeatRow), seats)
    forget_old_receipts(group.id)
    return StoredGame(row)


def _utc(moment: datetime, group: Group) -> datetime:
    return checked_instant(moment, group.timezone).astimezone(UTC)


def _remember_house_rules(group: Group, stored: StoredGame) -> None:
    """They become the habit, unless this is an older game, logged or corrected afterwards."""
    games = select(GameRow.id).filter_by(group_id=group.id, deleted=False)
    newer = games.where(GameRow.started_at > stored.row.started_at, GameRow.started_at <= now())
    if db.session.scalar(newer.limit(1)) is None:
        group.house_rules = write_house_rules(stored.game.rules)


def _ending_before_abandoning(stored: StoredGame) -> Ending | None:
    changes = select(ChangeRow.before).filter_by(game_id=stored.row.id, kind=Change.ABANDONED)
    before = db.session.scalar(changes.order_by(ChangeRow.version.desc()).limit(1))
    return Ending(before["ending"]) if before and before["ending"] else None
