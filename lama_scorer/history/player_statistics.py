"""What a period's games say about one player."""

from collections import Counter
from dataclasses import dataclass
from itertools import groupby

from lama_scorer.scoring import EDITIONS, Card

from .results import Member, Played, Rate, average, evenly_sampled
from .standings import GAMES_FOR_A_RATING, RatingPoint, Ratings


@dataclass(frozen=True)
class StuckWith(Rate):
    card: Card


@dataclass(frozen=True)
class Streaks:
    current_wins: int
    most_wins: int
    most_without_win: int


@dataclass
class HeadToHead:
    player: Member
    ahead: int = 0
    level: int = 0
    behind: int = 0

    @property
    def games(self) -> int:
        return self.ahead + self.level + self.behind


@dataclass(frozen=True)
class PlayerStatistics:
    player: Member
    games: int
    wins: int
    win_rate: Rate
    average_total: Rate
    points_per_round: Rate
    went_out: Rate
    points_shed: Rate
    caught_with_lama: Rate
    stuck_with: list[StuckWith]
    streaks: Streaks
    head_to_head: list[HeadToHead]
    rating: int | None
    provisional: bool
    rating_course: list[RatingPoint]


def player_statistics(player: Member, played: Played, ratings: Ratings) -> PlayerStatistics:
    seats = [seat for _, seat in played]
    won = [seat.won for seat in seats]
    rounds, outs = sum(seat.rounds for seat in seats), sum(seat.outs for seat in seats)
    nights = list(dict.fromkeys(game.night for game, _ in played))
    return PlayerStatistics(
        player,
        games=len(seats),
        wins=sum(won),
        win_rate=average(won),
        average_total=average(seat.total for seat in seats),
        points_per_round=Rate(sum(seat.points for seat in seats), rounds),
        went_out=Rate(outs, rounds),
        points_shed=Rate(sum(seat.shed for seat in seats), outs),
        caught_with_lama=Rate(sum(s.lama_hands for s in seats), sum(s.known_hands for s in seats)),
        stuck_with=_stuck_with(played),
        streaks=_streaks(won),
        head_to_head=_head_to_head(played),
        rating=ratings.latest(player) if seats else None,
        provisional=len(seats) < GAMES_FOR_A_RATING,
        rating_course=ratings.course(player, evenly_sampled(nights)),
    )


def _stuck_with(played: Played) -> list[StuckWith]:
    """Counts how often each card was left in hand, among the hands of editions that have it."""
    hands: Counter[str] = Counter()
    for game, seat in played:
        hands[game.edition] += seat.known_hands
    possible = {
        card: sum(count for edition, count in hands.items() if card in EDITIONS[edition].cards)
        for card in Card
    }
    return [
        StuckWith(sum(seat.held.get(card, 0) for _, seat in played), count, card)
        for card, count in possible.items()
        if count
    ]


def _streaks(won: list[bool]) -> Streaks:
    runs = [(is_win, len(list(run))) for is_win, run in groupby(won)]
    return Streaks(
        current_wins=runs[-1][1] if won and won[-1] else 0,
        most_wins=max((length for is_win, length in runs if is_win), default=0),
        most_without_win=max((length for is_win, length in runs if not is_win), default=0),
    )


def _head_to_head(played: Played) -> list[HeadToHead]:
    """Compares places with each opponent, except between losers whose order is not known."""
    meetings: dict[Member, HeadToHead] = {}
    for game, own in played:
        for other in game.seats:
            if other is own or own.rank is None or other.rank is None:
                continue
            if other.player not in meetings:
                meetings[other.player] = HeadToHead(other.player)
            meeting = meetings[other.player]
            if own.rank < other.rank:
                meeting.ahead += 1
            elif own.rank > other.rank:
                meeting.behind += 1
            elif own.won or (own.total is not None and own.total == other.total):
                meeting.level += 1
    compared = (meeting for meeting in meetings.values() if meeting.games)
    return sorted(compared, key=lambda meeting: (-meeting.games, meeting.player.name))
