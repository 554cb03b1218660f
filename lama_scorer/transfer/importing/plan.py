"""Which of a file's games and players are new to the group, and the rows that they become."""

from collections.abc import Sequence
from datetime import date, datetime
from typing import Any, NamedTuple

from lama_scorer.i18n import _
from lama_scorer.scorebook.sheet import Json, read_sheet, with_player_ids, write_sheet
from lama_scorer.scorebook.stored_game import new_game_rows
from lama_scorer.scorebook.text import clean_name, name_key
from lama_scorer.storage.columns import new_id
from lama_scorer.storage.models import Group

from ..dates import starting_instant
from ..findings import Findings, FoundGame, Remark
from .holdings import Holdings, likeness


class GameRows(NamedTuple):
    game: Json
    seats: list[Json]
    changes: list[Json]


class _IdsOfPlayers(dict[str, str]):
    """A game's record may name players who were deleted. They must not become somebody else."""

    def get(self, key: str, default: Any = None) -> str:
        return self.setdefault(key, new_id())


class Plan:
    """Games are inserted under `staging`, a group without keys that is listed nowhere."""

    def __init__(self, games: Sequence[FoundGame], findings: Findings, held: Holdings) -> None:
        self.findings, self.held = findings, held
        self.import_id = new_id()
        exported = findings.group
        self.is_own_export = exported is not None and exported.id == held.group_id
        self.adopted = exported if not held.game_ids and not self.is_own_export else None
        timezone = self.adopted.timezone if self.adopted else held.timezone
        self.staging = Group(id=new_id(), name="import", timezone=timezone)
        self.skipped, self.warnings = list(findings.skipped), list(findings.warnings)
        self.names = dict(held.names)
        self.duplicates = 0
        self._known_ids = dict(held.player_ids)
        self._player_ids = _IdsOfPlayers({key: self._player_id(key) for key in findings.players})
        self._game_ids: dict[str, str] = {}  # by the id that an export gives them
        self._matched: set[str] = set()

        new = self._new_games(games)
        # Ids order the games of one instant.
        self.games = list(zip(sorted(new_id() for _found in new), new, strict=True))
        self._game_ids |= {found.past.id: id_ for id_, found in self.games if found.past}
        seated = {key for found in new for key in found.game.players}
        brings_everyone = exported is not None and not self.is_own_export
        self.players = {
            key: self._player_ids[key]
            for key in findings.players
            if key in seated or brings_everyone
        }
        nights = {night["date"]: night for night in exported.nights} if exported else {}
        self.nights = [night for day, night in nights.items() if day not in held.nights]
        self.undated = [found for found in new if found.started is None]
        self._warn_of_the_whole()

    @property
    def changes_nothing(self) -> bool:
        return not (self.games or self.nights or self.new_players())

    def new_players(self) -> list[Json]:
        rows = {
            player_id: {
                "id": player_id,
                "group_id": self.staging.id,
                "name": self.names[player_id],
                "name_key": name_key(self.names[player_id]),
                "guest": self.findings.players[key].guest,
                "archived": self.findings.players[key].archived,
                "import_id": self.import_id,
            }
            for key, player_id in self.players.items()
            if player_id not in self.held.names
        }
        return list(rows.values())

    def rows(self, game_id: str, found: FoundGame) -> GameRows:
        game = read_sheet(with_player_ids(write_sheet(found.game), self._player_ids))
        columns: Json = {"deleted": False, "rematch_id": None}
        if past := found.past:
            columns = {
                "deleted": past.deleted,
                "rematch_id": self._game_ids.get(past.rematch_id or ""),
                "version": past.version,
                "played_at": past.played_at,
            }
        started = found.started or self.findings.options.date or found.title_date
        values, seats = new_game_rows(
            self.staging,
            game,
            starting_instant(started, self.staging.timezone),
            id=game_id,
            location=found.location,
            import_id=self.import_id,
            source_key=" ".join(found.keys),
            **columns,
        )
        changes = [
            with_player_ids(change, self._player_ids)
            | {"game_id": game_id, "at": datetime.fromisoformat(change["at"])}
            for change in (past.changes if past else ())
        ]
        self._warn_of_game(found, values, seats)
        return GameRows(values, seats, changes)

    def _player_id(self, key: str) -> str:
        written = self.findings.players[key].name
        meant = self.findings.chosen_names.get(name_key(written))
        if meant is None and self.is_own_export and key in self.held.names:
            return key  # whatever they are called by now
        if meant in self.held.names:
            return str(meant)
        name = written if meant is None else clean_name(meant, "players")
        player_id = self._known_ids.setdefault(name_key(name), new_id())
        self.names.setdefault(player_id, name)
        return player_id

    def _new_games(self, games: Sequence[FoundGame]) -> list[FoundGame]:
        new, seen = [], set[str]()
        for found in games:
            held = {self.held.game_ids[key] for key in found.keys if key in self.held.game_ids}
            if held or not seen.isdisjoint(found.keys):
                self.duplicates += 1
                self._matched |= held
                if held and found.past:
                    self._game_ids[found.past.id] = min(held)
            elif name := self._seated_twice(found):
                reason = _("Two names in this game both stand for %(player)s.", player=name)
                self.skipped.append(Remark(found.where, reason))
            else:
                new.append(found)
                seen.update(found.keys)
        return new

    def _seated_twice(self, found: FoundGame) -> str | None:
        ids = [self._player_ids[key] for key in found.game.players]
        return next((self.names[id_] for id_ in ids if ids.count(id_) > 1), None)

    def _warn_of_the_whole(self) -> None:
        first_of_day: dict[date | None, str] = {}
        for found in () if self.findings.options.date else self.undated:
            first_of_day.setdefault(found.title_date, found.where)
        for day, where in first_of_day.items():
            reason = _("No date found, so today’s is used.")
            if day:
                written = f"{day:%d.%m.%Y}"
                reason = _("The date %(date)s is taken from the title.", date=written)
            self.warnings.append(Remark(where, reason))
        if self.staging.timezone != self.held.timezone and not self.changes_nothing:
            reason = _(
                "The group takes over the export’s time zone, %(timezone)s.",
                timezone=self.staging.timezone,
            )
            self.warnings.append(Remark("group.timezone", reason))

    def _warn_of_game(self, found: FoundGame, values: Json, seats: list[Json]) -> None:
        reasons = list(found.warnings)
        totals = ((seat["player_id"], seat["total"]) for seat in seats)
        alike = self.held.results.get(likeness(values["night"], totals), ())
        if twin := next((id_ for id_ in alike if id_ not in self._matched), None):
            self._matched.add(twin)
            reasons.append(_("That night already has a game with the same players and totals."))
        shorter = {self.held.game_ids.get(key) for key in found.shorter_keys}
        if shorter - self._matched - {None}:
            reasons.append(_("The first rounds were imported earlier as a game. Delete that one."))
        self.warnings += [Remark(found.where, reason) for reason in reasons]
