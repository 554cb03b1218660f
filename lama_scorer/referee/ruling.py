"""What a ruling is, and how it reads at a table with a given edition and house rules."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import NamedTuple

from lama_scorer.i18n import N_, _, translate
from lama_scorer.scoring import (
    CLASSIC,
    DICE,
    EDITIONS,
    MIN_PLAYERS,
    PARTY,
    USUAL_FINISH,
    Card,
    Edition,
    Rules,
    hand_points,
    worst_hand,
)

from .examples import Example, Scene


def with_discard_pile(edition: Edition) -> bool:
    return edition.has_discard_pile


class Basis(StrEnum):
    RULEBOOK = "rulebook"
    DERIVED = "derived"
    SECONDARY = "secondary"
    SUGGESTION = "suggestion"


BASIS_TEXTS = {
    Basis.RULEBOOK: N_("the rulebook"),
    Basis.DERIVED: N_("follows from the rulebook"),
    Basis.SECONDARY: N_("secondary sources, not checked against a rulebook"),
    Basis.SUGGESTION: N_("our suggestion, as the rules are silent"),
}


class Checker(StrEnum):
    PLAY = "play"
    HAND = "hand"


class Remedy(StrEnum):
    """How the app puts a slip right."""

    CORRECT = "correct"
    SEATS = "seats"


class Variant(NamedTuple):
    """What a ruling says instead at a table that has changed the `Rules` field named here."""

    setting: str
    verdict: str
    why: str


@dataclass(frozen=True, eq=False)
class Ruling:
    """Its texts are untranslated messages, which may use the placeholders of `facts`.

    The search may show it for any question. So the `verdict` is a statement that is true whatever
    was asked, and never a yes or a no.
    """

    id: str
    question: str
    verdict: str
    why: str
    examples: tuple[Example, ...]
    basis: tuple[Basis, ...] = (Basis.RULEBOOK,)
    belongs_to: Callable[[Edition], bool] = lambda _edition: True
    checker: Checker | None = None
    notes: Mapping[Edition, str] = field(default_factory=dict)
    house_rule: Variant | None = None
    remedy: Remedy | None = None

    @property
    def editions(self) -> list[Edition]:
        return list(filter(self.belongs_to, EDITIONS.values()))

    def note_for(self, edition: Edition) -> str | None:
        if self.belongs_to(edition):
            return translate(self.notes[edition]) if edition in self.notes else None
        name = translate(edition.name)
        return _("This is a rule of another edition. You are playing %(edition)s.", edition=name)


class Topic(NamedTuple):
    id: str
    title: str
    rulings: tuple[Ruling, ...]


@dataclass(frozen=True)
class Answer:
    """A ruling in the reader's language. `rules` are those that its examples follow."""

    ruling: Ruling
    rules: Rules
    question: str
    verdict: str
    why: str
    note: str | None
    is_house_rule: bool
    examples: list[Scene]

    @property
    def basis_text(self) -> str:
        if self.is_house_rule:
            return _("your house rule")
        return "; ".join(translate(BASIS_TEXTS[basis]) for basis in self.ruling.basis)


def answer(ruling: Ruling, in_play: Rules | None = None) -> Answer:
    """Without the rules `in_play`, the ruling is worded for the first edition that has it."""
    rules = in_play or Rules()
    if not ruling.belongs_to(rules.edition):
        rules = replace(rules, edition=ruling.editions[0])
    own = ruling.house_rule
    if own and getattr(rules, own.setting) == getattr(Rules(), own.setting):
        own = None
    numbers = facts(rules)
    return Answer(
        ruling,
        rules,
        question=translate(ruling.question),
        verdict=translate((own or ruling).verdict) % numbers,
        why=translate((own or ruling).why) % numbers,
        note=ruling.note_for(in_play.edition) if in_play else None,
        is_house_rule=own is not None,
        examples=[scene for example in ruling.examples for scene in example(rules)],
    )


def facts(rules: Rules) -> dict[str, int]:
    """Returns the numbers for a ruling's placeholders, so that no text has to repeat them."""
    return {
        "finish": rules.finish_at,
        "usual_finish": USUAL_FINISH,
        "worst": worst_hand(rules),
        "llama": hand_points([Card.LAMA], rules),
        "pink": hand_points([Card.PINK], Rules(PARTY)),
        "both": hand_points([Card.PINK, Card.LAMA], Rules(PARTY, pink_adds_to_lamas=True)),
        "fewest": MIN_PLAYERS,
        "most": max(CLASSIC.max_players, DICE.max_players),
        "most_in_party": PARTY.max_players,
    }
