"""What an import asks where a file proves nothing, and the options that answer it."""

import datetime
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import NamedTuple

from lama_scorer.errors import Conflict, Invalid
from lama_scorer.i18n import N_, _
from lama_scorer.scorebook.stored_game import StoredGame
from lama_scorer.scoring import USUAL_FINISH

from .errors import excerpt

# The options that answer with one of a few words, and what each word is called on a page.
CHOICES = {
    "numbers": {
        "points": N_("Points per round"),
        "totals": N_("Running totals"),
        "results": N_("Final totals, a game on each line"),
    },
    "plus": {"cards": N_("Two cards: 5 points"), "sum": N_("A sum: 10 points")},
    "date_order": {
        "day_first": N_("The day comes first"),
        "month_first": N_("The month comes first"),
    },
    "unproved": {"add": N_("Yes, import it"), "skip": N_("No, leave it out")},
    "corrected": {
        "keep": N_("The same game: keep it as it is"),
        "replace": N_("The same game: correct it"),
        "add": N_("Another game: count both"),
    },
}
QUESTIONS = (*CHOICES, "players", "roles", "date")
NO_PLAYER = ""  # the answer to "Who is this?" for a heading that names nobody


class ColumnRole(StrEnum):
    PLAYER = "player"  # the scores of the player who is named on top
    NAME = "name"  # the players' names, where each has lines of their own
    POINTS = "points"  # the scores of whoever the line names
    TOTAL = "total"  # checked against the scores, and not counted
    ROUND = "round"
    GAME = "game"
    DATE = "date"
    TIME = "time"
    EDITION = "edition"
    LOCATION = "location"
    IGNORE = "ignore"


@dataclass(frozen=True)
class Options:
    """Each of the first eight answers all the questions of its kind."""

    numbers: str | None = None
    plus: str | None = None
    date_order: str | None = None
    unproved: str | None = None
    corrected: str | None = None
    date: datetime.date | None = None
    # From a name in the file to the name or id of the player who is meant.
    players: Mapping[str, str] = field(default_factory=dict)
    # From a column's top cell, by its address (E1, Easter!E1) or its text, to what it holds.
    roles: Mapping[str, ColumnRole] = field(default_factory=dict)
    # From the id of a single question to its answer.
    answers: Mapping[str, str] = field(default_factory=dict)
    accept: bool = False  # take the proposals for whatever is not answered
    edition: str | None = None  # else the one in a sheet's title, else classic
    finish_at: int = USUAL_FINISH
    listed: int | None = None  # how many games the report lists; by default all


class Choice(NamedTuple):
    value: str
    label: str


@dataclass(frozen=True)
class Question:
    option: str
    where: str
    reason: str
    proposal: str
    choices: tuple[Choice, ...] = ()  # empty where the answer is a name or a date
    name: str | None = None  # as it is written, in a question about a name
    before: StoredGame | None = None  # the game that is here, in a question about two games
    after: StoredGame | None = None  # the file's game
    answer: str | None = None

    @property
    def id(self) -> str:
        return f"{self.option}:{self.name or self.where}"

    @property
    def action(self) -> str:
        """The answer, or else the proposal, so that a preview can show the games as proposed."""
        return self.proposal if self.answer is None else self.answer


class OpenQuestions(Conflict):
    code = "open_questions"
    template = N_("Nothing was imported, as the file leaves questions open. %(question)s")

    def __init__(self, questions: Sequence[Question]) -> None:
        super().__init__(question=questions[0].reason)
        self.questions = questions


class ImpossibleAnswer(Invalid):
    code, field = "impossible_answer", "answers"
    template = N_("“%(text)s” is no answer to this question: %(question)s")

    def __init__(self, question: Question, answer: str) -> None:
        super().__init__(text=excerpt(answer), question=question.reason)


def choices_of(option: str, *values: str) -> tuple[Choice, ...]:
    """The named choices of an option, or all of them."""
    return tuple(Choice(value, _(CHOICES[option][value])) for value in values or CHOICES[option])


def with_answer(question: Question, options: Options) -> Question:
    """Its own answer counts first, then the option of its kind, then an accepted proposal."""
    answer = options.answers.get(question.id, question.answer)
    allowed = CHOICES.get(question.option, dict(question.choices))
    if answer is not None and allowed and answer not in allowed:
        raise ImpossibleAnswer(question, answer)
    if answer is None and question.option in CHOICES:
        answer = getattr(options, question.option)
    if answer is None and options.accept:
        answer = question.proposal
    return replace(question, answer=answer)


def who_is(name: str, where: str, proposal: str) -> Question:
    reason = _("Who is “%(text)s”?", text=excerpt(name))
    return Question("players", where, reason, proposal, name=name)
