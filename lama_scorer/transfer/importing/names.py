"""Who the names in a file are: players that the group has, or new ones."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from sqlalchemy import select

from lama_scorer.scorebook.players import merged_ids, player_names
from lama_scorer.scorebook.text import clean_name, name_key
from lama_scorer.storage.columns import new_id
from lama_scorer.storage.database import db
from lama_scorer.storage.models import FormerName

from ..findings import Findings, FoundGame


class ImportedName(NamedTuple):
    written: str
    id: str
    name: str
    new: bool
    remembered: bool


def known_names(group_id: str) -> dict[str, str]:
    """From the key of each present or former name to the player's id."""
    formers = db.session.scalars(select(FormerName).filter_by(group_id=group_id))
    present = {name_key(name): id_ for id_, name in player_names(group_id).items()}
    return {former.name_key: former.player_id for former in formers} | present


class Names:
    """`ids` leads from each key of `Findings.players` to a player's id."""

    def __init__(self, group_id: str, findings: Findings, games: Sequence[FoundGame]) -> None:
        self._findings = findings
        self._chosen = findings.meant
        self.existing = player_names(group_id)
        self.by_id = dict(self.existing)
        self._by_name = {name_key(name): id_ for id_, name in self.existing.items()}
        self._by_any_id = merged_ids(group_id) | {id_: id_ for id_ in self.existing}
        self._by_former_name = findings.known.names
        if findings.group:  # After a restore, its merges may be news to this group.
            for former, id_ in findings.group.former_ids.items():
                if former in self._by_any_id:
                    self._by_any_id.setdefault(id_, self._by_any_id[former])

        # Lists of players follow the order of ids, so new ones keep their order from an export.
        keys = sorted(findings.players) if findings.group else list(findings.players)
        known = {key: player for key in keys if (player := self._known(key))}
        self.doubted: set[str] = set()  # former names that sit beside their player
        self._proposed = self._proposals(known, games)
        known |= self._proposed
        fresh = iter(sorted(new_id() for _key in keys))
        self.ids = {key: known.get(key) or self._new(key, next(fresh)) for key in keys}

    def describe(self, key: str) -> ImportedName:
        written, id_ = self._findings.players[key].name, self.ids[key]
        return ImportedName(
            written, id_, self.by_id[id_], id_ not in self.existing, key in self._proposed
        )

    def seated_twice(self, found: FoundGame) -> str | None:
        ids = [self.ids[key] for key in found.game.players]
        return next((self.by_id[id_] for id_ in ids if ids.count(id_) > 1), None)

    def to_remember(self, keys: Iterable[str]) -> dict[str, str]:
        """Names that the user has mapped, with the ids. A log's anonymous guest can be anybody."""
        players = self._findings.players
        mapped = (key for key in keys if self._meant(key) and not players[key].guest)
        return {players[key].name: self.ids[key] for key in mapped}

    def _meant(self, key: str) -> str | None:
        return self._chosen.get(name_key(self._findings.players[key].name))

    def _known(self, key: str) -> str | None:
        written, meant = name_key(self._findings.players[key].name), self._meant(key)
        if meant is None:
            return self._by_any_id.get(key) or self._by_name.get(written)
        other = name_key(meant)
        if id_ := self._by_any_id.get(meant) or self._by_name.get(other):
            return id_
        # Another spelling in the file may itself stand for one of the group.
        if other in self._chosen:
            meant = self._chosen[other]
            return self._by_any_id.get(meant) or self._by_name.get(name_key(meant))
        return self._by_former_name.get(other)

    def _proposals(self, known: dict[str, str], games: Sequence[FoundGame]) -> dict[str, str]:
        """From former names, here or in an export; but two who sit together are two people."""
        proposed = {}
        in_use = {name_key(player.name) for player in self._findings.players.values()}
        for key, player in self._findings.players.items():
            if key not in known and self._meant(key) is None:
                earlier = map(
                    self._by_name.get, sorted(set(map(name_key, player.former_names)) - in_use)
                )
                id_ = self._by_former_name.get(name_key(player.name))
                if id_ := id_ or next(filter(None, earlier), None):
                    proposed[key] = id_
        ids = known | proposed
        for found in games if proposed else ():
            seated = [ids.get(key) for key in found.game.players]
            for key in found.game.players:
                if seated.count(ids.get(key)) > 1 and key in proposed:
                    del proposed[key]
                    self.doubted.add(key)
        return proposed

    def _new(self, key: str, fresh_id: str) -> str:
        meant = self._meant(key)
        name = self._findings.players[key].name if meant is None else clean_name(meant, "players")
        id_ = self._by_name.setdefault(name_key(name), fresh_id)
        self.by_id.setdefault(id_, name)
        return id_
