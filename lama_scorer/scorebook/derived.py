"""What is stored beside a game for lists and statistics. All of it comes from its replay."""

from collections import Counter
from typing import TypedDict

from lama_scorer.scoring import Card, Game, HandScore, Outcome, RoundScore, Standing, Status
from lama_scorer.storage.values import SeatFigures

_LAMAS = frozenset({Card.LAMA, Card.PINK})


class GameColumns(TypedDict):
    edition: str
    status: str
    round_count: int


class SeatColumns(TypedDict):
    player_id: str
    position: int
    total: int | None
    rank: int | None
    figures: SeatFigures | None


def game_columns(game: Game, outcome: Outcome) -> GameColumns:
    return {
        "edition": game.rules.edition.id,
        "status": outcome.status.value,
        "round_count": len(counted_rounds(outcome)),
    }


def seat_columns(outcome: Outcome) -> list[SeatColumns]:
    """Figures are filled in for a finished game only, so saving a round leaves the seats alone."""
    is_finished = outcome.status is Status.FINISHED
    figures = _figures(outcome) if is_finished else {}
    return [
        {
            "player_id": standing.player,
            "position": position,
            "total": standing.total if is_finished else None,
            "rank": standing.rank if is_finished else None,
            "figures": figures.get(standing.player),
        }
        for position, standing in enumerate(outcome.standings)
    ]


def counted_rounds(outcome: Outcome) -> list[RoundScore]:
    return [scored for scored in outcome.rounds if scored.counted]


def gaps_to_leader(outcome: Outcome) -> list[dict[str, int]]:
    """Returns the points behind the leader after each round. A leaver is never the leader."""
    placed = {standing.player for standing in outcome.standings if standing.rank is not None}
    totals: dict[str, int] = {}
    gaps = []
    for scored in counted_rounds(outcome):
        totals.update((s.hand.player, s.total) for s in scored.hands if s.hand.player in placed)
        lead = min(totals.values(), default=0)
        gaps.append({player: total - lead for player, total in totals.items()})
    return gaps


def _figures(outcome: Outcome) -> dict[str, SeatFigures]:
    """Sums up the hands of everybody who has a place, or who played a round before leaving."""
    scores: dict[str, list[HandScore]] = {standing.player: [] for standing in outcome.standings}
    for scored in counted_rounds(outcome):
        for score in scored.hands:
            scores[score.hand.player].append(score)
    gaps = gaps_to_leader(outcome)
    return {
        standing.player: _figures_of_seat(standing, scores[standing.player], gaps)
        for standing in outcome.standings
        if standing.rank is not None or scores[standing.player]
    }


def _figures_of_seat(
    standing: Standing, scores: list[HandScore], gaps: list[dict[str, int]]
) -> SeatFigures:
    known = [set(score.hand.cards) for score in scores if score.hand.cards is not None]
    return {
        "rounds": len(scores),
        "points": sum(score.points for score in scores),
        "outs": sum(score.hand.went_out for score in scores),
        "shed": sum(score.out_token for score in scores),
        "known_hands": len(known),
        "lama_hands": sum(not _LAMAS.isdisjoint(cards) for cards in known),
        "held": dict(Counter(card.value for cards in known for card in sorted(cards))),
        "worst_hand": max((score.points for score in scores), default=0),
        "worst_gap": max((gap.get(standing.player, 0) for gap in gaps), default=0),
    }
