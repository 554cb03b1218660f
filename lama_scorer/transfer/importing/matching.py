"""Which of the group's games a file's game is, or may be.

An id proves it. A game without one is known by its content, but only on the same night, and each
game that is here answers for one game of the file: two equal games are two games.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from datetime import date
from itertools import islice
from typing import NamedTuple

from sqlalchemy import select

from lama_scorer.scorebook.clock import night_of
from lama_scorer.scorebook.identity import own_key
from lama_scorer.scorebook.stored_game import StoredGame
from lama_scorer.scoring import Outcome
from lama_scorer.storage.database import db
from lama_scorer.storage.models import GameRow, Import

from ..findings import FoundGame
from ..keys import is_content_key, sheet_key, stored_keys

IDS_AT_ONCE = 500
# No real night has more games than this, and comparing thousands with each other would be slow.
_MOST_COMPARED = 100


class GameHere(NamedTuple):
    id: str
    night: date
    deleted: bool
    import_id: str | None
    source_key: str | None


class GamesHere:
    def __init__(self, group_id: str) -> None:
        columns = (getattr(GameRow, name) for name in GameHere._fields)
        query = select(*columns).filter_by(group_id=group_id).order_by(GameRow.deleted, GameRow.id)
        self.games = [GameHere(*row) for row in db.session.execute(query)]
        self.claimed: set[str] = set()  # the ids of those that a game of the file has matched
        self._by_key: dict[str, deque[GameHere]] = defaultdict(deque)
        self._by_key_and_night: dict[tuple[str, date], deque[GameHere]] = defaultdict(deque)
        self._by_night: dict[date, list[str]] = defaultdict(list)
        self._loaded: dict[str, StoredGame] = {}
        for game in self.games:
            for key in (own_key(game.id), *stored_keys(game.source_key)):
                self._by_key[key].append(game)
                if is_content_key(key):
                    self._by_key_and_night[key, game.night].append(game)
            if not game.deleted:
                self._by_night[game.night].append(game.id)

    def with_id(self, keys: Iterable[str]) -> GameHere | None:
        games = (game for key in keys if not is_content_key(key) for game in self._by_key[key])
        return min(games, key=lambda game: game.deleted, default=None)

    def claim(self, found: FoundGame, night: date) -> GameHere | None:
        """The game that came from the same source, even if it has been corrected here since."""
        game = self.with_id(found.keys)
        for place, key in enumerate(filter(is_content_key, found.keys)):
            # Only the first key of a sheet's or a log's game has its date in it.
            is_dated = place == 0 and not found.past
            games = self._by_key[key] if is_dated else self._by_key_and_night[key, night]
            while games and games[0].id in self.claimed:
                games.popleft()
            game = game or (games[0] if games else None)
        if game:
            self.claimed.add(game.id)
        return game

    def earlier_night(self, games: Sequence[FoundGame]) -> date | None:
        """The night on which most of a sheet's undated games were imported before."""
        keys = set(map(_undated_key, games))
        nights = Counter(game.night for key in keys for game in self._by_key[key])
        return next((n for n, count in nights.most_common(1) if 2 * count >= len(keys)), None)

    def dated_by_default(self, found: FoundGame, timezone: str) -> StoredGame | None:
        """The first releases put a game whose date they could not read on the day of its import."""
        for game in self._by_key[_undated_key(found)] if found.sheet_totals else ():
            is_open = not game.deleted and game.id not in self.claimed
            if is_open and game.import_id and len(stored_keys(game.source_key)) == 1:
                record = db.session.get_one(Import, game.import_id)
                if game.night == night_of(record.created_at, timezone):
                    return self.stored(game.id)
        return None

    def load(self, ids: Collection[str]) -> None:
        wanted = sorted(set(ids) - self._loaded.keys())
        for start in range(0, len(wanted), IDS_AT_ONCE):
            rows = select(GameRow).where(GameRow.id.in_(wanted[start : start + IDS_AT_ONCE]))
            self._loaded |= {row.id: StoredGame(row) for row in db.session.scalars(rows)}

    def load_nights(self, nights: Iterable[date]) -> None:
        ids = {game for night in set(nights) for game in self._by_night[night]}
        self.load(ids - self.claimed)

    def stored(self, game_id: str) -> StoredGame:
        self.load([game_id] if game_id not in self._loaded else [])
        return self._loaded[game_id]

    def unclaimed(self, night: date) -> list[StoredGame]:
        ids = (game for game in self._by_night[night] if game not in self.claimed)
        return list(map(self.stored, islice(ids, _MOST_COMPARED)))

    def left_behind(self) -> Iterator[StoredGame]:
        """Games that came in together with a claimed one, but that the file no longer holds."""
        imports = {game.import_id for game in self.games if game.id in self.claimed} - {None}
        left = [
            game.id
            for game in self.games
            if game.import_id in imports and not game.deleted and game.id not in self.claimed
        ]
        return map(self.stored, left[:_MOST_COMPARED])


def _undated_key(found: FoundGame) -> str:
    return sheet_key(None, found.game.players, found.sheet_totals)


def is_from_a_sheet(stored: StoredGame) -> bool:
    return any(map(is_content_key, stored_keys(stored.row.source_key)))


def scores_of(outcome: Outcome) -> Hashable:
    """Each player's total after each round, or just at the end."""
    return frozenset(_totals(outcome).items())


def likeness(one: Outcome, other: Outcome) -> float:
    """Returns the share of their numbers that agree. Names that changed places do not count."""
    ours, theirs = _points(one), _points(other)
    if not (one.rounds and other.rounds):
        ours, theirs = _final_totals(one), _final_totals(other)
    if ours.keys() == theirs.keys() and sorted(ours.values()) == sorted(theirs.values()):
        return 1
    return len(ours.items() & theirs.items()) / min(len(ours), len(theirs))


def _final_totals(outcome: Outcome) -> dict[tuple[str, int], int]:
    return {(standing.player, 0): standing.total or 0 for standing in outcome.standings}


def _points(outcome: Outcome) -> dict[tuple[str, int], int]:
    return {(s.hand.player, r.number): s.points for r in outcome.rounds for s in r.hands}


def _totals(outcome: Outcome) -> dict[tuple[str, int], int]:
    totals = {(s.hand.player, r.number): s.total for r in outcome.rounds for s in r.hands}
    return totals or _final_totals(outcome)
