"""Finding a game that is here already under another id, as when two phones kept score.

Nobody sits at two tables at once. So a game that shares a player with another that ran at the
same time may be that game, and a person is asked. Where the times cannot tell, the same night and
the same totals raise the question.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from difflib import SequenceMatcher
from itertools import product

from sqlalchemy import select

from lama_scorer.scoring import Outcome, Status
from lama_scorer.storage.database import db
from lama_scorer.storage.models import GameRow
from lama_scorer.storage.values import Start

from .clock import duration
from .stored_game import StoredGame

# A game whose end is not known is taken to go on this long after it was last heard of.
_SHORT_GAME = timedelta(minutes=15)
# Two phones' clocks differ, so a shorter gap between two games does not prove that they are two.
_CLOCK_ERROR = timedelta(minutes=5)


@dataclass(frozen=True)
class Sitting:
    """The players, totals and times of a game, which is all that the search for twins compares."""

    outcome: Outcome
    start: Start | None  # This is None or a bare date if the time is not known.
    # This is when its latest round was entered, or when it ended.
    played_at: datetime | None = None

    @classmethod
    def of(cls, stored: StoredGame) -> "Sitting":
        return cls(stored.outcome, stored.details.start, stored.row.played_at)

    @property
    def totals(self) -> dict[str, int | None]:
        return {standing.player: standing.total for standing in self.outcome.standings}

    @property
    def is_only_a_result(self) -> bool:
        """Tells whether only totals were entered, so that the time may be that of entering."""
        return self.outcome.reached_finish and not self.outcome.rounds

    @property
    def span(self) -> tuple[datetime, datetime] | None:
        if not isinstance(self.start, datetime):
            return None
        played = duration(self.start, self.played_at)
        if self.is_only_a_result and not played:
            return None
        is_over = played and self.outcome.status is not Status.ACTIVE
        end = self.start + (played or timedelta())
        return self.start, end if is_over else end + _SHORT_GAME


def games_of_night(group_id: str, night: date) -> list[StoredGame]:
    rows = select(GameRow).filter_by(group_id=group_id, night=night, deleted=False)
    return [StoredGame(row) for row in db.session.scalars(rows.order_by(GameRow.started_at))]


def find_twin(
    sitting: Sitting, that_night: Iterable[StoredGame], others: Collection[str] = ()
) -> StoredGame | None:
    """Finds the night's game that is likeliest to be this one, ignoring the ids in `others`."""

    def likelihood(game: StoredGame) -> tuple[bool, timedelta]:
        other = Sitting.of(game)
        return _have_same_totals(sitting, other), _overlap(sitting, other) or timedelta()

    games = (game for game in that_night if game.id not in others)
    return max(
        (g for g in games if are_twins(sitting, Sitting.of(g))), key=likelihood, default=None
    )


def are_twins(one: Sitting, other: Sitting) -> bool:
    """Tells whether two games of the same night may be one game."""
    if one.totals.keys().isdisjoint(other.totals):
        return False
    overlap = _overlap(one, other)
    if overlap is not None and overlap > timedelta():
        return True
    is_a_result = one.is_only_a_result or other.is_only_a_result
    times_cannot_tell = overlap is None or -overlap < _CLOCK_ERROR or is_a_result
    return times_cannot_tell and _have_same_totals(one, other)


def match_players(twin: StoredGame, outcome: Outcome, names: Mapping[str, str]) -> dict[str, str]:
    """Pairs a copy's unmatched players with those of `twin`, such as "John" with "Jon".

    Those with the most equal hands are paired first, and after that those with similar names.
    """
    ours, theirs = _points(twin.outcome), _points(outcome)

    def likeness(pair: tuple[str, str]) -> tuple[int, float]:
        their_id, our_id = pair
        similar = SequenceMatcher(None, names[their_id].lower(), twin.names[our_id].lower())
        return (theirs[their_id] & ours[our_id]).total(), similar.ratio()

    pairs = product((p for p in theirs if p not in ours), (p for p in ours if p not in theirs))
    matched: dict[str, str] = {}
    for their_id, our_id in sorted(pairs, key=likeness, reverse=True):
        if their_id not in matched and our_id not in matched.values():
            matched[their_id] = our_id
    return matched


def _points(outcome: Outcome) -> dict[str, Counter[tuple[int, int | None]]]:
    """Returns each player's points by round number, with the final total as round 0."""
    points = {s.player: Counter([(0, s.total)]) for s in outcome.standings}
    for scored in outcome.rounds:
        for score in scored.hands:
            points[score.hand.player][scored.number, score.points] += 1
    return points


def _overlap(one: Sitting, other: Sitting) -> timedelta | None:
    if not (one.span and other.span):
        return None
    return min(one.span[1], other.span[1]) - max(one.span[0], other.span[0])


def _have_same_totals(one: Sitting, other: Sitting) -> bool:
    """A player who is in only one of them may be in the other under another name."""
    ours, theirs = one.totals, other.totals
    shared_agree = all(ours[player] == theirs[player] for player in ours.keys() & theirs.keys())
    return (
        shared_agree and Counter(ours.values()) == Counter(theirs.values()) and any(ours.values())
    )
