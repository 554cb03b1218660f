"""The card values, and the ring in which they follow each other."""

from enum import StrEnum

from .wording import N_, Translate


class Card(StrEnum):
    ONE = "1"
    TWO = "2"
    THREE = "3"
    FOUR = "4"
    FIVE = "5"
    SIX = "6"
    LAMA = "lama"
    PINK = "pink"


NUMBERS = (Card.ONE, Card.TWO, Card.THREE, Card.FOUR, Card.FIVE, Card.SIX)
RING = (*NUMBERS, Card.LAMA)

_NAMES = {Card.LAMA: N_("llama"), Card.PINK: N_("pink llama")}


def card_name(card: Card, translate: Translate = str) -> str:
    return translate(_NAMES[card]) if card in _NAMES else card.value


def next_in_ring(card: Card) -> Card:
    return RING[(RING.index(card) + 1) % len(RING)]
