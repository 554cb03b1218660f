"""Which rulings and house rulings are nearest to a question."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from lama_scorer.scoring import DICE, Edition
from lama_scorer.storage.models import HouseRuling

from .classifier import LAST_HAND, UNRELATED, Vector, dot_product, trained_classifier
from .ruling import Ruling
from .rulings import RULINGS

MOST_RESULTS = 5
# The best label is well ahead if it leads every other by this much.
_WELL_AHEAD = 0.35
# A score is about 1 for a question like a label's examples, and about -1 for one unlike them.
_LOWEST_SURE_SCORE = -0.1
_LOWEST_LIKELY_SCORE = -0.35
_LOWEST_NEAR_SCORE = -0.8
# These are cosines between two questions.
_SAME_SUBJECT = 0.3
_SAME_WORDS = 0.6
# A group may have a hundred long house rulings, and their openings tell what they are about.
_SUBJECT_LENGTH = 120
# A turn goes differently in Dice, so there these rulings stand in for those of the card game.
_IN_DICE = {
    "turn": "dice-turn",
    "play-card": "dice-turn",
    "one-card": "dice-turn",
    "forced-play": "dice-turn",
    "setup": "dice-turn",
    "draw-then-play": "dice-miss",
    "draw-pile-empty": "dice-miss",
    "last-player": "dice-miss",
}


@dataclass(frozen=True)
class Ranking:
    """The classifier's scores for one question, by label."""

    scores: Mapping[str, float]

    @property
    def best_label(self) -> str:
        return max(self.scores, key=self.scores.__getitem__)

    @property
    def rulings(self) -> list[Ruling]:
        """Returns the nearest rulings first, and none for a question about something else."""
        ids = sorted(RULINGS.keys() & self.scores.keys(), key=lambda id_: (-self.scores[id_], id_))
        lowest = max(_LOWEST_NEAR_SCORE, self.scores[UNRELATED])
        if self.scores[ids[0]] < lowest:
            return []
        return [RULINGS[id_] for id_ in ids[:MOST_RESULTS]]

    @property
    def sure(self) -> bool:
        best, second = sorted(self.scores.values(), reverse=True)[:2]
        is_ahead = best - second >= _WELL_AHEAD and best >= _LOWEST_SURE_SCORE
        return is_ahead and self.best_label in RULINGS

    def lead_over(self, labels: Iterable[str]) -> float:
        """Returns how far the best label is ahead of the best of these."""
        own = max(self.scores.get(label, -1) for label in labels)
        return self.scores[self.best_label] - own


def rank(question: str, edition: Edition | None = None) -> Ranking:
    scores = trained_classifier().scores(question)
    # Outside a game there is no hand to show, and the ruling on counting is the nearest answer.
    scores["count-once"] = max(scores["count-once"], scores[LAST_HAND] - _WELL_AHEAD)
    if edition is DICE:
        for replaced, in_dice in _IN_DICE.items():
            scores[in_dice] = max(scores[in_dice], scores.pop(replaced))
    return Ranking(scores)


def house_rulings_on(ruling: Ruling, decided: Iterable[HouseRuling]) -> list[HouseRuling]:
    return [each for each in decided if _subject(each.question).ruling is ruling]


def house_rulings_near(
    question: str, sure_of: Ruling | None, decided: Sequence[HouseRuling]
) -> list[HouseRuling]:
    """Finds the house rulings on the same ruling or in much the same words, the nearest first.

    Where the referee is `sure_of` a ruling, a few words in common are not enough.
    """
    if not decided:
        return []
    asked, near = _subject(question), {}
    ruling = sure_of or asked.ruling
    for each in decided:
        subject = _subject(each.question)
        likeness = dot_product(asked.rare_words, subject.rare_words)
        is_alike = likeness >= (_SAME_WORDS if sure_of else _SAME_SUBJECT)
        if is_alike or (ruling and ruling is subject.ruling):
            near[each] = likeness
    return sorted(near, key=near.__getitem__, reverse=True)[:MOST_RESULTS]


class _Subject(NamedTuple):
    ruling: Ruling | None
    rare_words: Vector


@lru_cache(maxsize=512)
def _subject(question: str) -> _Subject:
    question = question[:_SUBJECT_LENGTH]
    ranking = rank(question)
    label = ranking.best_label
    ruling = RULINGS.get(label) if ranking.scores[label] >= _LOWEST_LIKELY_SCORE else None
    # Squaring lets "fell" and "missing" outweigh the "a card" that two questions share.
    squares = {name: value**2 for name, value in trained_classifier().vector(question).items()}
    length = math.hypot(*squares.values())
    return _Subject(ruling, {name: value / length for name, value in squares.items()})
