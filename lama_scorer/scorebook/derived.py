"""What is stored beside a sheet for speed. All of it comes from replaying that sheet."""

from typing import Any

from lama_scorer.scoring import Game, Outcome, Status


def game_columns(game: Game, outcome: Outcome) -> dict[str, Any]:
    return {
        "edition": game.rules.edition.id,
        "status": outcome.status.value,
        "round_count": sum(scored.counted for scored in outcome.rounds),
    }


def seat_rows(game_id: str, outcome: Outcome) -> list[dict[str, Any]]:
    """Figures are filled in for a finished game only, so saving a round leaves the rows alone."""
    is_finished = outcome.status is Status.FINISHED
    return [
        {
            "game_id": game_id,
            "player_id": standing.player,
            "position": position,
            "total": standing.total if is_finished else None,
            "rank": standing.rank if is_finished else None,
        }
        for position, standing in enumerate(outcome.standings)
    ]
