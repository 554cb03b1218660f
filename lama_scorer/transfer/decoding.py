"""From bytes to text, JSON or XML, within the limits."""

import codecs
import json
import re
from typing import IO, Any, NoReturn
from xml.parsers import expat

from lama_scorer.i18n import N_

from .errors import OverTheLimit, UnreadableFile
from .limits import MAX_NESTING

UNKNOWN_FORMAT = N_(
    "This kind of file cannot be read. Use a score sheet (CSV or xlsx), a file from BG Stats or "
    "BoardGameGeek, or an export from here."
)
_TOO_DEEP = N_("The file is nested more than %(limit)s levels deep.")
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_DECLARED = re.compile(rb"<\?xml[^>]{0,100}encoding=[\"']([\w-]{1,20})[\"']")


def decode(data: bytes) -> str:
    """By byte-order mark, then UTF-8, then Windows-1252. Guessing by statistics turns ø into ř."""
    for encoding in _likely_encodings(data):
        try:
            text = data.decode(encoding)
        except (ValueError, LookupError):
            continue
        text = text.lstrip("\ufeff").rstrip("\x1a\x00")
        if "\x00" not in text:
            return text
    raise UnreadableFile(UNKNOWN_FORMAT)


def _likely_encodings(data: bytes) -> list[str]:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return [encoding]
    start = data[:200]
    if start.count(0) > len(start) / 3:
        return ["utf-16-be" if start[::2].count(0) > start[1::2].count(0) else "utf-16-le"]
    declared = _DECLARED.match(data)
    name = declared[1].decode().lower() if declared else ""
    return ["utf-8", name if name.startswith(("iso-8859-", "windows-")) else "cp1252"]


def parse_json(text: str) -> Any:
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


def check_xml(source: str | IO[bytes]) -> None:
    """Refuse entities and deep nesting in one pass that builds nothing."""
    depth = 0

    def enter(_name: str, _attributes: object) -> None:
        nonlocal depth
        depth += 1
        if depth > MAX_NESTING:
            raise OverTheLimit(_TOO_DEEP, limit=MAX_NESTING)

    def leave(_name: str) -> None:
        nonlocal depth
        depth -= 1

    parser = expat.ParserCreate()
    parser.StartElementHandler, parser.EndElementHandler = enter, leave
    parser.EntityDeclHandler = parser.AttlistDeclHandler = _refuse_declaration
    try:
        # In one piece: expat reads a long tag afresh with every part that it is fed.
        parser.Parse(source if isinstance(source, str) else source.read(), True)
    except (expat.ExpatError, ValueError, LookupError) as error:
        raise _broken(getattr(error, "lineno", 1)) from error


def _refuse_declaration(*_declaration: object) -> NoReturn:
    raise UnreadableFile(N_("The file declares XML entities, which are not read."))


def _broken(line: int) -> UnreadableFile:
    return UnreadableFile(
        N_("The file is damaged or cut short at line %(line)s. Export it afresh."), line=line
    )
