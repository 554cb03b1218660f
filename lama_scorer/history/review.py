"""What a period's games add up to. Each part is worked out when it is first asked for."""

from collections.abc import Callable
from functools import lru_cache
from threading import RLock
from typing import Any, TypeVar, cast

# Python 3.11's cached_property has one lock for all instances, which would queue up requests.
from werkzeug.utils import cached_property

from lama_scorer.storage.models import Group, Player

from .period import Period
from .player_statistics import PlayerStatistics, player_statistics
from .records import Record, best_moments, records
from .results import GameResult, Member, by_player, read_results
from .standings import (
    Ratings,
    Sort,
    StandingsRow,
    champions,
    period_standings,
    race_for_wins,
    ranked,
    with_ratings,
)

Part = TypeVar("Part")
_locks: dict[str, RLock] = {}


@lru_cache(maxsize=64)
def cached_parts(_group_id: str, _history_stamp: str, _period: Period) -> dict[str, Any]:
    """Returns the dictionary in which a period's figures are cached.

    Any change to a group's history renews its stamp, so no process can serve outdated figures.
    """
    return {}


class Review:
    """The figures of a period. They are cached between requests, but its games are not."""

    def __init__(self, group: Group, period: Period) -> None:
        self._group_id, self._period = group.id, period
        self._parts = cached_parts(group.id, group.history_stamp, period)

    def _cached(self, name: str, work_out: Callable[[], Part]) -> Part:
        """Works a part out under a lock, because all phones ask for it at once when a game ends."""
        with _locks.setdefault(self._group_id, RLock()):
            if name not in self._parts:
                self._parts[name] = work_out()
            return cast(Part, self._parts[name])

    @cached_property
    def _games(self) -> list[GameResult]:
        return read_results(self._group_id, *self._period.games().conditions(self._group_id))

    @cached_property
    def _ratings(self) -> Ratings:
        return Ratings(self._games)

    @property
    def game_count(self) -> int:
        return self._cached("game_count", lambda: len(self._games))

    @property
    def night_count(self) -> int:
        return self._cached("night_count", lambda: len({game.night for game in self._games}))

    @property
    def standings(self) -> list[StandingsRow]:
        """Includes guests, and leaves out the ratings because they are slow to work out."""
        return self._cached("standings", lambda: period_standings(self._games))

    @property
    def rated_standings(self) -> list[StandingsRow]:
        return self._cached("rated", lambda: with_ratings(self.standings, self._ratings))

    @property
    def race(self) -> dict[str, list[int]]:
        return self._cached("race", lambda: race_for_wins(self._games))

    @property
    def records(self) -> list[Record]:
        return self._cached("records", lambda: records(self._games))

    @property
    def best_moments(self) -> list[Record]:
        return self._cached("best_moments", lambda: best_moments(self._games))

    @property
    def champions(self) -> list[StandingsRow]:
        """Returns the champions with their ratings. There are none if guests won every game."""
        return champions(leaderboard(self.rated_standings, Sort.WINS))

    def statistics_of(self, player: Player) -> PlayerStatistics:
        def work_out() -> PlayerStatistics:
            member = Member.of(player)
            played = by_player(self._games).get(member, [])
            return player_statistics(member, played, self._ratings)

        return self._cached(f"player {player.id}", work_out)


def leaderboard(standings: list[StandingsRow], sort: Sort) -> list[StandingsRow]:
    """Guests count as opponents, but are not listed."""
    return ranked((row for row in standings if not row.player.guest), sort)
