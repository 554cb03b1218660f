"""Totals, places and winners, worked out afresh from what was entered."""

from collections.abc import Container, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from .game import Ending, Game, Join, Result, Round
from .hands import HandScore, score_hand


class Status(StrEnum):
    ACTIVE = "active"
    FINISHED = "finished"
    ABANDONED = "abandoned"


class Presence(StrEnum):
    SEATED = "seated"
    LEFT = "left"
    TOO_LATE = "too_late"  # joined after what a correction has made the last round


class Standing(NamedTuple):
    player: str
    total: int | None
    rank: int | None
    presence: Presence = Presence.SEATED
    starting_points: int = 0


class RoundScore(NamedTuple):
    number: int
    id: int
    counted: bool
    hands: tuple[HandScore, ...]


@dataclass(frozen=True, slots=True)
class Outcome:
    status: Status
    standings: tuple[Standing, ...]
    rounds: tuple[RoundScore, ...] = ()
    next_starter: str | None = None
    reached_finish: bool = False

    @property
    def winners(self) -> list[str]:
        if self.status is not Status.FINISHED:
            return []
        return [standing.player for standing in self.standings if standing.rank == 1]

    @property
    def seated(self) -> list[str]:
        return [s.player for s in self.standings if s.presence is Presence.SEATED]

    @property
    def latecomer_points(self) -> int:
        """The table's average, rounded up."""
        totals = [s.total or 0 for s in self.standings if s.presence is Presence.SEATED]
        return -(-sum(totals) // len(totals))


def ranks(totals: Mapping[str, int]) -> dict[str, int]:
    """Lowest first; equal totals share a place, so places run 1, 1, 3."""
    ordered = sorted(totals.values())
    return {player: ordered.index(total) + 1 for player, total in totals.items()}


def replay(game: Game) -> Outcome:
    """Score a game that `check_game` accepts."""
    if game.result is not None:
        return _outcome_of_result(game, game.result)
    starts = {seat.player: seat.starting_points for seat in game.seats}
    totals = dict(starts)
    presence = dict.fromkeys(starts, Presence.SEATED)
    rounds: list[RoundScore] = []
    over = False
    for event in game.events:
        if isinstance(event, Round):
            scores = tuple(score_hand(h, totals[h.player], game.rules) for h in event.hands)
            if over:
                scores = tuple(map(_uncounted, scores))
            rounds.append(RoundScore(len(rounds) + 1, event.id, not over, scores))
            totals.update((score.hand.player, score.total) for score in scores)
            over = over or game.rules.ends_game(max(score.total for score in scores))
        elif isinstance(event, Join):
            starts.setdefault(event.player, event.starting_points)
            totals.setdefault(event.player, event.starting_points)
            unchanged = presence.get(event.player, Presence.TOO_LATE)
            presence[event.player] = unchanged if over else Presence.SEATED
        elif not over:
            presence[event.player] = Presence.LEFT

    places = ranks({p: total for p, total in totals.items() if presence[p] is Presence.SEATED})
    standings = (
        Standing(p, totals[p], places.get(p), presence[p], starts[p]) for p in game.players
    )
    status = _status(game, over)
    is_due = status is Status.ACTIVE and rounds and game.rules.edition.starter_is_known
    starter = _next_starter(rounds[-1], places) if is_due else None
    return Outcome(status, tuple(standings), tuple(rounds), starter, over)


def _uncounted(score: HandScore) -> HandScore:
    return score._replace(triple_tokens=(), out_token=0, total=score.before)


def _status(game: Game, over: bool) -> Status:
    if game.ending is Ending.ABANDONED:
        return Status.ABANDONED
    return Status.FINISHED if over or game.ending else Status.ACTIVE


def _next_starter(last: RoundScore, seated: Container[str]) -> str | None:
    """Whoever last played a card starts, which the hands tell only if somebody went out."""
    out = (score.hand.player for score in last.hands if score.hand.went_out)
    return next((player for player in out if player in seated), None)


def _outcome_of_result(game: Game, result: Result) -> Outcome:
    players = game.players
    if all(player in result.totals for player in players):
        places = ranks(result.totals)
    else:
        places = ranks({player: int(player not in result.winners) for player in players})
    standings = tuple(Standing(p, result.totals.get(p), places[p]) for p in players)
    return Outcome(_status(game, over=True), standings, reached_finish=True)
