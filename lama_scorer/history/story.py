"""A game's story: the course of its totals, and the round that decided it."""

from dataclasses import dataclass

from lama_scorer.scorebook.derived import counted_rounds, gaps_to_leader
from lama_scorer.scorebook.stored_game import StoredGame
from lama_scorer.scoring import Outcome


@dataclass(frozen=True)
class Course:
    player_id: str
    name: str
    totals: list[int | None]


@dataclass(frozen=True)
class TurningPoint:
    round: int
    player_ids: list[str]
    behind_before: int
    most_behind: int


@dataclass(frozen=True)
class Story:
    game_id: str
    finish_at: int
    courses: list[Course]
    turning_point: TurningPoint | None


def game_story(stored: StoredGame) -> Story:
    totals = _totals_by_round(stored.outcome)
    courses = [Course(p, stored.names[p], totals[p]) for p in stored.game.players if p in totals]
    return Story(stored.id, stored.game.rules.finish_at, courses, turning_point(stored.outcome))


def turning_point(outcome: Outcome) -> TurningPoint | None:
    """Finds the round after which the winner was never behind again.

    In a shared win it is the round of the winner who got there last.
    """
    gaps = gaps_to_leader(outcome)
    since = {
        winner: max((n for n, gap in enumerate(gaps, 1) if gap.get(winner) != 0), default=0) + 1
        for winner in outcome.winners
    }
    number = max(since.values(), default=0)
    if not 1 <= number <= len(gaps):
        return None
    players = [winner for winner, first in since.items() if first == number]
    behind = [max(gap.get(player, 0) for player in players) for gap in gaps[: number - 1]]
    return TurningPoint(number, players, behind[-1] if behind else 0, max(behind, default=0))


def _totals_by_round(outcome: Outcome) -> dict[str, list[int | None]]:
    """Returns each player's total at the start and after each round, or None while absent."""
    rounds = counted_rounds(outcome)
    totals: dict[str, list[int | None]] = {}
    for scored in rounds:
        for score in scored.hands:
            course = totals.setdefault(score.hand.player, [None] * (len(rounds) + 1))
            course[scored.number - 1], course[scored.number] = score.before, score.total
    return totals
