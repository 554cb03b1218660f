"""Ranking players by wins, average or rating, for a night, a year and a season alike.

Ratings are worked out by openskill from the places of each game, in the order of play.
"""

import math
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from enum import StrEnum
from itertools import accumulate, groupby

from openskill.models import BradleyTerryFull, BradleyTerryFullRating

from lama_scorer.scorebook.text import alphabetical

from .results import GameResult, Member, Played, Rate, average, by_night, by_player, evenly_sampled

# In this model everybody plays against everybody: a win counts for more at a larger table, and
# equal places draw. The default model would give two who share a win no more than the third.
# Beta is the share of luck. It is three times the default, as one lucky win among eight players
# would otherwise top the leaderboard.
_MODEL = BradleyTerryFull(beta=12.5)
STARTING_RATING, _POINTS_PER_UNIT = 1000, 20
GAMES_FOR_A_RATING = 10


class Sort(StrEnum):
    WINS = "wins"
    AVERAGE = "average"
    RATING = "rating"


_TIE_BREAKS = {Sort.WINS: Sort.AVERAGE, Sort.AVERAGE: Sort.WINS}


@dataclass(frozen=True)
class RatingPoint:
    night: date
    rating: int | None


class Ratings:
    def __init__(self, games: Sequence[GameResult]) -> None:
        self.nights = list(dict.fromkeys(game.night for game in games))
        self._tracks: dict[Member, list[tuple[date, int]]] = defaultdict(list)
        skills: dict[Member, BradleyTerryFullRating] = defaultdict(_MODEL.rating)
        for game in games:
            places = {seat.player: seat.rank for seat in game.seats if seat.rank is not None}
            rated = _MODEL.rate([[skills[player]] for player in places], list(places.values()))
            for player, (skill,) in zip(places, rated, strict=True):
                skills[player] = skill
                # The ordinal is cautious: the estimate, less three times its uncertainty.
                rating = round(STARTING_RATING + _POINTS_PER_UNIT * skill.ordinal())
                self._tracks[player].append((game.night, rating))

    def latest(self, player: Member) -> int:
        track = self._tracks[player]
        return track[-1][1] if track else STARTING_RATING

    def course(self, player: Member, nights: Iterable[date]) -> list[RatingPoint]:
        """Returns the rating at the end of each night, which is None before the first game."""
        track = self._tracks[player]
        played = {night: bisect_right(track, night, key=lambda step: step[0]) for night in nights}
        return [RatingPoint(night, track[n - 1][1] if n else None) for night, n in played.items()]


@dataclass(frozen=True)
class StandingsRow:
    player: Member
    games: int
    wins: int
    average_total: Rate
    # `period_standings` fills this in.
    nights_won: int = 0
    # `with_ratings` fills these in.
    rating: int = STARTING_RATING
    rating_course: Sequence[RatingPoint] = ()
    # `ranked` fills these in. `decided_by` names the tie-break, if one affected this player.
    place: int = 0
    decided_by: Sort | None = None

    @property
    def name(self) -> str:
        return self.player.name

    @property
    def win_rate(self) -> Rate:
        return Rate(self.wins, self.games)

    @property
    def provisional(self) -> bool:
        return self.games < GAMES_FOR_A_RATING

    def sort_key(self, sort: Sort) -> float:
        """Returns the figure to sort by, turned so that lower is always better."""
        if sort is Sort.AVERAGE:
            return math.inf if self.average_total.value is None else self.average_total.value
        return -self.wins if sort is Sort.WINS else -self.rating


def standings(games: Iterable[GameResult]) -> list[StandingsRow]:
    """Ranks everybody who played by their wins."""
    return ranked(_row_of(player, played) for player, played in by_player(games).items())


def period_standings(games: Sequence[GameResult]) -> list[StandingsRow]:
    """Returns the standings, with the number of nights that each player has won."""
    nights = by_night(games).values()
    won = Counter(row.player for own in nights for row in _night_champions(own))
    return [replace(row, nights_won=won[row.player]) for row in standings(games)]


def with_ratings(table: Iterable[StandingsRow], ratings: Ratings) -> list[StandingsRow]:
    some_nights = evenly_sampled(ratings.nights)
    return [
        replace(
            row,
            rating=ratings.latest(row.player),
            rating_course=ratings.course(row.player, some_nights),
        )
        for row in table
    ]


def ranked(rows: Iterable[StandingsRow], sort: Sort = Sort.WINS) -> list[StandingsRow]:
    """Sorts the best first. Those who are still level after the tie-break share a place."""
    in_order = sorted(rows, key=lambda row: (row.sort_key(sort), -row.wins))
    table: list[StandingsRow] = []
    for _key, level in groupby(in_order, lambda row: row.sort_key(sort)):
        parts = _split_by_tie_break(list(level), sort)
        decided_by = _TIE_BREAKS[sort] if len(parts) > 1 else None
        for part in parts:
            place = len(table) + 1
            part.sort(key=lambda row: (-row.wins, alphabetical(row.name)))
            table += [replace(row, place=place, decided_by=decided_by) for row in part]
    return table


def champions(table: Iterable[StandingsRow]) -> list[StandingsRow]:
    """Returns those who are first in a table by wins, provided that they have won a game."""
    return [row for row in table if row.place == 1 and row.wins]


def race_for_wins(games: Sequence[GameResult]) -> dict[str, list[int]]:
    """Returns each player's running count of wins, from the start to the last game."""
    steps = evenly_sampled(range(len(games) + 1))
    stretches = (games[start:end] for start, end in zip([0, *steps], steps, strict=False))
    won = [Counter(s.player for game in some for s in game.seats if s.won) for some in stretches]
    return {p.id: list(accumulate(wins[p] for wins in won)) for p in by_player(games)}


def _row_of(player: Member, played: Played) -> StandingsRow:
    wins = sum(seat.won for _, seat in played)
    return StandingsRow(player, len(played), wins, average(seat.total for _, seat in played))


def _night_champions(games: Iterable[GameResult]) -> list[StandingsRow]:
    rows = [_row_of(player, played) for player, played in by_player(games).items()]
    most_wins = max(row.wins for row in rows)
    return _split_by_tie_break([row for row in rows if row.wins == most_wins], Sort.WINS)[0]


def _split_by_tie_break(level: list[StandingsRow], sort: Sort) -> list[list[StandingsRow]]:
    tie_break = _TIE_BREAKS.get(sort)
    # Averages cannot break the tie if one of the winners has no known total.
    has_win_without_total = any(row.wins and not row.average_total.of for row in level)
    if tie_break is None or (tie_break is Sort.AVERAGE and has_win_without_total):
        return [level]
    level.sort(key=lambda row: row.sort_key(tie_break))
    return [list(part) for _key, part in groupby(level, lambda row: row.sort_key(tie_break))]
