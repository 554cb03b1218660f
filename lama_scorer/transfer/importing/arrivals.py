"""A file's games as the group would hold them: with an id, a night and the group's own players."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

from sqlalchemy import select

from lama_scorer.scorebook.clock import night_of, tonight
from lama_scorer.scorebook.identity import own_key
from lama_scorer.scorebook.merging import Copy
from lama_scorer.scorebook.new_games import GameRows, NewGame
from lama_scorer.scorebook.stored_game import StoredGame
from lama_scorer.scorebook.twins import match_players
from lama_scorer.scoring import Game, replay
from lama_scorer.storage.columns import new_id
from lama_scorer.storage.database import db
from lama_scorer.storage.models import GameRow
from lama_scorer.storage.values import Aliases, Details, Start

from ..findings import Findings, FoundGame, Past
from .matching import IDS_AT_ONCE
from .names import Names

_GAME_ID = re.compile(r"[0-9a-f]{21}")


@dataclass
class Arrival:
    found: FoundGame
    game: Game  # Its players are the group's ids.
    id: str  # This is the one that it gets, or that of the game which it turns out to be.
    start: Start
    night: date


class Arrivals:
    def __init__(
        self, group_id: str, timezone: str, findings: Findings, games: Sequence[FoundGame]
    ) -> None:
        self.group_id, self.timezone, self.import_id = group_id, timezone, new_id()
        self.names = Names(group_id, findings, games)
        self._is_own_export = findings.group is not None and findings.group.id == group_id
        # A game keeps the id that its file gives it, unless another group's game has it.
        free = {f.past.id for f in games if f.past and _GAME_ID.fullmatch(f.past.id)}
        free -= taken_ids(sorted(free))
        fresh_ids = sorted(new_id() for _found in games)  # Ids order the games of one instant.
        undated = findings.options.date or tonight(timezone)
        self.all: list[Arrival] = []
        for found, fresh_id in zip(games, fresh_ids, strict=True):
            game_id = found.past.id if found.past and found.past.id in free else fresh_id
            game, start = found.game.with_players(self.names.ids), found.started or undated
            self.all.append(Arrival(found, game, game_id, start, night_of(start, timezone)))

    def new_game(self, arrival: Arrival) -> NewGame:
        found, ids = arrival.found, self.names.ids
        past = found.past or Past(arrival.id)
        aliases = past.aliases.with_players(ids)
        if self._is_own_export:
            # The phone that wrote the file may yet deliver the game, under its own ids for players.
            own = {key: ids[key] for key in found.game.players if key != ids[key]}
            aliases = Aliases(aliases.events, {**aliases.players, **own})
        return NewGame(
            arrival.game,
            Details(arrival.start, found.location, past.deleted),
            arrival.id,
            past.table_number,
            past.played_at,
            import_id=self.import_id,
            source_key=" ".join(key for key in found.keys if key != own_key(arrival.id)) or None,
            version=past.version,
            changes=[change.with_players(ids) for change in past.changes],
            aliases=aliases,
        )

    def copy(self, arrival: Arrival, stored: StoredGame) -> Copy:
        """Returns the file's game, with its players as they are seated in `stored`."""
        new, past = self.new_game(arrival), arrival.found.past
        game = new.game
        if past and past.has_made_up_ids:
            game = replace(game, events=tuple(replace(event, id=0) for event in game.events))
        copy = Copy(past.id if past else new.id, game, new.details, new.changes, new.aliases)
        if not stored.names.keys() >= set(game.players):
            copy = copy.with_players({player: stored.current_id(player) for player in game.players})
            copy = copy.with_players(match_players(stored, replay(copy.game), self.names.by_id))
        return copy

    def preview(self, new: NewGame) -> StoredGame:
        return GameRows(self.group_id, self.timezone, new).preview(self.names.by_id)


def taken_ids(game_ids: Sequence[str]) -> set[str]:
    """Returns those that a game of any group has."""
    taken: set[str] = set()
    for start in range(0, len(game_ids), IDS_AT_ONCE):
        some = game_ids[start : start + IDS_AT_ONCE]
        taken.update(db.session.scalars(select(GameRow.id).where(GameRow.id.in_(some))))
    return taken
