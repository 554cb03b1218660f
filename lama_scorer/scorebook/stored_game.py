"""A game read from its row, and the one way in which a changed game is written back."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from typing import NamedTuple

# Python 3.11's cached_property has one lock for all instances, which would queue up requests.
from werkzeug.utils import cached_property

from lama_scorer.i18n import _
from lama_scorer.scoring import (
    Game,
    Join,
    Outcome,
    Presence,
    Round,
    ScoringError,
    Status,
    check_game,
    replay,
)
from lama_scorer.storage.database import db
from lama_scorer.storage.models import ChangeRow, GameRow, SeatRow
from lama_scorer.storage.values import Aliases, ChangeKind, Details, Draft

from .clock import duration, instant_of, night_of
from .derived import game_columns, seat_columns
from .difference import State, difference, replaced_player
from .errors import (
    AgainstTheRules,
    GameDeleted,
    GameNotFound,
    GameOver,
    GameTooLong,
    RoundAgainstTheRules,
)
from .groups import get_group
from .identity import find_game
from .limits import MAX_ROUNDS, MAX_SEAT_CHANGES
from .merging import Copy
from .night_notes import following_games
from .players import merged_ids, player_names
from .record import changes_since


@dataclass(frozen=True)
class GamePlayer:
    id: str
    name: str
    colour: str | None
    total: int | None
    total_before: int | None
    rank: int | None
    presence: Presence
    starting_points: int


class LastChange(NamedTuple):
    version: int
    kind: ChangeKind
    round_number: int | None
    made_by: str | None


class SeatChange(NamedTuple):
    type: str
    player_id: str
    after_round: int
    id: int


class StoredGame:
    def __init__(self, row: GameRow, names: Mapping[str, str] | None = None) -> None:
        """Give `names` only for a row that is not in the database, and so has no seats to read."""
        self.row = row
        self.names = names or {seat.player_id: seat.player.name for seat in row.seats}
        self.game, self.draft = row.game, row.draft
        if not self.names.keys() >= set(self.game.players):
            self.game = self.game.with_players(self.merged_ids)
            self.draft = self.draft and self.draft.with_players(self.merged_ids)
        self.outcome: Outcome = replay(self.game)

    @cached_property
    def merged_ids(self) -> dict[str, str]:
        """Maps the former ids of its players to their own. A merge of players rewrites no game."""
        players = (seat.player for seat in self.row.seats)
        return {former.id: player.id for player in players for former in player.former_ids}

    @property
    def id(self) -> str:
        return self.row.id

    @property
    def night(self) -> date:
        return self.row.night

    @property
    def started_at(self) -> datetime:
        return self.row.started_at

    @property
    def location(self) -> str | None:
        return self.row.location

    @property
    def status(self) -> Status:
        return self.outcome.status

    @property
    def details(self) -> Details:
        row = self.row
        return Details(row.night if row.date_only else row.started_at, row.location, row.deleted)

    @property
    def state(self) -> State:
        return State(self.game, self.details)

    @property
    def copy(self) -> Copy:
        return Copy(self.id, self.game, self.details, aliases=self.aliases)

    @property
    def minutes(self) -> int | None:
        """Returns how long a finished game took, if that is known."""
        took = None if self.row.date_only else duration(self.started_at, self.row.played_at)
        if not took or self.status is not Status.FINISHED:
            return None
        return round(took / timedelta(minutes=1)) or None

    @cached_property
    def players(self) -> list[GamePlayer]:
        """Returns the players in seat order."""
        latest = [scored for scored in self.outcome.rounds if scored.counted][-1:]
        before = {score.hand.player: score.before for scored in latest for score in scored.hands}
        colours = {seat.player_id: seat.player.colour for seat in self.row.seats}
        return [
            GamePlayer(
                id=standing.player,
                name=self.names[standing.player],
                colour=colours.get(standing.player),
                total=standing.total,
                total_before=before.get(standing.player, standing.total),
                rank=standing.rank,
                presence=standing.presence,
                starting_points=standing.starting_points,
            )
            for standing in self.outcome.standings
        ]

    @property
    def winners(self) -> list[GamePlayer]:
        return [player for player in self.players if player.id in self.outcome.winners]

    @property
    def last_change(self) -> LastChange | None:
        if not (change := self.row.last_change):
            return None
        by = change.made_by and self.current_id(change.made_by)
        return LastChange(change.version, ChangeKind(change.kind), change.round_number, by)

    @property
    def seat_changes(self) -> list[SeatChange]:
        changes, rounds_played = [], 0
        for event in self.game.events:
            if isinstance(event, Round):
                rounds_played += 1
            else:
                kind = "join" if isinstance(event, Join) else "leave"
                changes.append(SeatChange(kind, event.player, rounds_played, event.id))
        return changes

    @property
    def aliases(self) -> Aliases:
        stored = self.row.aliases
        players = {alias: self.current_id(alias) for alias in stored.players}
        return replace(stored, players={a: p for a, p in players.items() if p in self.names})

    def current_id(self, player_id: str) -> str:
        """Returns the id of whoever now has the seat that a sender knows by `player_id`.

        It may be an id that the sender made up, that of a player who has been merged away, or
        that of one whose seat has been given to somebody else.
        """
        if player_id not in self.names:
            player_id = self.row.aliases.players.get(player_id, player_id)
        if player_id in self.names:
            return player_id
        player_id = merged_ids(self.row.group_id).get(player_id, player_id)
        if player_id in self.names:
            return player_id
        for old_id, new_id in filter(None, map(replaced_player, changes_since(self.row, 1))):
            player_id = new_id if player_id == old_id else player_id
        return player_id

    def current_event_id(self, event_id: int) -> int | None:
        """Returns the id under which the game has this event, or None if it does not have it."""
        ids = {event.id for event in self.game.events}
        found = event_id if event_id in ids else self.row.aliases.events.get(event_id)
        return found if found in ids else None

    def has_seen(self, event_id: int) -> bool:
        """Tells whether an event or ending with this id is in the game, or has been."""
        is_present = event_id == self.game.ending_id or self.current_event_id(event_id)
        return bool(is_present) or event_id in self.row.aliases.events

    def note_delivery(self) -> "StoredGame":
        """Detaches the game from the import that brought it, now that a phone has sent it too.

        The phone will not send it again, so undoing that import must not remove it.
        """
        self.row.import_id = None
        db.session.flush()
        return self

    def require_active(self) -> None:
        if self.status is not Status.ACTIVE:
            raise GameOver

    def save(
        self,
        kind: ChangeKind,
        game: Game | None = None,
        details: Details | None = None,
        *,
        aliases: Aliases | None = None,
        round_number: int | None = None,
        reverts: int | None = None,
        made_by: str | None = None,
    ) -> "StoredGame":
        """Checks and stores a new `game` or new `details`, and records what differs."""
        row, new = self.row, State(game or self.game, details or self.details)
        present = _ids_in(new.game)
        aliases = (aliases or row.aliases).with_removed(*_ids_in(self.game) - present)
        aliases = aliases.without(*present)  # A revert can bring a removed event back.
        if new == self.state:
            row.aliases = aliases
            db.session.flush()
            return self
        check_storable(row.group_id, new.game)
        before, after = difference(self.state, new)
        change = ChangeRow(
            game_id=row.id,
            version=row.version + 1,
            kind=kind.value,
            round_number=round_number,
            reverts=reverts,
            made_by=made_by,
            before=before,
            after=after,
        )
        if new.details != self.details:
            with following_games(row.group_id):
                self._set_details(new.details)
        self._set_game(new.game)
        row.aliases, row.version, row.last_change = aliases, change.version, change
        db.session.add(change)
        db.session.flush()
        return StoredGame(row)

    def save_draft(self, draft: Draft | None) -> "StoredGame":
        """Polling phones get the draft, but it is not recorded and raises no version."""
        self.row.draft = draft
        db.session.flush()
        return StoredGame(self.row)

    def _set_details(self, details: Details) -> None:
        row = self.row
        if details.start != self.details.start:
            timezone = get_group(row.group_id).timezone
            row.started_at = instant_of(details.start, timezone)
            row.night = night_of(details.start, timezone)
            row.date_only = not isinstance(details.start, datetime)
        row.location, row.deleted = details.location, details.deleted

    def _set_game(self, game: Game) -> None:
        row, outcome = self.row, replay(game)
        row.game = game
        row.draft = self.draft and _carried_draft(self.draft, self.outcome, outcome)
        for name, value in game_columns(game, outcome).items():
            setattr(row, name, value)
        if (seats := seat_columns(outcome)) != seat_columns(self.outcome):
            row.seats = [SeatRow(**seat) for seat in seats]


def _ids_in(game: Game) -> set[int]:
    return {game.ending_id, *(event.id for event in game.events)}


def _carried_draft(draft: Draft, earlier: Outcome, later: Outcome) -> Draft | None:
    """A draft lasts while it follows the same round, and its hands stay with their seats."""
    before, after = ([scored.id for scored in side.rounds[-1:]] for side in (earlier, later))
    if before != after or later.status is not Status.ACTIVE:
        return None
    old, new = ({standing.player for standing in side.standings} for side in (earlier, later))
    if len(old - new) == len(new - old) == 1:
        draft = draft.with_players({(old - new).pop(): (new - old).pop()})
    hands = tuple(entry for entry in draft.hands if entry.hand.player in later.seated)
    return replace(draft, number=len(later.rounds) + 1, hands=hands) if hands else None


def load_game(group_id: str, game_id: str, *, even_deleted: bool = False) -> StoredGame:
    row = find_game(group_id, game_id)
    if row is None:
        raise GameNotFound
    if row.deleted and not even_deleted:
        raise GameDeleted
    return StoredGame(row)


def check_length(rounds: int, seat_changes: int = 0) -> None:
    if rounds > MAX_ROUNDS or seat_changes > MAX_SEAT_CHANGES:
        raise GameTooLong(rounds=MAX_ROUNDS, seat_changes=MAX_SEAT_CHANGES)


def check_length_and_rules(game: Game) -> None:
    round_count = len(game.rounds)
    check_length(round_count, len(game.events) - round_count)
    check_game(game)


def check_storable(group_id: str, game: Game) -> None:
    with rules_of_the_game(group_id):
        check_length_and_rules(game)


@contextmanager
def rules_of_the_game(group_id: str | None = None) -> Iterator[None]:
    """Turns a scoring error into a refusal that calls the group's players by name."""
    try:
        yield
    except ScoringError as error:
        name = None
        if player_id := error.details.get("player"):
            names = player_names(group_id) if group_id else {}
            name = names.get(str(player_id), _("An unknown player"))
        refusal = AgainstTheRules(error, name)
        if error.round_number:
            raise RoundAgainstTheRules(number=error.round_number, reason=refusal) from error
        raise refusal from error
