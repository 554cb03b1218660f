"""A question in the one spelling that the classifier and the case reader work with."""

import re
import unicodedata

MAX_QUESTION_LENGTH = 500

_LETTERS = str.maketrans({"æ": "a", "ø": "o", "'": "", "’": "", "`": ""})
_SPELLED_OUT_ACCENT = re.compile(r"(?<=[aou])e|(?<=a)a")


def is_too_long(question: str) -> bool:
    """One character can normalise to eighteen, so the limit holds both before and afterwards."""
    return len(question) > MAX_QUESTION_LENGTH or len(normalised(question)) > MAX_QUESTION_LENGTH


def normalised(text: str) -> str:
    """Lowers the case and drops accents, so that zählt, zaehlt and zahlt are one word."""
    letters = unicodedata.normalize("NFKD", text.replace("´", "")).casefold().translate(_LETTERS)
    unaccented = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return _SPELLED_OUT_ACCENT.sub("", unaccented)
