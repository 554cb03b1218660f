"""Measure how often the referee answers rightly, on questions that it was not trained on.

python -m scripts.referee_measure [--misses] [FOLDER]

The folder holds a file for each language, in the format that `referee_train.py` describes.
"""

import argparse
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from lama_scorer.api.rules.schemas import CaseSchema
from lama_scorer.referee.advice import Advice, consult
from lama_scorer.referee.rulings import RULINGS

from .referee_train import QUESTIONS, LabelledQuestion, read_examples


@dataclass(frozen=True)
class Trial:
    example: LabelledQuestion
    advice: Advice

    @property
    def case(self) -> dict[str, object]:
        return dict(CaseSchema().dump(self.advice.case)) if self.advice.case else {}

    def names_a_case(self) -> bool:
        return bool(self.example.case)

    def has_a_ruling(self) -> bool:
        return self.example.label.split()[0] in RULINGS

    def has_no_ruling(self) -> bool:
        return not (self.names_a_case() or self.has_a_ruling())

    def has_right_case(self) -> bool:
        return self.names_a_case() and self.example.case.items() <= self.case.items()

    def leads_to_the_cards(self) -> bool:
        return self.has_right_case() or self.advice.unsettled is not None

    def has_wrong_case(self) -> bool:
        """A question that is labelled with a ruling may get a case that this ruling is behind."""
        if self.advice.case is None or self.has_right_case():
            return False
        return set(self.example.label.split()).isdisjoint(self.advice.case.rulings)

    def has_right_ruling(self, within: int = 3) -> bool:
        return any(each.id in self.example.label.split() for each in self.advice.rulings[:within])

    def is_sure_and_right(self) -> bool:
        return self.advice.sure and self.has_right_ruling(within=1)

    def is_sure_and_wrong(self) -> bool:
        if self.advice.case:
            return self.has_wrong_case()
        if self.names_a_case():
            return self.advice.sure and self.advice.rulings[0].id != self.example.taught_label
        return self.advice.sure and not self.has_right_ruling(within=1)


Test = Callable[[Trial], bool]
# Each measure has a name, the questions that it is taken on, what it counts, and if that is good.
MEASURES: list[tuple[str, Test, Test, bool]] = [
    ("named cases worked out", Trial.names_a_case, Trial.has_right_case, True),
    ("worked out, or the checker opens", Trial.names_a_case, Trial.leads_to_the_cards, True),
    ("right ruling among the three", Trial.has_a_ruling, Trial.has_right_ruling, True),
    ("right ruling, and sure", Trial.has_a_ruling, Trial.is_sure_and_right, True),
    ("sure although no ruling answers", Trial.has_no_ruling, Trial.is_sure_and_wrong, False),
    ("wrong case", bool, Trial.has_wrong_case, False),
    ("sure and wrong", bool, Trial.is_sure_and_wrong, False),
]


def trial_of(example: LabelledQuestion) -> Trial:
    return Trial(example, consult(example.question, example.language))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=QUESTIONS / "unseen")
    parser.add_argument("--misses", action="store_true", help="list the questions that fail")
    arguments = parser.parse_args()
    trials = [trial_of(example) for example in read_examples(arguments.folder)]
    for name, applies, holds, is_good in MEASURES:
        asked = list(filter(applies, trials))
        count = sum(map(holds, asked))
        print(f"{name}: {count} of {len(asked)} ({count / max(len(asked), 1):.1%})")
        for trial in asked if arguments.misses else ():
            if holds(trial) != is_good:
                given = trial.case or [ruling.id for ruling in trial.advice.rulings[:3]]
                print(f"    {trial.example.question}: wanted {trial.example.label}, got {given}")


if __name__ == "__main__":
    main()
