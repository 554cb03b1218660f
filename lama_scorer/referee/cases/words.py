"""A question as a row of tagged words. The files in words/ list each language's words by tag."""

import re
import tomllib
from collections.abc import Collection, Iterator, Mapping, Sequence
from difflib import get_close_matches
from functools import cache
from itertools import product
from pathlib import Path
from typing import NamedTuple

from lama_scorer.referee.text import normalised

WORDS = Path(__file__).parent / "words"
# Nobody needs more words to name a case, and the limit bounds what a question can cost.
MOST_WORDS = 50

_LONGEST_PHRASE = 6
_DIGITS = re.compile(r"([0-9]+)(s|ere?n?e?|en)?")
_TOKEN = re.compile(rf"{_DIGITS.pattern}(?![a-z])|[0-9]+|[^\W\d_]+|[^\s\"“”„«»-]")
_CARDS_RUN_TOGETHER = re.compile(r"\b(?:[1-6]{3,9}|(?=\w*[1-6])(?=\w*l)[1-6l]{2,9})\b")
_RANGE = re.compile(r"(?<![\d-])(\d)[-–](\d)(?![\d-])")
_SIGNS = {"+": "plus", "&": "and", "=": "cost", "×": "times", "*": "times", "~": "about"}
_SIGNS |= dict.fromkeys(",.;:?!/()–—…", "pause")


class Word(NamedTuple):
    """`value` is the number or the card that the word stands for, or else the word itself."""

    tag: str
    value: str
    is_digits: bool = False


Phrases = Mapping[tuple[str, ...], Word]


def tagged(question: str, language: str, names: Collection[str] = ()) -> list[Word]:
    """Reads the question in the language that knows most of it, or else in the page's.

    One of the players' `names` is tagged `person`.
    """
    typed = _tokens(question)
    if len(typed) > MOST_WORDS:
        return [*tagged(" ".join(typed[:MOST_WORDS]), language), Word("unclear", "")]
    players = {_tokens(name): Word("person", name) for name in names}
    in_each = {code: _tagged(typed, phrases, players) for code, phrases in _word_lists().items()}
    best = min(in_each, key=lambda code: (_unknown_count(in_each[code]), code != language))
    return [_as_card(word, best) if word.tag == "unknown" else word for word in in_each[best]]


def _tokens(text: str) -> tuple[str, ...]:
    """Splits "226L" into its cards, joins "5-er", and marks "1-6" as no exact list."""
    text = re.sub(r"(?<=\d)-(?=e)", "", normalised(text))
    text = _CARDS_RUN_TOGETHER.sub(lambda cards: " ".join(cards[0]), _RANGE.sub(r"\1~\2", text))
    return tuple(token[0] for token in _TOKEN.finditer(text))


def _tagged(typed: tuple[str, ...], phrases: Phrases, players: Phrases) -> list[Word]:
    words = []
    while typed:
        starts = (typed[:length] for length in range(_LONGEST_PHRASE, 0, -1))
        phrase = next((each for each in starts if each in phrases or each in players), typed[:1])
        word = phrases.get(phrase) or _unlisted(phrase[0])
        # A player who is called A or En cannot be told from the word.
        may_be_a_name = word.tag in ("person", "unknown") or len(phrase) > 1
        words.append(players.get(phrase, word) if may_be_a_name else word)
        typed = typed[len(phrase) :]
    return words


def _unlisted(token: str) -> Word:
    if digits := _DIGITS.fullmatch(token):
        tag = {None: "number", "er": "card", "eren": "card"}.get(digits[2], "cards")
        return Word(tag, str(int(digits[1])), is_digits=True)
    return Word(_SIGNS.get(token, "unknown"), token)


def _unknown_count(words: Sequence[Word]) -> int:
    return sum(word.tag == "unknown" for word in words)


def _as_card(word: Word, language: str) -> Word:
    """Takes a word for a card if only doubled letters differ. Other near misses are `unclear`."""
    spelling = _undoubled(word.value)
    if (card := _card_names(language).get(spelling)) and card.tag != "number":
        return card
    in_any_language = [name for code in _word_lists() for name in _card_names(code)]
    is_near = "lama" in spelling or get_close_matches(spelling, in_any_language, cutoff=0.82)
    return Word("unclear", word.value) if is_near or word.value == "🦙" else word


def _undoubled(word: str) -> str:
    return re.sub(r"(.)\1+", r"\1", word)


@cache
def _card_names(language: str) -> dict[str, Word]:
    return {
        _undoubled(phrase[0]): word
        for phrase, word in _word_lists()[language].items()
        if len(phrase) == 1 and word.tag in ("number", "card", "cards") and len(word.value) != 2
    }


@cache
def _word_lists() -> dict[str, Phrases]:
    return {path.stem: _read_word_list(path) for path in sorted(WORDS.glob("*.toml"))}


def _read_word_list(path: Path) -> Phrases:
    written = tomllib.loads(path.read_text(encoding="utf-8"))
    listed: dict[tuple[str, ...], Word] = {}
    for tag, entries in written["words"].items():
        listed |= {phrase: Word(tag, phrase[0]) for phrase in _phrases(entries)}
    for tag in ("number", "card", "cards", "count", "token"):
        for value, entries in written[tag].items():
            listed |= dict.fromkeys(_phrases(entries), Word(tag, value))
    compounds = written["compounds"]
    for tens, (unit, units) in product(range(20, 70, 10), enumerate(compounds["units"], start=1)):
        for shape in compounds["shapes"]:
            for first, second in product(written["number"][str(tens)].split(), units.split()):
                compound = _tokens(shape.format(tens=first, unit=second))
                listed[compound] = Word("number", str(tens + unit))
    return listed


def _phrases(entries: str) -> Iterator[tuple[str, ...]]:
    """The entry `go/went_out` stands for "go out" and "went out"."""
    for entry in entries.split():
        for words in product(*(place.split("/") for place in entry.split("_"))):
            yield _tokens(" ".join(words))
