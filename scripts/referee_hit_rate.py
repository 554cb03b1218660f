"""Measure how often the referee finds the right ruling, on files of labelled questions.

python -m scripts.referee_hit_rate [--misses] [FILE ...]
"""

import argparse
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from lama_scorer.i18n import LANGUAGES
from lama_scorer.referee.search import find_rulings

QUESTIONS = Path(__file__).parents[1] / "tests/data/questions"


class Trial(NamedTuple):
    """A question with no `right` ruling is unrelated, and should find nothing."""

    language: str
    question: str
    right: list[str]
    found: list[str]

    def is_hit(self, within: int = 1) -> bool:
        if not self.right:
            return not self.found
        return any(ruling_id in self.right for ruling_id in self.found[:within])


def trials_of(path: Path) -> list[Trial]:
    """A line holds the page's language, a question, and the right ids, with tabs between."""
    trials = []
    for line in path.read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("#"):
            language, question, right = [*line.split("\t"), ""][:3]
            found = [ruling.id for ruling in find_rulings(question, language)]
            trials.append(Trial(language, question, right.replace(",", " ").split(), found))
    return trials


def summary(trials: Sequence[Trial]) -> str:
    related = [trial for trial in trials if trial.right]
    unrelated = [trial for trial in trials if not trial.right]
    return (
        f"first {_share(related, 1)}, top three {_share(related, 3)}, "
        f"unrelated refused {_share(unrelated, 1)}"
    )


def _share(trials: Sequence[Trial], within: int) -> str:
    hits = sum(trial.is_hit(within) for trial in trials)
    return f"{hits}/{len(trials)} ({hits / len(trials):.1%})" if trials else "none asked"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, default=sorted(QUESTIONS.glob("*.tsv")))
    parser.add_argument("--misses", action="store_true", help="list the questions that fail")
    arguments = parser.parse_args()
    for path in arguments.files:
        trials = trials_of(path)
        print(f"{path.name}: {summary(trials)}")
        for language in LANGUAGES:
            print(f"  {language}: {summary([t for t in trials if t.language == language])}")
        for trial in trials if arguments.misses else ():
            if not trial.is_hit():
                print(f"    {trial.question}: wanted {trial.right}, found {trial.found[:3]}")


if __name__ == "__main__":
    main()
