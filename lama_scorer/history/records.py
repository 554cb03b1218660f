"""The records of a period, and each player's best moment in it. A guest has neither."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from enum import StrEnum

from .results import GameResult, Member, Played, SeatResult, by_player


class Feat(StrEnum):
    BIGGEST_COMEBACK = "biggest_comeback"
    WINS_IN_A_ROW = "wins_in_a_row"
    LOWEST_WINNING_TOTAL = "lowest_winning_total"
    MOST_OUTS = "most_outs"
    BEST_PLACE = "best_place"
    WORST_HAND = "worst_hand"
    LONGEST_GAME = "longest_game"


RECORDS = (Feat.BIGGEST_COMEBACK, Feat.LOWEST_WINNING_TOTAL, Feat.WORST_HAND, Feat.LONGEST_GAME)
MOMENTS = (Feat.BIGGEST_COMEBACK, Feat.WINS_IN_A_ROW, Feat.LOWEST_WINNING_TOTAL, Feat.MOST_OUTS)
_LOWER_IS_BETTER = (Feat.LOWEST_WINNING_TOTAL, Feat.BEST_PLACE)
# Each gives what a seat achieved, or None. A comeback from 0 behind, or a hand of 0, is no feat.
_MEASURES: dict[Feat, Callable[[GameResult, SeatResult], int | None]] = {
    Feat.BIGGEST_COMEBACK: lambda _game, seat: (seat.worst_gap or None) if seat.won else None,
    Feat.LOWEST_WINNING_TOTAL: lambda _game, seat: seat.total if seat.won else None,
    Feat.MOST_OUTS: lambda _game, seat: seat.outs or None,
    Feat.BEST_PLACE: lambda _game, seat: seat.rank,
    Feat.WORST_HAND: lambda _game, seat: seat.worst_hand or None,
    Feat.LONGEST_GAME: lambda game, _seat: game.round_count or None,
}


@dataclass(frozen=True)
class Record:
    kind: Feat
    value: int
    game_id: str
    night: date
    players: list[Member]


def records(games: Sequence[GameResult]) -> list[Record]:
    """Returns the records that have been set. A record stands until it is beaten, not equalled."""
    played = [(game, seat) for game in games for seat in game.seats if not seat.player.guest]
    return [record for kind in RECORDS if (record := _best(kind, played))]


def best_moments(games: Sequence[GameResult]) -> list[Record]:
    """Picks each player's feat that the fewest others have bettered, or else their best place."""
    regulars = {player: played for player, played in by_player(games).items() if not player.guest}
    bests = {
        player: [best for kind in MOMENTS if (best := _best(kind, played))]
        for player, played in regulars.items()
    }
    everybodys = [best for own in bests.values() for best in own]

    def outdone_by(best: Record) -> int:
        same_kind = (other for other in everybodys if other.kind is best.kind)
        return sum(_merit(best.kind, o.value) > _merit(best.kind, best.value) for o in same_kind)

    moments = {
        player: min(own, key=outdone_by) if own else _best(Feat.BEST_PLACE, regulars[player])
        for player, own in bests.items()
    }
    return [replace(moment, players=[player]) for player, moment in moments.items() if moment]


def _best(kind: Feat, played: Played) -> Record | None:
    values = list(_values(kind, played))
    known = [value for value in values if value is not None]
    if not known:
        return None
    best = min(known) if kind in _LOWER_IS_BETTER else max(known)
    first, _seat = played[values.index(best)]
    holders = [
        seat.player
        for value, (game, seat) in zip(values, played, strict=True)
        if value == best and game is first
    ]
    return Record(kind, best, first.id, first.night, holders)


def _values(kind: Feat, played: Played) -> Iterator[int | None]:
    if kind is not Feat.WINS_IN_A_ROW:
        yield from (_MEASURES[kind](game, seat) for game, seat in played)
        return
    run = 0
    for _game, seat in played:
        run = run + 1 if seat.won else 0
        yield run if run > 1 else None


def _merit(kind: Feat, value: int) -> int:
    return -value if kind in _LOWER_IS_BETTER else value
