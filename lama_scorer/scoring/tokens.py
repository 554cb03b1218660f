"""Tokens. They may be swapped at any time, so a total alone says which ones a player can hold."""

from collections.abc import Sequence
from typing import NamedTuple


class Token(NamedTuple):
    value: int
    colour: str


WHITE = Token(1, "white")
BLACK = Token(10, "black")
PINK = Token(20, "pink")


def token_pile(total: int, tokens: Sequence[Token]) -> dict[Token, int]:
    """The fewest tokens that make up `total`, largest first."""
    pile = {}
    for token in sorted(tokens, reverse=True):
        pile[token], total = divmod(total, token.value)
    return pile


def token_returned(total: int, tokens: Sequence[Token], chosen: int | None = None) -> int:
    """The value of the largest token that `total` covers, and that is no larger than `chosen`."""
    ceiling = total if chosen is None else min(total, chosen)
    return max((token.value for token in tokens if token.value <= ceiling), default=0)
