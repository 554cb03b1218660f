"""The kinds of case. Each has a one-sentence `verdict`, and some a `headline` or a `reason`.

`rulings` names the rulings that a question with such a case may be about, the nearest first.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from lama_scorer.i18n import _, ngettext, translate
from lama_scorer.referee.checkers import (
    check_play,
    finish_sentence,
    going_out_sentence,
    play_sentence,
    what_fits,
)
from lama_scorer.referee.ruling import Checker
from lama_scorer.scoring import (
    Card,
    Hand,
    HandScore,
    Rules,
    explain_hand,
    may_play,
    playable_on,
    score_hand,
)


@dataclass(frozen=True)
class CheckerStart:
    """The values with which a checker opens. The checker itself is js/rules/checker.js."""

    kind: Checker
    rules: Rules
    cards: Sequence[str] = ()
    total: int | None = None
    triples: int = 0
    went_out: bool = False
    top: str | None = None
    card: str | None = None


@dataclass(frozen=True)
class HandCase:
    kind: ClassVar[str] = "hand"
    rules: Rules
    cards: tuple[Card, ...]
    before: int | None = None
    triples: int = 0

    @property
    def _score(self) -> HandScore:
        return score_hand(Hand("", self.cards, triples=self.triples), self.before or 0, self.rules)

    @property
    def points(self) -> int:
        return self._score.points

    @property
    def total(self) -> int | None:
        return None if self.before is None else self._score.total

    @property
    def ends_game(self) -> bool | None:
        return None if self.total is None else self.rules.ends_game(self.total)

    @property
    def headline(self) -> str:
        return ngettext("%(num)s point.", "%(num)s points.", self.points)

    @property
    def reason(self) -> str:
        return explain_hand(self._score, self.rules, translate)

    @property
    def verdict(self) -> str:
        cost = ngettext(
            "That hand costs %(num)s point", "That hand costs %(num)s points", self.points
        )
        if self.total is None:
            return f"{cost}."
        if self.ends_game:
            return _(
                "%(cost)s, which makes %(total)s and ends the game.", cost=cost, total=self.total
            )
        return _("%(cost)s, which makes %(total)s in all.", cost=cost, total=self.total)

    @property
    def rulings(self) -> tuple[str, ...]:
        nearest = {Card.PINK: "party-pink", Card.LAMA: "lama-points"}
        by_card = (ruling for card, ruling in nearest.items() if card in self.cards)
        return (*by_card, "count-once", "lama-points", *(["game-end"] if self.before else []))

    @property
    def checker(self) -> CheckerStart:
        return CheckerStart(Checker.HAND, self.rules, self.cards, self.before, self.triples)


@dataclass(frozen=True)
class OutCase:
    kind: ClassVar[str] = "out"
    rules: Rules
    before: int
    triples: int = 0

    @property
    def _score(self) -> HandScore:
        return score_hand(Hand("", (), triples=self.triples), self.before, self.rules)

    @property
    def returned(self) -> int:
        return self._score.returned

    @property
    def total(self) -> int:
        return self._score.total

    @property
    def headline(self) -> str:
        if not self.returned:
            return _("Nothing to return.")
        return ngettext("Return %(num)s point.", "Return %(num)s points.", self.returned)

    @property
    def reason(self) -> str:
        return explain_hand(self._score, self.rules, translate)

    @property
    def verdict(self) -> str:
        return going_out_sentence(self._score)

    @property
    def rulings(self) -> tuple[str, ...]:
        nearest = "going-out" if self.before else "no-tokens"
        return (nearest, "going-out", "swap-tokens", "party-tokens", "no-tokens")

    @property
    def checker(self) -> CheckerStart:
        return CheckerStart(Checker.HAND, self.rules, (), self.before, self.triples, went_out=True)


@dataclass(frozen=True)
class PlayCase:
    kind: ClassVar[str] = "play"
    rules: Rules
    top: Card
    card: Card

    @property
    def legal(self) -> bool:
        return may_play(self.card, self.top, self.rules.edition)

    @property
    def reason(self) -> str:
        return check_play(self.card, self.top, self.rules.edition).explanation

    @property
    def verdict(self) -> str:
        return play_sentence(self.card, self.top, self.rules.edition)

    @property
    def rulings(self) -> tuple[str, ...]:
        return _rulings_on_playing(self.top, self.card)

    @property
    def checker(self) -> CheckerStart:
        return CheckerStart(Checker.PLAY, self.rules, top=self.top, card=self.card)


@dataclass(frozen=True)
class FollowCase:
    kind: ClassVar[str] = "follow"
    rules: Rules
    top: Card

    @property
    def playable(self) -> tuple[Card, ...]:
        return playable_on(self.top, self.rules.edition)

    @property
    def verdict(self) -> str:
        return what_fits(self.top, self.rules.edition)

    @property
    def rulings(self) -> tuple[str, ...]:
        return _rulings_on_playing(self.top, self.playable[1])

    @property
    def checker(self) -> CheckerStart:
        return CheckerStart(Checker.PLAY, self.rules, top=self.top)


@dataclass(frozen=True)
class FinishCase:
    kind: ClassVar[str] = "finish"
    rulings: ClassVar[tuple[str, ...]] = ("game-end",)
    checker: ClassVar[None] = None
    rules: Rules
    reached: int

    @property
    def ends_game(self) -> bool:
        return self.rules.ends_game(self.reached)

    @property
    def verdict(self) -> str:
        return finish_sentence(self.reached, self.rules)


Case = HandCase | OutCase | PlayCase | FollowCase | FinishCase


def _rulings_on_playing(top: Card, card: Card) -> tuple[str, ...]:
    if Card.PINK in (top, card):
        return ("party-pink", "lama-order", "play-card")
    if Card.LAMA in (top, card) or (top, card) == (Card.SIX, Card.ONE):
        return ("lama-order", "play-card", "first-card")
    return ("play-card", "lama-order", "colours", "first-card")
