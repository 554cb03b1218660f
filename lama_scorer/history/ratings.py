"""Skill ratings, worked out by openskill from the places of each game, in the order of play."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date

from openskill.models import BradleyTerryFull, BradleyTerryFullRating

from .results import GameResult, Member

# Every player against every other: a win counts for more at a larger table, and equal places
# draw. The default model, Plackett-Luce, gives two who share a win no more than the third.
# Beta, the share of luck, is three times the default: else one win among eight tops the board.
_MODEL = BradleyTerryFull(beta=12.5)
STARTING_RATING, _POINTS_PER_UNIT = 1000, 20
GAMES_FOR_A_RATING = 10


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
        """At the end of each night; None before the player's first game."""
        track = self._tracks[player]
        played = {night: bisect_right(track, night, key=lambda step: step[0]) for night in nights}
        return [RatingPoint(night, track[n - 1][1] if n else None) for night, n in played.items()]
