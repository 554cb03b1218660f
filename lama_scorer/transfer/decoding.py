"""From bytes to text, and from text to numbers, JSON or XML, within the limits."""

import json
import re
from collections.abc import Callable
from typing import Any, NoReturn
from xml.parsers import expat

import chardet

from lama_scorer.i18n import N_

from .errors import MAX_JSON_VALUES, MAX_NESTING, OverTheLimit, UnreadableFile

UNKNOWN_FORMAT = N_(
    "This kind of file cannot be read. Use a score sheet (CSV or xlsx), a file from BG Stats or "
    "BoardGameGeek, or an export from here."
)
_TOO_DEEP = N_("The file is nested more than %(limit)s levels deep.")
TOO_MANY_ITEMS = N_("The file holds too many entries to be read. Split it, and import the parts.")
_LONGEST_TAG = 1_000_000
_MINUS_SIGNS = str.maketrans("−–—‒‑", "-----")
_TERM = r"([+-]?) ?([0-9]{1,15})(?:[.,]0+)?"
_SUM = re.compile(rf"{_TERM}(?: ?(?=[+-]){_TERM}){{0,200}}(?: ?[+-])?")
# Without the list, a quarter of Nordic sheets in Windows-1252 are taken for something else.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "cp850", "mac-roman"),
)


def decode(data: bytes) -> str:
    encoding = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1)[
        "encoding"
    ]
    if encoding is None:
        raise UnreadableFile(UNKNOWN_FORMAT)
    return data.decode(encoding, "replace").rstrip("\x1a")


def with_plain_minus(text: str) -> str:
    return text.translate(_MINUS_SIGNS)


def parse_number(written: object, *, allow_sum: bool = False) -> int | None:
    """A whole number such as `12`, `−4` or `12,0`. A sum may be unfinished: `12+9`, `27+`."""
    text = with_plain_minus(str(written)).strip()
    if not re.fullmatch(_SUM if allow_sum else _TERM, text):
        return None
    return sum(int(sign + digits) for sign, digits in re.findall(_TERM, text))


def parse_json(text: str, *, any_size: bool = False) -> Any:
    # Parsing takes up to thirty times the memory of the text, so the counting comes first.
    values = 3 * text.count("{") + text.count("[") + text.count(",")
    if values > MAX_JSON_VALUES and not any_size:
        raise OverTheLimit(TOO_MANY_ITEMS)
    try:
        document = json.loads(text)
    except RecursionError as error:
        raise OverTheLimit(_TOO_DEEP, limit=MAX_NESTING) from error
    except ValueError as error:
        raise _broken(getattr(error, "lineno", 1)) from error
    level = [document]
    for _depth in range(MAX_NESTING):
        level = [
            inner
            for outer in level
            for inner in (outer.values() if isinstance(outer, dict) else outer)
            if isinstance(inner, dict | list)
        ]
    if level:
        raise OverTheLimit(_TOO_DEEP, limit=MAX_NESTING)
    return document


def parse_xml(
    data: bytes, start: Callable[[str, dict[str, str]], object], end: Callable[[str], object]
) -> None:
    """Calls `start` and `end` with each tag. Refuses entities and deep nesting."""
    # All the attributes of a tag are in memory at once, before any handler could count them.
    if re.search(rb"<[^<]{%d}" % _LONGEST_TAG, data):
        raise OverTheLimit(TOO_MANY_ITEMS)
    depth = 0

    def enter(tag: str, attributes: dict[str, str]) -> None:
        nonlocal depth
        depth += 1
        if depth > MAX_NESTING:
            raise OverTheLimit(_TOO_DEEP, limit=MAX_NESTING)
        start(tag.rpartition(":")[2], attributes)

    def leave(tag: str) -> None:
        nonlocal depth
        depth -= 1
        end(tag.rpartition(":")[2])

    parser = expat.ParserCreate()
    parser.StartElementHandler, parser.EndElementHandler = enter, leave
    parser.EntityDeclHandler = parser.AttlistDeclHandler = _refuse_declaration
    try:
        # The data goes in whole, because expat reads a long tag afresh with every part it is fed.
        parser.Parse(data, True)
    except (expat.ExpatError, ValueError, LookupError) as error:
        raise _broken(getattr(error, "lineno", 1)) from error


def _refuse_declaration(*_declaration: object) -> NoReturn:
    raise UnreadableFile(N_("The file declares XML entities, which are not read."))


def _broken(line: int) -> UnreadableFile:
    return UnreadableFile(
        N_("The file is damaged or cut short at line %(line)s. Export it afresh."), line=line
    )
