"""Results in words."""

from collections import Counter
from collections.abc import Iterator, Sequence

from .cards import Card, card_name
from .editions import USUAL_RULES, Rules
from .hands import HandScore, counting_cards, hand_points
from .replay import Outcome, Status
from .wording import N_, Translate


def explain_cards(
    cards: Sequence[Card], rules: Rules = USUAL_RULES, translate: Translate = str
) -> str:
    """For example "3 + 5 + llama = 18; the second 3 is free"."""
    counting = counting_cards(cards, rules)
    terms = " + ".join(card_name(card, translate) for card in counting)
    points = str(hand_points(cards, rules))
    clauses = [points if terms in ("", points) else f"{terms} = {points}"]
    copies = Counter(cards)
    for card in rules.edition.cards:
        if copies[card] and card not in counting:
            clauses.append(translate(N_("plain llamas are free beside the pink one")))
        elif copies[card] > 1:
            details = {"card": card_name(card, translate), "count": copies[card]}
            clauses.append(translate(_repeat_clause(card, copies[card])) % details)
    return "; ".join(clauses)


def explain_hand(score: HandScore, rules: Rules = USUAL_RULES, translate: Translate = str) -> str:
    """Every step from the total before a hand to the total after it."""
    return "; ".join(_steps(score, rules, translate))


def explain_outcome(
    outcome: Outcome, rules: Rules = USUAL_RULES, translate: Translate = str
) -> str:
    if outcome.status is Status.ABANDONED:
        template = N_("The game was abandoned, so nobody wins.")
    elif outcome.status is Status.ACTIVE:
        template = N_("Nobody has reached %(finish)s yet.")
    elif not outcome.rounds:
        template = N_("Only the result of this game is known.")
    elif outcome.reached_finish:
        template = N_("A total reached %(finish)s, so the lowest total wins.")
    else:
        template = N_("The game was stopped early, so the lowest total wins.")
    return translate(template) % {"finish": rules.finish_at}


def _repeat_clause(card: Card, count: int) -> str:
    if card is Card.LAMA:
        return N_("%(count)s llamas count as one")
    if count == 2:
        return N_("the second %(card)s is free")
    return N_("%(count)s cards of value %(card)s count as one")


def _steps(score: HandScore, rules: Rules, translate: Translate) -> Iterator[str]:
    for token in score.triple_tokens:
        if token:
            yield translate(N_("three llamas rolled: %(token)s back")) % {"token": token}
        else:
            yield translate(N_("three llamas rolled, with no token to return"))
    if score.hand.cards:
        yield explain_cards(score.hand.cards, rules, translate)
    elif not score.hand.went_out:
        yield translate(N_("entered as points: %(points)s")) % {"points": score.points}
    elif score.out_token:
        yield translate(N_("went out: %(token)s back")) % {"token": score.out_token}
    elif score.total:
        yield translate(N_("went out and chose to return nothing"))
    else:
        yield translate(N_("went out, with no token to return"))
    if score.before and (score.returned or score.points):
        changes = [f"− {token}" for token in (*score.triple_tokens, score.out_token) if token]
        changes += [f"+ {score.points}"] if score.points else []
        arithmetic = f"{score.before} {' '.join(changes)} = {score.total}"
        yield translate(N_("total %(sum)s")) % {"sum": arithmetic}
