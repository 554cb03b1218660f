"""The checkers as forms. Each tap submits the form, so its whole state is in the address.

A tapped button follows the hidden field of the same name, and the last value counts.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from flask import request

from lama_scorer.referee.checkers import (
    MAX_CARDS,
    MAX_TOTAL,
    HandCheck,
    PlayCheck,
    check_cards,
    check_play,
    no_discard_pile,
    what_fits,
)
from lama_scorer.referee.examples import Piece, hand_pieces
from lama_scorer.scoring import EDITIONS, MAX_TRIPLES, Card, Edition, Rules, ScoringError

_OUT = "out"


@dataclass(frozen=True)
class PlayForm:
    rules: Rules
    top: Card | None
    card: Card | None

    @property
    def check(self) -> PlayCheck | None:
        if self.top and self.card and self.rules.edition.has_discard_pile:
            return check_play(self.card, self.top, self.rules.edition)
        return None

    @property
    def hint(self) -> str | None:
        """What can be said before both cards are chosen."""
        if not self.rules.edition.has_discard_pile:
            return no_discard_pile()
        return what_fits(self.top, self.rules.edition) if self.top else None


@dataclass(frozen=True)
class HandForm:
    rules: Rules
    cards: list[Card]
    total: int
    triples: int
    went_out: bool

    @property
    def written(self) -> str:
        return _OUT if self.went_out else " ".join(self.cards)

    @property
    def check(self) -> HandCheck | None:
        """There is no verdict before a card or Out is tapped."""
        if not (self.cards or self.went_out):
            return None
        return check_cards(self.cards, self.total, self.rules, self.triples)

    @property
    def pieces(self) -> list[Piece]:
        return hand_pieces(self.cards, self.rules)


def play_form(rules: Rules, card: Card | None = None, top: Card | None = None) -> PlayForm:
    """`card` and `top` are shown until others are tapped."""
    rules = _chosen_rules(rules)
    return PlayForm(
        rules,
        top=next(_cards(rules.edition, [_last("top") or top or ""]), None),
        card=next(_cards(rules.edition, [_last("card") or card or ""]), None),
    )


def hand_form(rules: Rules) -> HandForm:
    rules = _chosen_rules(rules)
    edition = rules.edition
    written = [*_last("cards").split()[:MAX_CARDS], _last("add")]
    kept = [card for place, card in enumerate(written) if str(place) != _last("remove")]
    went_out = _last("cards") == _OUT and not _last("add")
    cards: list[Card] = []
    for card in _cards(edition, kept):
        if cards.count(card) < edition.copies(card):
            cards.append(card)
    return HandForm(
        rules,
        sorted(cards, key=edition.cards.index),
        total=_number("total", MAX_TOTAL),
        triples=_number("triples", MAX_TRIPLES) if edition.has_triples else 0,
        went_out=went_out,
    )


def _chosen_rules(rules: Rules) -> Rules:
    adds = {"yes": True, "no": False}.get(_last("pink_adds"), rules.pink_adds_to_lamas)
    edition = EDITIONS.get(_last("edition"), rules.edition)
    return replace(rules, edition=edition, pink_adds_to_lamas=adds)


def _cards(edition: Edition, written: list[str]) -> Iterator[Card]:
    """A card that the edition lacks is dropped, as after switching from Party."""
    for card in written:
        with suppress(ScoringError):
            yield edition.read_card(card)


def _number(name: str, highest: int) -> int:
    try:
        return min(max(int(_last(name)), 0), highest)
    except ValueError:
        return 0


def _last(name: str) -> str:
    return ["", *request.args.getlist(name)][-1]
