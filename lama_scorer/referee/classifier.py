"""Scores a question for each label of the example questions, with a linear model.

A question is a bag of features: its words, its pairs of words, and the pieces of three to five
letters in its words. The pieces let it get by without a stemmer or a spelling corrector: "reshufle"
shares "resh" and "shuf" with "reshuffle". A label's score is the sum of its weights for those
features. `scripts/referee_train.py` learns the weights.
"""

import gzip
import json
import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path

from .text import MAX_QUESTION_LENGTH, normalised

WEIGHTS = Path(__file__).with_name("weights.json.gz")
# The weights are stored as whole hundredths, which keeps the file small.
WEIGHT_SCALE = 100

# Most labels are ids of rulings. "uncovered" marks a question about the game that no ruling
# answers, and needs no handling: when it scores highest, the referee is sure of no ruling.
UNRELATED = "unrelated"  # The question is about something else.
LAST_HAND = "last-hand"  # It asks how a player's points came about.

Vector = Mapping[str, float]


@dataclass(frozen=True)
class Classifier:
    """`digest` identifies the examples that it was trained on.

    `frequencies` says how many of the `example_count` examples have each feature, and `weights`
    holds each label's weights by feature.
    """

    digest: str
    example_count: int
    frequencies: Mapping[str, int]
    intercepts: Mapping[str, int]
    weights: Mapping[str, Mapping[str, int]]

    def vector(self, question: str) -> Vector:
        """Returns the TF-IDF unit vector. Unseen features weigh most, which lowers all scores."""
        rarity = {
            feature: 1 + math.log(self.example_count / self.frequencies.get(feature, 1))
            for feature in features(question)
        }
        length = math.hypot(*rarity.values())
        return {feature: value / length for feature, value in rarity.items()}

    def scores(self, question: str) -> dict[str, float]:
        vector = self.vector(question)
        return {
            label: (self.intercepts[label] + dot_product(vector, weights)) / WEIGHT_SCALE
            for label, weights in self.weights.items()
        }


@cache
def trained_classifier() -> Classifier:
    return Classifier(**json.loads(gzip.decompress(WEIGHTS.read_bytes())))


def features(question: str) -> Iterator[str]:
    words = re.findall(r"\d+|[^\W\d_]+", normalised(question)[:MAX_QUESTION_LENGTH])
    yield from (f"<{word}>" for word in words)
    yield from (f"{first} {second}" for first, second in pairwise(words))
    for word in words:
        marked = f"<{word}>"
        for size in (3, 4, 5):
            yield from (marked[start : start + size] for start in range(len(marked) - size + 1))


def dot_product(one: Vector, other: Vector) -> float:
    return math.fsum(one[feature] * other[feature] for feature in one.keys() & other.keys())
