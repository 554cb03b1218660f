"""The cards and numbers that a question mentions: "three fours", "31 points", "two blacks"."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from lama_scorer.scoring import NUMBERS

from .words import Word

_NAMES_A_CARD = ("number", "card", "cards")
_ARTICLES = ("a", "the")
_MOST_COPIES = 8
_END = Word("stop", "")


class Kind(Enum):
    CARD = auto()
    NUMBER = auto()  # It is an amount of points, which may be given in tokens.
    OTHER = auto()  # It counts something else, as in "3 players".
    ASIDE = auto()  # It does not change a case, as in "game 2" and "no llama".


@dataclass(frozen=True)
class Mention:
    """A card or number in the words from `start` to `end`.

    `before` and `after` hold the tags on either side. It `is_bare` if it is a number with nothing
    to say that it is a card, unlike "a 5" or "fives".
    """

    kind: Kind
    value: str
    start: int
    end: int
    count: int = 1
    is_bare: bool = False
    is_ambiguous: bool = False
    before: str = ""
    after: str = ""

    @property
    def is_counted(self) -> bool:
        """Tells whether a count is given, as in "two fives" but not in "fives"."""
        return self.count > 1 and self.end - self.start > 1

    def follows(self, pattern: str) -> bool:
        return bool(re.search(f"(^| )({pattern})$", self.before))

    def precedes(self, pattern: str) -> bool:
        return bool(re.match(f"({pattern})( |$)", self.after))


def mentions_in(words: Sequence[Word]) -> list[Mention]:
    padded = [*words, _END, _END, _END]
    tags = [word.tag for word in words]
    mentions: list[Mention] = []
    place = 0
    while place < len(words):
        if mention := _tokens_at(padded, place) or _card_or_number_at(padded, place):
            if mention.value in ("lama", "pink") and padded[place - 1].tag in ("no", "not"):
                is_one_of_several = padded[mention.end].tag in ("and", "or", "number")
                mention = replace(
                    mention, kind=Kind.ASIDE, start=place - 1, is_ambiguous=is_one_of_several
                )
            before, after = ["start", *tags[: mention.start]], [*tags[mention.end :], "stop"]
            mentions.append(_in_context(mention, " ".join(before), " ".join(after)))
        place = mention.end if mention else place + 1
    return mentions


def _tokens_at(words: Sequence[Word], start: int) -> Mention | None:
    """Adds up a pile such as "two blacks and a white"."""
    amount, token = words[start : start + 2]
    if amount.tag not in ("number", "a") or token.tag != "token":
        return None
    points = int(token.value) * (int(amount.value) if amount.tag == "number" else 1)
    end = start + 2 + (words[start + 2].tag == "chips")
    if rest := _tokens_at(words, end + (words[end].tag in ("and", "pause", "plus"))):
        points, end = points + int(rest.value), rest.end
    return Mention(Kind.NUMBER, str(points), start, end)


def _card_or_number_at(words: Sequence[Word], start: int) -> Mention | None:
    first = start + (words[start].tag in _ARTICLES)
    if words[first].tag not in (*_NAMES_A_CARD, "count") or _tokens_at(words, first):
        return None
    last, is_ambiguous = _counted_card(words, first)
    card = words[last]
    if first == last and card.tag == "number":
        has_article = first > start and words[first + 1].tag != "points"
        # The Norwegian "en to tre" is either "a 2 and a 3" or "1, 2, 3".
        is_ambiguous |= has_article and not card.is_digits and words[first + 1].tag == "number"
        kind = Kind.CARD if card.value in NUMBERS else Kind.OTHER if has_article else Kind.NUMBER
        return Mention(kind, card.value, start, last + 1, 1, not has_article, is_ambiguous)
    # A plural without a count is taken as two, since more would cost the same.
    count = int(words[first].value) if last > first else 2 if card.tag == "cards" else 1
    is_ambiguous |= not 0 < count <= _MOST_COPIES
    count = min(count, _MOST_COPIES)
    return Mention(Kind.CARD, card.value, start, last + 1, count, False, is_ambiguous)


def _counted_card(words: Sequence[Word], at: int) -> tuple[int, bool]:
    """Finds the card that the word at `at` counts, and says whether that reading is in doubt.

    A word that counts no card gets its own position back.
    """
    word, following = words[at], words[at + 1]
    if word.tag == "count" or (word.tag, following.tag) == ("number", "times"):
        card = at + 1 + (word.tag == "number")
        card += words[card].tag in _ARTICLES
        if words[card].tag not in _NAMES_A_CARD:
            return at, True
        # "4x2" is four 2s or two 4s, while "2x5" is hardly five 2s.
        is_a_product = following.value in ("x", "×", "*") and words[card].tag == "number"
        count, value = word.value, words[card].value
        return card, is_a_product and not (count == value or int(count) <= 3 < int(value))
    if word.tag == "number" and following.tag == "cards" and int(word.value) > _MOST_COPIES:
        return at + 1, True
    if word.tag == "number" and following.tag in _NAMES_A_CARD and int(word.value) <= _MOST_COPIES:
        counts = _counts_the_next(words, at)
        return at + bool(counts), counts is None
    return at, False


def _counts_the_next(words: Sequence[Word], at: int) -> bool | None:
    """Tells whether a number counts the card after it or is a card itself, or None if unclear."""
    previous, number, card, following = (words[at + step] for step in (-1, 0, 1, 2))
    continues_a_row = previous.tag in ("number", "card") and previous.is_digits == number.is_digits
    goes_on = following.tag in ("number", "card")
    if card.tag == "cards" or (card.tag == "card" and card.value in NUMBERS):
        return None if continues_a_row else True
    if previous.tag in (*_ARTICLES, "on") or continues_a_row:
        return False
    if number.value == "1" and not goes_on:
        # Both "one llama" and "2 fives and 1 llama" have a single llama.
        is_counting = not number.is_digits or any(word.tag == "cards" for word in words)
        if is_counting and not (number.is_digits and card.is_digits):
            return True
    if card.tag == "card":
        return False if goes_on or (number.is_digits and int(number.value) > 3) else None
    if number.is_digits == card.is_digits:
        return False if number.is_digits or goes_on else None
    return None if goes_on or number.is_digits else True


def _in_context(mention: Mention, before: str, after: str) -> Mention:
    """Decides from its neighbours what a number is a number of."""
    mention = replace(mention, before=before, after=after)
    another = "(pause |and |or )*(a |the )?(number|card|cards)"
    if not mention.is_bare:
        return mention
    if mention.follows("round|game") and not mention.precedes("points|number|card"):
        if mention.kind is Kind.CARD and not mention.precedes(another):
            return replace(mention, kind=Kind.ASIDE)
        return replace(mention, is_ambiguous=mention.kind is Kind.CARD)
    # One player has a card or a total. What "we" play may be teams, as in "2 on 2".
    if mention.follows("we( play| have| out \\w+)?"):
        return replace(mention, is_ambiguous=True)
    if mention.precedes("noun|round|cardword|chips|others") and not mention.follows("on"):
        return replace(mention, kind=Kind.OTHER)
    # "I'm on 5" is a total.
    if mention.follows("(start|pause|and|link) (me|they|person)( be)? (on|at)"):
        is_in_a_list = mention.kind is Kind.CARD and mention.precedes(another)
        return mention if is_in_a_list else replace(mention, kind=Kind.NUMBER)
    # In "3 3 6 points?" the 6 ends a row of cards.
    ends_a_row = mention.follows("start( number| card| pause| plus)* (number|card|plus)")
    ends_a_row |= mention.follows("start( number pause){2,}")
    if mention.precedes("points") and not ends_a_row:
        return _as_amount(mention)
    return mention


def _as_amount(mention: Mention) -> Mention:
    is_in_a_list = mention.follows("(number|card|cards)( pause)?") and mention.kind is Kind.CARD
    return replace(mention, kind=Kind.NUMBER, is_ambiguous=is_in_a_list)
