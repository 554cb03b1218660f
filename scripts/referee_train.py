"""Train the referee's classifier on the example questions, and write its weights.

python -m scripts.referee_train

A line of an example file holds a question and its label, with a tab between. The label is one of:

- the ids of the rulings that answer it, the best first;
- the fields of the case that it names, as JSON;
- `uncovered`, `unrelated` or `last-hand`, as in `referee/classifier.py`.
"""

import gzip
import hashlib
import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import NamedTuple

from lama_scorer.referee.classifier import WEIGHT_SCALE, WEIGHTS, Classifier, features

QUESTIONS = Path(__file__).parents[1] / "tests/data/questions"
# Smaller weights change few answers, and would make the file several times as large.
_SMALLEST_WEIGHT = 0.05
_RULING_BY_KIND = {
    "hand": "count-once",
    "play": "play-card",
    "follow": "play-card",
    "out": "going-out",
    "finish": "game-end",
}


class LabelledQuestion(NamedTuple):
    language: str
    question: str
    label: str

    @property
    def case(self) -> dict[str, object]:
        return json.loads(self.label) if self.label.startswith("{") else {}

    @property
    def taught_label(self) -> str:
        """A question that names a case teaches the ruling behind that case."""
        if not self.case:
            return self.label.split()[0]
        ruling_id = _RULING_BY_KIND[str(self.case["kind"])]
        return "lama-order" if ruling_id == "play-card" and "lama" in self.label else ruling_id


def read_examples(folder: Path = QUESTIONS) -> list[LabelledQuestion]:
    return [
        LabelledQuestion(path.stem, *line.split("\t"))
        for path in sorted(folder.glob("*.tsv"))
        for line in path.read_text(encoding="utf-8").splitlines()
        if line and not line.startswith("#")
    ]


def digest_of(examples: Sequence[LabelledQuestion]) -> str:
    """Returns a digest that changes with the examples, and with how they are made into features."""
    taught = [(each.taught_label, *features(each.question)) for each in examples]
    return hashlib.sha256(json.dumps(taught).encode()).hexdigest()


def train(examples: Sequence[LabelledQuestion]) -> Classifier:
    # The tests import this module for the examples, and scikit-learn takes seconds to load.
    from sklearn.feature_extraction import DictVectorizer
    from sklearn.svm import LinearSVC

    counts = Counter(feature for each in examples for feature in set(features(each.question)))
    repeated = {feature: count for feature, count in counts.items() if count > 1}
    untrained = Classifier(digest_of(examples), len(examples), repeated, {}, {})
    vectorizer = DictVectorizer()
    matrix = vectorizer.fit_transform(untrained.vector(each.question) for each in examples)
    # LinearSVC takes only 32-bit indices.
    matrix.indices, matrix.indptr = matrix.indices.astype("int32"), matrix.indptr.astype("int32")
    model = LinearSVC(C=0.5, random_state=0).fit(matrix, [each.taught_label for each in examples])
    intercepts, weights = {}, {}
    for label, intercept, row in zip(model.classes_, model.intercept_, model.coef_, strict=True):
        intercepts[str(label)] = round(intercept * WEIGHT_SCALE)
        weights[str(label)] = {
            feature: round(weight * WEIGHT_SCALE)
            for feature, weight in zip(vectorizer.feature_names_, row.tolist(), strict=True)
            if abs(weight) >= _SMALLEST_WEIGHT
        }
    return replace(untrained, intercepts=intercepts, weights=weights)


if __name__ == "__main__":
    classifier = train(read_examples())
    written = json.dumps(asdict(classifier), separators=(",", ":"), sort_keys=True)
    WEIGHTS.write_bytes(gzip.compress(written.encode(), mtime=0))
    print(f"Trained on {classifier.example_count} examples: {WEIGHTS.stat().st_size} bytes.")
