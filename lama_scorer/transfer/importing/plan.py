"""What a file would change in the group: new games and players, and games that it adds to."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from lama_scorer.i18n import _
from lama_scorer.scorebook.clock import tonight
from lama_scorer.scorebook.groups import get_group
from lama_scorer.scorebook.identity import own_key
from lama_scorer.scorebook.new_games import GameRows

from ..dates import written_day
from ..findings import Findings, FoundGame, Remark
from .arrivals import Arrivals
from .duplicates import Duplicates
from .matching import GamesHere


class Plan:
    """Made from one snapshot and without a lock. It is whole once `prepare` has run out."""

    def __init__(self, group_id: str, findings: Findings, games: Sequence[FoundGame]) -> None:
        self.group_id, self.findings, self.here = group_id, findings, GamesHere(group_id)
        exported = findings.group
        self.foreign = exported if exported and exported.id != group_id else None
        # A group without games takes over the settings of the export.
        self.adopted = self.foreign if all(game.deleted for game in self.here.games) else None
        self.own_timezone = get_group(group_id).timezone
        self.timezone = self.adopted.timezone if self.adopted else self.own_timezone

        self.arrivals = Arrivals(group_id, self.timezone, findings, games)
        self.import_id, self.names = self.arrivals.import_id, self.arrivals.names
        self.duplicates = Duplicates(self.arrivals, self.here, findings)
        self.new, self.updates = self.duplicates.new, self.duplicates.updates
        self.rows: list[GameRows] = []
        self.game_ids = {a.found.past.id: a.id for a in self.arrivals.all if a.found.past}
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
            new = replace(
                self.arrivals.new_game(arrival), rematch_id=self.rematches.pop(arrival.id, None)
            )
            self.rows.append(GameRows(self.group_id, self.timezone, new))
            reasons = list(arrival.found.warnings)
            day = written_day(arrival.night)
            if arrival.night > today:
                reasons.append(_("The date %(date)s lies in the future.", date=day))
            if not (arrival.found.started or self.findings.options.date):
                reasons.append(_("No clear date was found, so it is %(date)s.", date=day))
            self.findings.warnings += [Remark(arrival.found.where, reason) for reason in reasons]

    def _rematches(self) -> Iterator[tuple[str, str]]:
        """Yields the ids of each game and its rematch, where one of the two is new."""
        new_ids = {arrival.id for arrival in self.new}
        existing = new_ids | {game.id for game in self.here.games}

        def id_of(written: str | None) -> str | None:
            here = self.here.with_id([own_key(written)]) if written else None
            return self.game_ids.get(written or "") or (here.id if here else None)

        for arrival in self.arrivals.all:
            if past := arrival.found.past:
                links = (arrival.id, id_of(past.rematch_id)), (id_of(past.rematch_of), arrival.id)
                for earlier, later in links:
                    pair = {earlier, later}
                    are_two_games = len(pair & existing) == 2
                    if earlier and later and are_two_games and pair & new_ids:
                        yield earlier, later
