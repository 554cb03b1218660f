"""What one cell says about a hand. Sums are parsed, never evaluated."""

import re
from functools import lru_cache
from typing import NamedTuple

from lama_scorer.scoring import NUMBERS, Card, Hand

MINUS_SIGNS = str.maketrans("−–—‒‑", "-----")

_OUT = {"out", "went out", "ut", "ute", "gikk ut", "raus"}
_CARDS = {card.value: card for card in Card} | {
    **dict.fromkeys(("l", "llama", "10"), Card.LAMA),
    **dict.fromkeys(("p", "rosa"), Card.PINK),
}
_WHOLE_NUMBER = re.compile(r"([+-]?) ?([0-9]{1,6})(?:[.,]0+)?")
_SUM = re.compile(r"=?[0-9]{1,3}(?: ?\+ ?[0-9]{1,3})*")
_PINK_LAMA = re.compile(r"(?:pink|pinkes|rosa) l?lama")
_LONGEST = 200


class Entry(NamedTuple):
    """A hand without its player."""

    cards: tuple[Card, ...] | None = None
    points: int | None = None
    return_token: int | None = None

    def of(self, player: str) -> Hand:
        return Hand(player, self.cards, self.points, self.return_token)


def whole_number(text: str) -> int | None:
    found = _WHOLE_NUMBER.fullmatch(text.translate(MINUS_SIGNS).removeprefix("'"))
    return int(found[1] + found[2]) if found else None


def readings(text: str) -> tuple[Entry, ...]:
    """None if the text is no hand. Two, cards and then a sum, where these differ: `5+5`."""
    return _readings(text.casefold()) if len(text) <= _LONGEST else ()


@lru_cache(maxsize=4096)
def _readings(text: str) -> tuple[Entry, ...]:
    number = whole_number(text)
    if text in _OUT or number == 0:
        return (Entry(cards=()),)
    if number is not None:
        return (Entry(points=number) if number > 0 else Entry((), return_token=-number),)
    cards = _cards(text)
    if not _SUM.fullmatch(text):
        return (Entry(cards),) if cards else ()
    as_sum = Entry(points=sum(map(int, text.removeprefix("=").split("+"))))
    if not cards:
        return (as_sum,)
    return (Entry(cards),) if len(set(cards)) == len(cards) else (Entry(cards), as_sum)


def _cards(text: str) -> tuple[Card, ...] | None:
    words = re.findall(r"[^\s,;+]+", _PINK_LAMA.sub("pink", text))
    if len(words) == 1 and "l" in text and set(words[0]) <= {*NUMBERS, "l"}:
        words = list(words[0])  # 35L
    return tuple(_CARDS[word] for word in words) if all(w in _CARDS for w in words) else None
