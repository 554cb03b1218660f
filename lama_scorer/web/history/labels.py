"""Names made short enough for the edge of a chart, and still told apart."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

WIDEST_LABEL = 108
_FONT_SIZE = 12
_MOST_LETTERS = 16
# In em, and generous: the reader's font is not known here.
_WIDTHS = (
    (re.compile(r"[ijlI .,'’]"), 0.39),
    (re.compile(r"[frt-]"), 0.5),
    (re.compile(r"[a-ln-vx-z0-9ßø]"), 0.72),
    (re.compile(r"[A-LN-VX-ZØ]"), 0.88),
    (re.compile(r"[ŒЉЊЖШЩЮ\u0460-\u052f]"), 1.42),
    (re.compile(r"[\x00-\u045f…]"), 1.12),
)
_ANY_OTHER = 1.4


def width_of(text: str) -> float:
    # Accents take no room of their own, except the one that stands beside its l.
    parts = unicodedata.normalize("NFD", text).replace("l\N{COMBINING CARON}", "l’")
    letters = (c for c in parts if not unicodedata.combining(c))
    ems = (next((em for kind, em in _WIDTHS if kind.match(c)), _ANY_OTHER) for c in letters)
    return _FONT_SIZE * sum(ems)


def short_names(names: Sequence[str]) -> list[str]:
    """Each name in its plainest form that could be nobody else's. The last resort is a number."""
    forms = [[form for form in _forms(name) if _fits(form)] for name in names]
    labels = []
    for place, name in enumerate(names):
        others = {form.casefold() for own in forms[:place] + forms[place + 1 :] for form in own}
        telling = (form for form in forms[place] if form == name or form.casefold() not in others)
        labels.append(next(telling, None) or _cut(name, f" {place + 1}"))
    return labels


def _forms(name: str) -> Iterator[str]:
    first, *later = re.findall(r"[^\s-]+", name) or [name]
    yield from (name.split()[0], name, first, _cut(first))
    yield from (f"{first} {part[0]}." for part in later)
    yield from (f"{first[0]}. {part}" for part in later)
    yield from (_cut(first, f" {part[0]}.") for part in later)
    if not _fits(name):
        yield _cut(name, name[-3:])


def _cut(text: str, ending: str = "") -> str:
    longest = min(len(text), _MOST_LETTERS)
    shorter = (f"{text[:length].rstrip(' -')}…{ending}" for length in range(longest, 0, -1))
    return text + ending if _fits(text + ending) else next(filter(_fits, shorter), ending)


def _fits(text: str) -> bool:
    return width_of(text) <= WIDEST_LABEL
