"""Which of a file's games are here already, and what the file adds to them or corrects.

A key proves that two games are one. So do equal scores on the same night, for a sheet. Any other
likeness is a question.
"""

from dataclasses import replace
from datetime import datetime
from itertools import chain
from typing import NamedTuple

from lama_scorer.i18n import _, ngettext
from lama_scorer.scorebook.arrivals import merge_game
from lama_scorer.scorebook.identity import new_event_id, own_key
from lama_scorer.scorebook.merging import Keep, Merged
from lama_scorer.scorebook.new_games import NewGame
from lama_scorer.scorebook.rounds import reopened_if_empty
from lama_scorer.scorebook.stored_game import StoredGame
from lama_scorer.scorebook.twins import Sitting, find_twin
from lama_scorer.scoring import Outcome, replay
from lama_scorer.storage.values import Details

from ..findings import Findings, Remark
from ..keys import is_content_key, stored_keys
from ..questions import Choice, Question, choices_of, who_is
from .arrivals import Arrival, Arrivals
from .matching import GameHere, GamesHere, is_from_a_sheet, likeness, scores_of

_KEEP = {"keep": Keep.HERE, "replace": Keep.THERE, "add": Keep.BOTH}


class Update(NamedTuple):
    """What a game that is here becomes."""

    game_id: str
    version: int  # as the plan found it
    merged: Merged
    played_at: datetime | None
    keys: list[str]
    preview: StoredGame | None  # None if it only gains keys and aliases


class Duplicates:
    def __init__(self, arrivals: Arrivals, here: GamesHere, findings: Findings) -> None:
        self.arrivals, self.names, self.here = arrivals, arrivals.names, here
        self.findings = findings
        self.count, self.deleted_ids = 0, list[str]()
        self.updates: list[Update] = []
        self.named: set[str] = set()  # These are the keys of the players that the report lists.
        self.new = self._without_twins(self._without_known(arrivals.all))

    def _without_known(self, arrivals: list[Arrival]) -> list[Arrival]:
        """Returns those that no key recognises. Our own files may add to the others."""
        unknown, copies, first_with = list[Arrival](), list[Arrival](), dict[str, Arrival]()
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
                self.count += 1
            if is_deleted and not (found.past and found.past.deleted):
                self.deleted_ids.append(arrival.id)
            if here and (earlier or is_deleted or not found.past):
                continue
            if name := self.names.seated_twice(found):
                reason = _("Two names in this game both stand for %(player)s.", player=name)
                self.findings.skipped.append(Remark(found.where, reason))
                self.named.update(found.game.players)
                self.count -= bool(here)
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
            self.findings.warn(where, reason)
        return unknown

    def _merge_copy(self, arrival: Arrival, stored: StoredGame) -> None:
        """The file holds a game that is here. Only a real conflict is asked about."""
        copy = self.arrivals.copy(arrival, stored)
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

    def _without_twins(self, unknown: list[Arrival]) -> list[Arrival]:
        """Returns those that are new. Equal games are paired off before anything is asked."""
        self.here.load_nights(arrival.night for arrival in unknown)
        doubtful = [arrival for arrival in unknown if not self._claim_equal(arrival)]
        moved = {scores_of(game.outcome): game for game in self.here.left_behind()}
        new = [arrival for arrival in doubtful if not self._is_counted_once(arrival, moved)]
        for arrival in doubtful if self.findings.is_sheet else new:
            self.named.update(arrival.found.game.players)
        if self.findings.is_sheet:
            for key in self.names.doubted.intersection(self.named):
                name = self.findings.players[key].name
                where = next(a.found.where for a in doubtful if key in a.found.game.players)
                self.findings.ask(who_is(name, where, name))
        return new

    def _claim_equal(self, arrival: Arrival) -> bool:
        """A sheet's game may be here under other spellings, or have been scored here."""
        games = self.here.unclaimed(arrival.night) if self.findings.is_sheet else []
        scores = scores_of(replay(arrival.game)) if games else None
        for game in games:
            if scores_of(game.outcome) == scores and (game.game.rounds or is_from_a_sheet(game)):
                self.here.claimed.add(game.id)
                self.count += 1
                return True
        return False

    def _is_counted_once(self, arrival: Arrival, moved: dict[object, StoredGame]) -> bool:
        """Asks whether it is a game that is here, a correction of that game, or another."""
        found, games = arrival.found, self.here.unclaimed(arrival.night)
        misdated = self.here.dated_by_default(found, self.arrivals.timezone)
        if not (games or moved or misdated) or (found.past and found.past.deleted):
            return False
        outcome, past = replay(arrival.game), found.past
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
        is_the_same = not merge_game(twin, self.arrivals.copy(arrival, twin)).conflicts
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
        self.count += 1
        arrival.id = twin.id
        if is_the_same or not self.findings.is_sheet:
            self._update(
                arrival, twin, merge_game(twin, self.arrivals.copy(arrival, twin), _KEEP[action])
            )
        elif action == "replace":
            self._update(arrival, twin, self._as_the_sheet_has_it(arrival, twin))
        return True

    def _corrected_game(
        self, outcome: Outcome, that_night: list[StoredGame], moved: dict[object, StoredGame]
    ) -> tuple[StoredGame | None, str]:
        """Returns the game that a sheet may have put right, and what to propose."""
        if (redated := moved.get(scores_of(outcome))) and redated.id not in self.here.claimed:
            return redated, "replace"
        game = max(that_night, key=lambda game: likeness(game.outcome, outcome), default=None)
        if not game or (share := likeness(game.outcome, outcome)) < 1 / 2:
            return None, "add"
        is_untouched = is_from_a_sheet(game) and game.row.last_change is None
        return game, "add" if share == 1 / 2 else "replace" if is_untouched else "keep"

    def _as_the_sheet_has_it(self, arrival: Arrival, stored: StoredGame) -> Merged:
        """The rounds keep their ids, and the game its time of day and its place."""
        game = arrival.game
        ids = chain((played.id for played in stored.game.rounds), iter(new_event_id, None))
        game = replace(game, events=tuple(replace(event, id=next(ids)) for event in game.events))
        start = stored.details.start if arrival.night == stored.night else arrival.start
        return Merged(
            game, Details(start, arrival.found.location or stored.location), stored.aliases, []
        )

    def _ask(
        self,
        arrival: Arrival,
        here: StoredGame,
        reason: str,
        proposal: str,
        choices: tuple[Choice, ...],
    ) -> str:
        where, there = arrival.found.where, self.arrivals.preview(self.arrivals.new_game(arrival))
        question = Question("corrected", where, reason, proposal, choices, before=here, after=there)
        return self.findings.ask(question)

    def _update(self, arrival: Arrival, stored: StoredGame, merged: Merged) -> None:
        found, row, preview = arrival.found, stored.row, None
        merged = merged._replace(game=reopened_if_empty(merged.game))
        if (merged.game, merged.details) != stored.state:
            self.count -= 1
            # A twin's "John" who is counted as "Jon" does not become a player.
            seated = merged.game.players
            self.named.update(key for key in found.game.players if self.names.ids[key] in seated)
            new = NewGame(merged.game, merged.details, row.id, row.table_number, row.played_at)
            preview = self.arrivals.preview(replace(new, version=row.version + 1))
        known = {own_key(row.id), *stored_keys(row.source_key)}
        if preview or not known.issuperset(found.keys):
            played_at = found.past and found.past.played_at
            self.updates.append(Update(row.id, row.version, merged, played_at, found.keys, preview))
