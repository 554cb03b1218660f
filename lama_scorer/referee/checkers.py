"""Scoring's answers about a play, a hand or a total, in sentences that are true on their own."""

from collections.abc import Sequence
from dataclasses import dataclass

from lama_scorer.i18n import _, translate
from lama_scorer.scoring import (
    Card,
    Edition,
    Hand,
    HandScore,
    Rules,
    card_name,
    check_copies,
    check_hand,
    check_token_choice,
    explain_hand,
    may_play,
    playable_on,
    score_hand,
)

MAX_CARDS = 100


@dataclass(frozen=True)
class PlayCheck:
    legal: bool
    explanation: str
    playable: tuple[Card, ...] = ()


@dataclass(frozen=True)
class HandCheck:
    score: HandScore
    ends_game: bool
    explanation: str


def check_play(card: Card, top: Card, edition: Edition) -> PlayCheck:
    if not edition.has_discard_pile:
        reason = _("In Dice no card goes on another: you shed a card when a die shows its value.")
        return PlayCheck(False, reason)
    legal = may_play(card, top, edition)
    reason = _why_it_fits(card, top, edition) if legal else what_fits(top, edition)
    return PlayCheck(legal, reason, playable_on(top, edition))


def what_fits(top: Card, edition: Edition) -> str:
    same, following, *wild = map(_name, playable_on(top, edition))
    names = {"top": _name(top), "same": same, "following": following}
    if wild and top not in edition.wild_cards:
        return _("On %(top)s, only %(same)s, %(following)s or the pink llama fits.", **names)
    return _("On %(top)s, only %(same)s or %(following)s fits.", **names)


def play_sentence(card: Card, top: Card, edition: Edition) -> str:
    # Only the first letter changes, since German has a capital in "pinkes Lama".
    played = _name(card)
    names = {"card": played[0].upper() + played[1:], "top": _name(top)}
    if may_play(card, top, edition):
        return _("%(card)s goes on %(top)s.", **names)
    return _("%(card)s does not go on %(top)s.", **names)


def going_out_sentence(score: HandScore) -> str:
    if not score.returned:
        return _("With no points there is nothing to return, so the total stays 0.")
    numbers = {"before": score.before, "returned": score.returned, "total": score.total}
    return _("Going out on %(before)s returns %(returned)s, which leaves %(total)s.", **numbers)


def finish_sentence(total: int, rules: Rules) -> str:
    numbers = {"total": total, "finish": rules.finish_at}
    if rules.ends_game(total):
        return _("A total of %(total)s ends the game, as %(finish)s is enough.", **numbers)
    return _("A total of %(total)s does not end the game: that takes %(finish)s.", **numbers)


def check_cards(
    cards: Sequence[Card],
    total: int,
    rules: Rules,
    triples: int = 0,
    return_token: int | None = None,
) -> HandCheck:
    """Scores a hand, where no cards means going out. An impossible hand raises a ScoringError."""
    hand = Hand(_("This player"), tuple(cards), None, return_token, triples)
    check_hand(hand, rules)
    check_copies(cards, rules.edition)
    score = score_hand(hand, total, rules)
    check_token_choice(score)
    return HandCheck(score, rules.ends_game(score.total), explain_hand(score, rules, translate))


def _why_it_fits(card: Card, top: Card, edition: Edition) -> str:
    if card in edition.wild_cards:
        return _("The pink llama goes on any card.")
    if top in edition.wild_cards:
        return _("The pink llama is followed like a plain one.")
    if card is top:
        return _("The same value always fits.")
    return _("In the ring, %(card)s comes right after %(top)s.", card=_name(card), top=_name(top))


def _name(card: Card) -> str:
    return card_name(card, translate)
