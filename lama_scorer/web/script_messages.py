"""The translations that the scripts need, found by reading their `_()` and `ngettext()` calls."""

import json
from functools import cache
from pathlib import Path

from babel.messages.extract import extract_from_dir

from lama_scorer.i18n import catalogue

SCRIPT_OPTIONS = {"parse_template_string": True}


def messages_script(folder: Path, patterns: tuple[str, ...], code: str) -> str:
    """English messages are their own translation, and are left out."""
    translations = catalogue(code)
    table: dict[str, str | list[str]] = {}
    for message in _messages_in(folder, patterns) if code != "en" else ():
        if isinstance(message, str):
            table[message] = translations.gettext(message)
        else:
            singular, plural = message[:2]
            table[singular] = [translations.ngettext(singular, plural, count) for count in (1, 2)]
    return f"globalThis.messages={json.dumps(table, ensure_ascii=False, separators=(',', ':'))};"


@cache
def _messages_in(folder: Path, patterns: tuple[str, ...]) -> list[str | tuple[str, ...]]:
    methods = [(pattern, "javascript") for pattern in patterns]
    found = extract_from_dir(folder, methods, {"**.js": SCRIPT_OPTIONS})
    return [message for _file, _line, message, _comments, _context in found]
