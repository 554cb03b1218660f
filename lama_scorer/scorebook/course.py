"""How a game went: everybody's total, and their distance to the leader, round by round."""

from lama_scorer.scoring import Outcome, RoundScore


def counted_rounds(outcome: Outcome) -> list[RoundScore]:
    return [scored for scored in outcome.rounds if scored.counted]


def totals_by_round(outcome: Outcome) -> dict[str, list[int | None]]:
    """Index 0 is the start and index n follows round n. None means not at the table."""
    rounds = counted_rounds(outcome)
    totals: dict[str, list[int | None]] = {}
    for scored in rounds:
        for score in scored.hands:
            course = totals.setdefault(score.hand.player, [None] * (len(rounds) + 1))
            course[scored.number - 1], course[scored.number] = score.before, score.total
    return totals


def gaps_to_leader(outcome: Outcome) -> list[dict[str, int]]:
    """After each round, the points behind the leader. One who has left is never the leader."""
    placed = {standing.player for standing in outcome.standings if standing.rank is not None}
    totals: dict[str, int] = {}
    gaps = []
    for scored in counted_rounds(outcome):
        totals.update((s.hand.player, s.total) for s in scored.hands if s.hand.player in placed)
        lead = min(totals.values(), default=0)
        gaps.append({player: total - lead for player, total in totals.items()})
    return gaps
