"""Finished games as statistics see them, and the averages that every statistic is made of.

Games are read from the derived columns, so that a long history needs no replay.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple, TypeVar, cast

from sqlalchemy import ColumnElement, select

from lama_scorer.storage.database import db
from lama_scorer.storage.models import GameRow, Player, SeatRow
from lama_scorer.storage.values import SeatFigures

MAX_COURSE_POINTS = 24
Item = TypeVar("Item")


class Member(NamedTuple):
    """A copy of a player's row, so that figures about the player can outlive a request."""

    id: str
    name: str
    guest: bool = False
    colour: str | None = None

    @classmethod
    def of(cls, player: Player) -> "Member":
        return cls(player.id, player.name, player.guest, player.colour)


@dataclass(slots=True)
class SeatResult:
    """A player's result in one game, with sums over their hands. A leaver has no rank or total."""

    player: Member
    rank: int | None
    total: int | None
    rounds: int = 0
    points: int = 0
    outs: int = 0
    shed: int = 0
    known_hands: int = 0
    lama_hands: int = 0
    # This is the stored name for how many hands contained each card.
    held: Mapping[str, int] = field(default_factory=dict)
    worst_hand: int = 0
    worst_gap: int = 0

    @property
    def won(self) -> bool:
        return self.rank == 1


@dataclass(slots=True)
class GameResult:
    id: str
    night: date
    edition: str
    round_count: int
    seats: list[SeatResult]


Played = list[tuple[GameResult, SeatResult]]


def read_results(group_id: str, *conditions: ColumnElement[bool]) -> list[GameResult]:
    """Reads the finished games that meet the conditions, in the order of play."""
    players = db.session.scalars(select(Player).filter_by(group_id=group_id))
    members = {player.id: Member.of(player) for player in players}
    rows = db.session.execute(
        select(
            *(GameRow.id, GameRow.night, GameRow.edition, GameRow.round_count),
            *(SeatRow.player_id, SeatRow.rank, SeatRow.total, SeatRow.figures),
        )
        .join(SeatRow, SeatRow.game_id == GameRow.id)
        .where(GameRow.group_id == group_id, ~GameRow.deleted, SeatRow.figures.is_not(None))
        .where(*conditions)
        .order_by(GameRow.night, GameRow.started_at, GameRow.id, SeatRow.position)
    )
    games: dict[str, GameResult] = {}
    # Batches keep the rows of a long history from all being in memory beside their results.
    for row in rows.yield_per(200):
        game_id, night, edition, round_count, player_id, rank, total, figures = row
        if game_id not in games:
            games[game_id] = GameResult(game_id, night, edition, round_count, [])
        sums = cast(SeatFigures, figures)  # The query leaves out seats that have no figures.
        seat = SeatResult(members[player_id], rank, total if rank else None, **sums)
        games[game_id].seats.append(seat)
    return list(games.values())


def by_night(games: Iterable[GameResult]) -> dict[date, list[GameResult]]:
    return {night: list(own) for night, own in groupby(games, attrgetter("night"))}


def by_player(games: Iterable[GameResult]) -> dict[Member, Played]:
    played = defaultdict(list)
    for game in games:
        for seat in game.seats:
            played[seat.player].append((game, seat))
    return dict(played)


@dataclass(frozen=True)
class Rate:
    """A share or an average, with the numbers behind it."""

    count: int
    of: int

    @property
    def value(self) -> float | None:
        return round(self.count / self.of, 4) if self.of else None


def average(numbers: Iterable[int | None]) -> Rate:
    known = [number for number in numbers if number is not None]
    return Rate(sum(known), len(known))


def evenly_sampled(steps: Sequence[Item]) -> list[Item]:
    """Picks as many steps as a chart can show, evenly spread and with the first and the last."""
    if len(steps) <= MAX_COURSE_POINTS:
        return list(steps)
    gaps = MAX_COURSE_POINTS - 1
    return [steps[gap * (len(steps) - 1) // gaps] for gap in range(gaps + 1)]
