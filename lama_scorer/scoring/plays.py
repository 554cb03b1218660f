"""Which card may go on which."""

from .cards import Card, next_in_ring
from .editions import CLASSIC, Edition


def playable_on(top: Card, edition: Edition = CLASSIC) -> tuple[Card, ...]:
    """The same value, the next one in the ring, then any wild card."""
    value = edition.wild_cards.get(top, top)
    return (value, next_in_ring(value), *edition.wild_cards)


def may_play(card: Card, top: Card, edition: Edition = CLASSIC) -> bool:
    return card in playable_on(top, edition)
