"""Text that people type: cleaned for storing, and folded for matching and sorting."""

import unicodedata

from lama_scorer.i18n import language

from .errors import ControlCharacters, EmptyName, TextTooLong
from .limits import MAX_NAME_LENGTH, MAX_NOTE_LENGTH, MAX_PLACE_LENGTH

# Direction overrides would garble the text around a name; the last two are illegal in XML.
_FORBIDDEN = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069\ufffe\uffff")
# Unicode counts these as letters or symbols, but they are drawn as nothing.
_BLANKS = frozenset("\u115f\u1160\u3164\uffa0\u2800\ufffc\U0001d159")
_AFTER_Z = {"nb": str.maketrans({"æ": "{", "ä": "{", "ø": "|", "ö": "|", "å": "}"})}
_UNDECOMPOSABLE = str.maketrans({"æ": "ae", "ø": "o"})


def clean_name(written: str, field: str = "name") -> str:
    name = clean_line(written, field, MAX_NAME_LENGTH)
    if is_blank(name):
        raise EmptyName(field)
    return name


def clean_place(written: str | None, field: str = "location") -> str | None:
    return clean_line(written or "", field, MAX_PLACE_LENGTH) or None


def clean_note(written: str | None) -> str | None:
    note = unicodedata.normalize("NFC", (written or "").replace("\r\n", "\n").strip())
    _refuse_controls(note.replace("\n", "").replace("\t", ""), "note")
    return _within(note, "note", MAX_NOTE_LENGTH) or None


def is_blank(text: str) -> bool:
    return not any(map(_is_visible, text))


def name_key(name: str) -> str:
    """Returns a key that is equal for names that differ only in case, spacing or Unicode form."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    visible = "".join(char for char in folded if unicodedata.category(char) != "Cf")
    return " ".join(visible.split())


def alphabetical(name: str) -> tuple[str, str]:
    """Sorts in the reader's alphabet: Norwegian ends in æ, ø and å, and German files ä under a."""
    key = name_key(name).translate(_AFTER_Z.get(language(), _UNDECOMPOSABLE))
    letters = (c for c in unicodedata.normalize("NFD", key) if not unicodedata.combining(c))
    return "".join(letters), name


def clean_line(written: str, field: str, limit: int) -> str:
    _refuse_controls(written, field)
    return _within(unicodedata.normalize("NFC", " ".join(written.split())), field, limit)


def _is_visible(char: str) -> bool:
    """An unassigned character may be an emoji that is newer than this Python."""
    category = unicodedata.category(char)
    is_new_emoji = category == "Cn" and "\U0001f000" <= char <= "\U0001fbff"
    return is_new_emoji or (category[0] in "LNPS" and char not in _BLANKS)


def _refuse_controls(text: str, field: str) -> None:
    if any(char in _FORBIDDEN or unicodedata.category(char) in ("Cc", "Cs") for char in text):
        raise ControlCharacters(field)


def _within(text: str, field: str, limit: int) -> str:
    if len(text) > limit:
        raise TextTooLong(field, start=text[:20], limit=limit)
    return text
