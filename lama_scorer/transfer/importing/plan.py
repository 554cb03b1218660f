"""What a file would change in the group: new games and players, and games that it adds to."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime
from itertools import chain
from typing import NamedTuple

from sqlalchemy import select

from lama_scorer.i18n import _, ngettext
from lama_scorer.scorebook.arrivals import merge_game
from lama_scorer.scorebook.clock import night_of, tonight
from lama_scorer.scorebook.groups import get_group
from lama_scorer.scorebook.identity import new_event_id, own_key
from lama_scorer.scorebook.merging import Copy, Keep, Merged
from lama_scorer.scorebook.new_games import GameRows, NewGame
from lama_scorer.scorebook.rounds import reopened_if_empty
from lama_scorer.scorebook.stored_game import StoredGame
from lama_scorer.scorebook.twins import Sitting, find_twin, match_players
from lama_scorer.scoring import Outcome, replay
from lama_scorer.storage.columns import new_id
from lama_scorer.storage.database import db
from lama_scorer.storage.models import GameRow
from lama_scorer.storage.values import Aliases, Details, Start

from ..dates import written_day
from ..findings import Findings, FoundGame, Past, Remark
from ..keys import is_content_key, stored_keys
from ..questions import Choice, Question, choices_of, who_is
from .matching import IDS_AT_ONCE, GameHere, GamesHere, is_from_a_sheet, likeness, scores_of
from .names import Names

_KEEP = {"keep": Keep.HERE, "replace": Keep.THERE, "add": Keep.BOTH}
_GAME_ID = re.compile(r"[0-9a-f]{21}")


class Update(NamedTuple):
    """What a game that is here becomes."""

    game_id: str
    version: int  # as the plan found it
    merged: Merged
    played_at: datetime | None
    keys: list[str]
    preview: StoredGame | None  # None if it only gains keys and aliases


@dataclass
class _Arrival:
    """A game of the file, on its way in."""

    found: FoundGame
    id: str  # the one that it gets, or that of the game which it turns out to be
    start: Start
    night: date


class Plan:
    """Made from one snapshot and without a lock. It is whole once `prepare` has run out."""

    def __init__(self, group_id: str, findings: Findings, games: Sequence[FoundGame]) -> None:
        self.group_id, self.findings, self.import_id = group_id, findings, new_id()
        self.here, self.names = GamesHere(group_id), Names(group_id, findings, games)
        exported = findings.group
        self.foreign = exported if exported and exported.id != group_id else None
        # A group without games takes over the settings of the export.
        self.adopted = self.foreign if all(game.deleted for game in self.here.games) else None
        self.own_timezone = get_group(group_id).timezone
        self.timezone = self.adopted.timezone if self.adopted else self.own_timezone

        self.skipped, self.warnings = list(findings.skipped), list(findings.warnings)
        self.duplicates, self.deleted_ids = 0, list[str]()
        self.updates: list[Update] = []
        self.rows: list[GameRows] = []
        self.named = set(findings.players if self.foreign else ())  # the keys that the report lists

        self.arrivals = self._arrivals(games)
        self.new = self._without_twins(self._without_known(self.arrivals))
        self.game_ids = {a.found.past.id: a.id for a in self.arrivals if a.found.past}
        self.rematches = dict(self._rematches())
        seated = {key for arrival in self.new for key in arrival.found.game.players}
        updated = {player for update in self.updates for player in update.merged.game.players}
        self.players = [
            key
            for key in findings.players
            if key in seated or self.foreign or self.names.ids[key] in updated
        ]
        found_as = {self.names.ids[key]: findings.players[key] for key in reversed(self.players)}
        self.new_players = {
            id_: found_as[id_] for id_ in found_as.keys() - self.names.existing.keys()
        }

    def prepare(self) -> Iterator[int]:
        """Works out the rows of the new games, and yields how many there are so far."""
        today = tonight(self.timezone)
        for arrival in self.new:
            yield len(self.rows)
            new = replace(self._new_game(arrival), rematch_id=self.rematches.pop(arrival.id, None))
            self.rows.append(GameRows(self.group_id, self.timezone, new))
            reasons = list(arrival.found.warnings)
            day = written_day(arrival.night)
            if arrival.night > today:
                reasons.append(_("The date %(date)s lies in the future.", date=day))
            if not (arrival.found.started or self.findings.options.date):
                reasons.append(_("No clear date was found, so it is %(date)s.", date=day))
            self.warnings += [Remark(arrival.found.where, reason) for reason in reasons]

    def _arrivals(self, games: Sequence[FoundGame]) -> list[_Arrival]:
        """A game keeps the id that its file gives it, unless another group's game has it."""
        free = {f.past.id for f in games if f.past and _GAME_ID.fullmatch(f.past.id)}
        free -= taken_ids(sorted(free))
        # Ids order the games of one instant.
        fresh_ids = sorted(new_id() for _found in games)
        undated = self.findings.options.date or tonight(self.timezone)
        arrivals = []
        for found, fresh_id in zip(games, fresh_ids, strict=True):
            game_id = found.past.id if found.past and found.past.id in free else fresh_id
            start = found.started or undated
            arrivals.append(_Arrival(found, game_id, start, night_of(start, self.timezone)))
        return arrivals

    def _without_known(self, arrivals: list[_Arrival]) -> list[_Arrival]:
        """Those that no key recognises. Our own files may add to the others."""
        unknown, copies, first_with = list[_Arrival](), list[_Arrival](), dict[str, _Arrival]()
        # A game that an id proves must not be taken for an equal one that comes earlier.
        proved = (self.here.with_id(arrival.found.keys) for arrival in arrivals)
        self.here.claimed.update(game.id for game in proved if game)
        for arrival in arrivals:
            found = arrival.found
            ids = [key for key in found.keys if not is_content_key(key)]
            earlier = next((first_with[key] for key in ids if key in first_with), None)
            here = earlier or self.here.claim(found, arrival.night)
            first_with |= dict.fromkeys(ids, earlier or arrival)
            is_deleted = isinstance(here, GameHere) and here.deleted
            if here:
                arrival.id = here.id
                self.duplicates += 1
            if is_deleted and not (found.past and found.past.deleted):
                self.deleted_ids.append(arrival.id)
            if here and (earlier or is_deleted or not found.past):
                continue
            if name := self.names.seated_twice(found):
                reason = _("Two names in this game both stand for %(player)s.", player=name)
                self.skipped.append(Remark(found.where, reason))
                self.named.update(found.game.players)
                self.duplicates -= bool(here)
            else:
                (copies if here else unknown).append(arrival)
        self.here.load([arrival.id for arrival in copies])
        for arrival in copies:
            self._merge_copy(arrival, self.here.stored(arrival.id))
        if self.deleted_ids:
            reason = ngettext(
                "%(num)s game is here already, among the deleted games in Group settings. You "
                "can restore it there.",
                "%(num)s games are here already, among the deleted games in Group settings. You "
                "can restore them there.",
                len(self.deleted_ids),
            )
            where = next(a.found.where for a in arrivals if a.id == self.deleted_ids[0])
            self.warnings.append(Remark(where, reason))
        return unknown

    def _merge_copy(self, arrival: _Arrival, stored: StoredGame) -> None:
        """The file holds a game that is here. Only a real conflict is asked about."""
        copy = self._copy(arrival, stored)
        if (copy.game, copy.details) == (stored.game, stored.details):
            return
        merged = merge_game(stored, copy)
        if merged.conflicts:
            reason = _("The file has this game with other scores than here. Which is right?")
            choices = (
                Choice("keep", _("The one that is here")),
                Choice("replace", _("The one in the file")),
                Choice("add", _("Both: keep the rounds of each")),
            )
            merged = merge_game(
                stored, copy, _KEEP[self._ask(arrival, stored, reason, "keep", choices)]
            )
        self._update(arrival, stored, merged)

    def _without_twins(self, unknown: list[_Arrival]) -> list[_Arrival]:
        """Those that are new. Equal games are paired off before anything is asked."""
        self.here.load_nights(arrival.night for arrival in unknown)
        doubtful = [arrival for arrival in unknown if not self._claim_equal(arrival)]
        moved = {scores_of(game.outcome): game for game in self.here.left_behind()}
        new = [arrival for arrival in doubtful if not self._is_counted_once(arrival, moved)]
        for arrival in doubtful if self.findings.is_sheet else new:
            self.named.update(arrival.found.game.players)
        for key in self.names.doubted.intersection(self.named):
            name = self.findings.players[key].name
            where = next(a.found.where for a in doubtful if key in a.found.game.players)
            if self.findings.is_sheet:
                self.findings.ask(who_is(name, where, name))
        return new

    def _claim_equal(self, arrival: _Arrival) -> bool:
        """A sheet's game may be here under other spellings, or have been scored here."""
        games = self.here.unclaimed(arrival.night) if self.findings.is_sheet else []
        scores = scores_of(self._outcome(arrival)) if games else None
        for game in games:
            if scores_of(game.outcome) == scores and (game.game.rounds or is_from_a_sheet(game)):
                self.here.claimed.add(game.id)
                self.duplicates += 1
                return True
        return False

    def _is_counted_once(self, arrival: _Arrival, moved: dict[object, StoredGame]) -> bool:
        """Asks whether it is a game that is here, a correction of that game, or another."""
        found, games = arrival.found, self.here.unclaimed(arrival.night)
        misdated = self.here.dated_by_default(found, self.timezone)
        if not (games or moved or misdated) or (found.past and found.past.deleted):
            return False
        outcome, past = self._outcome(arrival), found.past
        linked = (past.rematch_id, past.rematch_of) if past else ()
        others = [game.id for id_ in linked if id_ and (game := self.here.with_id([own_key(id_)]))]
        sitting = Sitting(outcome, arrival.start, past and past.played_at)
        twin, proposal = find_twin(sitting, games, others), "keep"
        if not twin and misdated:
            twin, proposal = misdated, "replace"
        if not twin and self.findings.is_sheet:
            twin, proposal = self._corrected_game(outcome, games, moved)
        if not twin:
            return False
        is_the_same = not merge_game(twin, self._copy(arrival, twin)).conflicts
        if self.findings.is_sheet:  # It may also put right a name or the date, or add rounds.
            is_the_same &= sitting.totals == Sitting.of(twin).totals and arrival.night == twin.night
        choices = choices_of("corrected")
        if is_the_same:
            choices = (Choice("keep", _("The same game: count it once")), choices[-1])
        reason = _("Is this the game that is here already?")
        action = self._ask(arrival, twin, reason, proposal, choices)
        if action == "add":
            return False
        self.here.claimed.add(twin.id)
        self.duplicates += 1
        arrival.id = twin.id
        if is_the_same or not self.findings.is_sheet:
            self._update(arrival, twin, merge_game(twin, self._copy(arrival, twin), _KEEP[action]))
        elif action == "replace":
            self._update(arrival, twin, self._as_the_sheet_has_it(arrival, twin))
        return True

    def _corrected_game(
        self, outcome: Outcome, that_night: list[StoredGame], moved: dict[object, StoredGame]
    ) -> tuple[StoredGame | None, str]:
        """The game that a sheet may have put right, and what to propose."""
        if (redated := moved.get(scores_of(outcome))) and redated.id not in self.here.claimed:
            return redated, "replace"
        game = max(that_night, key=lambda game: likeness(game.outcome, outcome), default=None)
        if not game or (share := likeness(game.outcome, outcome)) < 1 / 2:
            return None, "add"
        is_untouched = is_from_a_sheet(game) and game.row.last_change is None
        return game, "add" if share == 1 / 2 else "replace" if is_untouched else "keep"

    def _as_the_sheet_has_it(self, arrival: _Arrival, stored: StoredGame) -> Merged:
        """The rounds keep their ids, and the game its time of day and its place."""
        game = arrival.found.game.with_players(self.names.ids)
        ids = chain((played.id for played in stored.game.rounds), iter(new_event_id, None))
        game = replace(game, events=tuple(replace(event, id=next(ids)) for event in game.events))
        start = stored.details.start if arrival.night == stored.night else arrival.start
        return Merged(
            game, Details(start, arrival.found.location or stored.location), stored.aliases, []
        )

    def _ask(
        self,
        arrival: _Arrival,
        here: StoredGame,
        reason: str,
        proposal: str,
        choices: tuple[Choice, ...],
    ) -> str:
        where, there = arrival.found.where, self._preview(self._new_game(arrival))
        question = Question("corrected", where, reason, proposal, choices, before=here, after=there)
        return self.findings.ask(question)

    def _update(self, arrival: _Arrival, stored: StoredGame, merged: Merged) -> None:
        found, row, preview = arrival.found, stored.row, None
        merged = merged._replace(game=reopened_if_empty(merged.game))
        if (merged.game, merged.details) != stored.state:
            self.duplicates -= 1
            # A twin's "John" who is counted as "Jon" does not become a player.
            seated = merged.game.players
            self.named.update(key for key in found.game.players if self.names.ids[key] in seated)
            new = NewGame(merged.game, merged.details, row.id, row.table_number, row.played_at)
            preview = self._preview(replace(new, version=row.version + 1))
        known = {own_key(row.id), *stored_keys(row.source_key)}
        if preview or not known.issuperset(found.keys):
            played_at = found.past and found.past.played_at
            self.updates.append(Update(row.id, row.version, merged, played_at, found.keys, preview))

    def _copy(self, arrival: _Arrival, stored: StoredGame) -> Copy:
        """The file's game, with its players as they are seated in `stored`."""
        new, past = self._new_game(arrival), arrival.found.past
        game = new.game
        if past and past.has_made_up_ids:
            game = replace(game, events=tuple(replace(event, id=0) for event in game.events))
        copy = Copy(past.id if past else new.id, game, new.details, new.changes, new.aliases)
        if not stored.names.keys() >= set(game.players):
            copy = copy.with_players({player: stored.current_id(player) for player in game.players})
            copy = copy.with_players(match_players(stored, replay(copy.game), self.names.by_id))
        return copy

    def _outcome(self, arrival: _Arrival) -> Outcome:
        return replay(arrival.found.game.with_players(self.names.ids))

    def _new_game(self, arrival: _Arrival) -> NewGame:
        found, ids = arrival.found, self.names.ids
        past = found.past or Past(arrival.id)
        aliases = past.aliases.with_players(ids)
        if found.past and self.findings.group and not self.foreign:
            # The phone that wrote the file may yet deliver the game, under its own ids for players.
            own = {key: ids[key] for key in found.game.players if key != ids[key]}
            aliases = Aliases(aliases.events, {**aliases.players, **own})
        return NewGame(
            found.game.with_players(ids),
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

    def _preview(self, new: NewGame) -> StoredGame:
        return GameRows(self.group_id, self.timezone, new).preview(self.names.by_id)

    def _rematches(self) -> Iterator[tuple[str, str]]:
        """The ids of each game and its rematch, where one of the two is new."""
        new_ids = {arrival.id for arrival in self.new}
        existing = new_ids | {game.id for game in self.here.games}

        def id_of(written: str | None) -> str | None:
            here = self.here.with_id([own_key(written)]) if written else None
            return self.game_ids.get(written or "") or (here.id if here else None)

        for arrival in self.arrivals:
            if past := arrival.found.past:
                links = (arrival.id, id_of(past.rematch_id)), (id_of(past.rematch_of), arrival.id)
                for earlier, later in links:
                    is_new = not new_ids.isdisjoint((earlier, later))
                    if earlier and later and is_new and existing >= {earlier, later} != {earlier}:
                        yield earlier, later


def taken_ids(game_ids: Sequence[str]) -> set[str]:
    """Those that a game of any group has."""
    taken: set[str] = set()
    for start in range(0, len(game_ids), IDS_AT_ONCE):
        some = game_ids[start : start + IDS_AT_ONCE]
        taken.update(db.session.scalars(select(GameRow.id).where(GameRow.id.in_(some))))
    return taken
