"""Starting, ending and correcting whole games."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from typing import NamedTuple

from sqlalchemy import select, update

from lama_scorer.scoring import (
    CLASSIC,
    Edition,
    Ending,
    Game,
    Result,
    Rules,
    Seat,
    Status,
)
from lama_scorer.storage.columns import now
from lama_scorer.storage.database import db
from lama_scorer.storage.models import GameRow, Group
from lama_scorer.storage.values import ChangeKind, Details, Start
from lama_scorer.unset import UNSET, Unset

from .clock import checked_start, tonight
from .errors import EndedByPoints, GameNotOver, NothingPlayed, PlayingElsewhere
from .groups import get_group, usual_rules
from .identity import new_event_id
from .new_games import NewGame, add_game
from .players import player_named
from .record import last_change_of_kind
from .rounds import reopened_if_empty
from .stored_game import StoredGame, check_storable
from .text import clean_place
from .twins import games_of_night


@dataclass(frozen=True, kw_only=True)
class Occasion:
    """What is said about a game besides its players. All of it may be left out."""

    edition: Edition | None = None
    house_rules: Mapping[str, int] = field(default_factory=dict)
    started_at: Start | None = None
    location: str | Unset | None = UNSET

    def rules_over(self, earlier: Rules) -> Rules:
        rules = replace(earlier, edition=self.edition or earlier.edition)
        return rules.with_house_rules(self.house_rules)

    def details_over(self, earlier: Details, timezone: str) -> Details:
        start = checked_start(self.started_at, timezone) if self.started_at else earlier.start
        location = earlier.location if self.location is UNSET else clean_place(self.location)
        return replace(earlier, start=start, location=location)

    def new_game(self, group: Group, game: Game) -> NewGame:
        """House rules that are not given are those that the group last played by."""
        rules = self.rules_over(usual_rules(group, CLASSIC))
        details = self.details_over(Details(now()), group.timezone)
        return NewGame(replace(game, rules=rules), details)


class FinalTotal(NamedTuple):
    name: str
    total: int


@dataclass(frozen=True)
class FinishedGame(Occasion):
    players: Sequence[FinalTotal]


def add_finished_game(group: Group, finished: FinishedGame) -> StoredGame:
    ids = [player_named(group.id, entry.name, "players").id for entry in finished.players]
    new = finished.new_game(group, Game(tuple(map(Seat, ids))))
    # The game is checked before it gets its result, because a result is allowed more players than
    # the edition is made for.
    check_storable(group.id, new.game)
    totals = {player: entry.total for player, entry in zip(ids, finished.players, strict=True)}
    return add_game(group, replace(new, game=replace(new.game, result=Result(totals))))


def rematch(stored: StoredGame) -> tuple[StoredGame, bool]:
    """Returns the game's one rematch, and whether this call started it."""
    row = stored.row
    existing = db.session.get(GameRow, row.rematch_id) if row.rematch_id else None
    if existing and not existing.deleted:
        return StoredGame(existing), False
    if stored.status is Status.ACTIVE:
        raise GameNotOver
    group = get_group(row.group_id)
    refuse_if_playing_elsewhere(group, stored.outcome.seated, row)
    game = Game(tuple(map(Seat, stored.outcome.seated)), stored.game.rules)
    new = NewGame(game, Details(now(), row.location), table_number=free_table(row))
    row.rematch_id = new.id
    return add_game(group, new), True


def refuse_if_playing_elsewhere(group: Group, players: Sequence[str], earlier: GameRow) -> None:
    """After a new draw on a club night, the players of `earlier` may sit at other tables."""
    for game in games_of_night(group.id, tonight(group.timezone)):
        is_at_a_table = game.row.table_number or earlier.table_number
        if game.status is Status.ACTIVE and is_at_a_table and game.id != earlier.id:
            for player in game.outcome.seated:
                if player in players:
                    raise PlayingElsewhere(game.id, name=game.names[player])


def free_table(row: GameRow) -> int | None:
    """Picks the table for this game's rematch: the same one, unless others have taken it since."""
    if row.table_number is None:
        return None
    running = select(GameRow.table_number, GameRow.started_at).filter_by(
        group_id=row.group_id, night=row.night, status=Status.ACTIVE, deleted=False
    )
    begun = dict(db.session.execute(running.order_by(GameRow.started_at)).all())
    if begun.get(row.table_number, row.started_at) <= row.started_at:
        return row.table_number
    return next(number for number in count(1) if number not in begun)


def correct_details(stored: StoredGame, occasion: Occasion) -> StoredGame:
    group = get_group(stored.row.group_id)
    game = replace(stored.game, rules=occasion.rules_over(stored.game.rules))
    details = occasion.details_over(stored.details, group.timezone)
    corrected = stored.save(ChangeKind.DETAILS_CORRECTED, game, details)
    if game.rules != stored.game.rules:
        remember_house_rules(group, corrected)
    return corrected


def end_game(stored: StoredGame, ending: Ending, ending_id: int | None = None) -> StoredGame:
    """An ending with an id is stored once, however often and however late it is sent."""
    if ending_id and stored.has_seen(ending_id):
        return stored.note_delivery()
    if stored.game.ending is ending and (ending_id or ending is Ending.ABANDONED):
        alias = {ending_id: stored.game.ending_id} if ending_id else {}
        aliases = replace(stored.row.aliases, events={**stored.row.aliases.events, **alias})
        return stored.save(ChangeKind(ending), aliases=aliases)
    if ending is Ending.STOPPED:
        stored.require_active()
        if not stored.outcome.rounds:
            raise NothingPlayed
    game = replace(stored.game, ending=ending, ending_id=ending_id or new_event_id())
    return stored.save(ChangeKind(ending), game)


def reopen_game(stored: StoredGame, ending_id: int | None = None) -> StoredGame:
    """Undoes stopping or abandoning. An id names one ending, which may be yet to arrive."""
    game, aliases = stored.game, stored.row.aliases
    if ending_id:
        is_current = game.ending and game.ending_id in (ending_id, aliases.events.get(ending_id))
        aliases = aliases.with_removed(ending_id)
        stored.note_delivery()
        if not is_current:
            return stored.save(ChangeKind.REOPENED, aliases=aliases)
    if game.ending is None and stored.outcome.reached_finish:
        raise EndedByPoints
    game = replace(game, ending=None, ending_id=0)
    if stored.game.ending is Ending.ABANDONED and (
        abandoning := last_change_of_kind(stored.row, ChangeKind.ABANDONED)
    ):
        before = abandoning.before
        game = replace(game, ending=before.ending or None, ending_id=before.ending_id or 0)
    return stored.save(ChangeKind.REOPENED, reopened_if_empty(game), aliases=aliases)


def delete_game(stored: StoredGame) -> StoredGame:
    db.session.execute(update(GameRow).filter_by(rematch_id=stored.id).values(rematch_id=None))
    return stored.save(ChangeKind.DELETED, details=replace(stored.details, deleted=True))


def restore_game(stored: StoredGame) -> StoredGame:
    return stored.save(ChangeKind.RESTORED, details=replace(stored.details, deleted=False))


def remember_house_rules(group: Group, stored: StoredGame) -> None:
    """New games start with these rules, unless this game is in the future or not the latest."""
    games = select(GameRow.id).filter_by(group_id=group.id, deleted=False)
    newer = games.where(GameRow.started_at > stored.started_at, GameRow.started_at <= now())
    if stored.night <= tonight(group.timezone) and db.session.scalar(newer.limit(1)) is None:
        group.house_rules = stored.game.rules.house_rules
