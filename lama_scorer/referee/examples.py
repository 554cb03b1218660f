"""The examples that illustrate a ruling. They take their numbers from scoring."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from lama_scorer.i18n import _
from lama_scorer.scoring import Card, Rules, counting_cards, hand_points, ranks, token_pile

from .checkers import check_cards, check_play, finish_sentence, going_out_sentence, play_sentence

FACE_DOWN = "?"


class Piece(NamedTuple):
    """The kinds are card, free (it costs nothing), plus, back, die, token and then (an arrow)."""

    kind: str
    value: str = ""


@dataclass(frozen=True)
class Scene:
    pieces: Sequence[Piece]
    caption: str
    legal: bool | None = None


Example = Callable[[Rules], list[Scene]]
_THEN = Piece("then")


def picture(written: str, caption: str, dice: str = "", legal: bool | None = None) -> Example:
    """Draws the cards as written, where `?` lies face down, `4+` has a plus and `>` is an arrow."""

    def draw(_rules: Rules) -> list[Scene]:
        rolled = [*(Piece("die", face) for face in dice.split()), _THEN] if dice else []
        return [Scene([*rolled, *map(_piece, written.split())], _(caption), legal)]

    return draw


def play(top: str, card: str) -> Example:
    def draw(rules: Rules) -> list[Scene]:
        edition = rules.edition
        played, lying = edition.read_card(card), edition.read_card(top)
        check = check_play(played, lying, edition)
        caption = f"{play_sentence(played, lying, edition)} {check.explanation}"
        return [Scene([_piece(top), _THEN, _piece(card)], caption, check.legal)]

    return draw


def hand(written: str, total: int = 0, triples: int = 0) -> Example:
    def draw(rules: Rules) -> list[Scene]:
        check = check_cards(_read(written, rules), total, rules, triples)
        caption = _for_these_cards(check.explanation)
        return [Scene(hand_pieces(written.split(), rules), caption)]

    return draw


def going_out(last_card: str, total: int) -> Example:
    def draw(rules: Rules) -> list[Scene]:
        check = check_cards((), total, rules)
        returned = _tokens(check.score.returned, rules)
        pieces = [_piece(last_card), *([_THEN, *returned] if returned else [])]
        return [Scene(pieces, going_out_sentence(check.score))]

    return draw


def paid_in_tokens(written: str) -> Example:
    def draw(rules: Rules) -> list[Scene]:
        check = check_cards(_read(written, rules), 0, rules)
        pieces = [*hand_pieces(written.split(), rules), _THEN, *_tokens(check.score.total, rules)]
        return [Scene(pieces, _for_these_cards(check.explanation))]

    return draw


def near_the_finish(written: str, short_by: int) -> Example:
    """Draws a hand that leaves its owner `short_by` points below the finish."""

    def draw(rules: Rules) -> list[Scene]:
        cards = _read(written, rules)
        check = check_cards(cards, rules.finish_at - short_by - hand_points(cards, rules), rules)
        finish = finish_sentence(check.score.total, rules)
        caption = f"{_for_these_cards(check.explanation)} {finish}"
        return [Scene(hand_pieces(written.split(), rules), caption)]

    return draw


def places(*written: str) -> Example:
    """Draws one hand for each player, ranked as if it were all that they had collected."""

    def draw(rules: Rules) -> list[Scene]:
        totals = {cards: hand_points(cards.split(), rules) for cards in written}
        return [
            Scene(
                hand_pieces(cards.split(), rules),
                _("Here, %(total)s points take place %(place)s.", total=totals[cards], place=place),
            )
            for cards, place in ranks(totals).items()
        ]

    return draw


def hand_pieces(written: Sequence[str], rules: Rules) -> list[Piece]:
    """The first card of each value that counts is drawn solid, and the others as free."""
    cards = [rules.edition.read_card(card) for card in written]
    counting = counting_cards(cards, rules)
    return [
        _piece(written[place])
        if card in counting and cards.index(card) == place
        else Piece("free", card.value)
        for place, card in enumerate(cards)
    ]


def _for_these_cards(explanation: str) -> str:
    return _("With these cards: %(sum)s.", sum=explanation)


def _read(written: str, rules: Rules) -> list[Card]:
    return [rules.edition.read_card(card) for card in written.split()]


def _piece(written: str) -> Piece:
    if written == ">":
        return _THEN
    if written == FACE_DOWN:
        return Piece("back")
    return Piece("plus" if written.endswith("+") else "card", written.removesuffix("+"))


def _tokens(total: int, rules: Rules) -> list[Piece]:
    pile = token_pile(total, rules.edition.tokens)
    return [Piece("token", token.colour) for token, count in pile.items() for _n in range(count)]
