"""Bring the catalogues in line with the source: add new messages, drop unused ones.

python -m scripts.update_translations
"""

from collections import defaultdict
from pathlib import Path
from typing import Any

from babel.messages.catalog import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir
from babel.messages.pofile import read_po, write_po

import lama_scorer
from lama_scorer.i18n import LANGUAGES, TRANSLATIONS
from lama_scorer.web.assets import SCRIPT_OPTIONS

_SOURCES = [("**.py", "python"), ("**.html", "jinja2"), ("**.js", "javascript")]
_OPTIONS: dict[str, dict[str, Any]] = {"**.js": SCRIPT_OPTIONS, "**.html": {"silent": "false"}}
# A message is filed under the first area with a word in its source's path, else under "common".
_AREAS = {
    "rules": ("referee", "rules"),
    "history": ("history", "display", "club"),
    "sheets": ("sheets", "transfer/tables", "transfer/dates", "decoding"),
    "transfer": ("transfer",),
    "offline": ("offline",),
    "hosting": ("backup", "health", "storage/"),
    "table": ("js/game/", "new-game", "game/table", "game/new"),
}

MessageId = str | tuple[str, ...]


def source_messages() -> dict[str, list[MessageId]]:
    """Returns every message in the source, by the name of its catalogue."""
    areas: dict[MessageId, set[str]] = defaultdict(set)
    package = Path(lama_scorer.__file__).parent
    for path, _line, message, *_rest in extract_from_dir(
        package, _SOURCES, _OPTIONS, DEFAULT_KEYWORDS
    ):
        fitting = (area for area, words in _AREAS.items() if any(word in path for word in words))
        areas[message].add(next(fitting, "common"))
    by_area = defaultdict(list)
    for message, found_in in areas.items():
        by_area[found_in.pop() if len(found_in) == 1 else "common"].append(message)
    return by_area


def translations_of(code: str) -> dict[MessageId, MessageId]:
    known: dict[MessageId, MessageId] = {}
    for path in (TRANSLATIONS / code).glob("*.po"):
        with path.open("rb") as source:
            for message in read_po(source):
                if message.id and message.string and not message.fuzzy:
                    known[_hashable(message.id)] = _hashable(message.string)
    return known


def write_catalogue(
    code: str, area: str, messages: list[MessageId], known: dict[MessageId, MessageId]
) -> None:
    catalogue = Catalog(locale=code, fuzzy=False)
    for message in messages:
        catalogue.add(message, known.get(message, ""))
    path = TRANSLATIONS / code / f"{area}.po"
    path.parent.mkdir(exist_ok=True)
    header = (
        'msgid ""\nmsgstr ""\n"Content-Type: text/plain; charset=utf-8\\n"\n'
        f'"Language: {code}\\n"\n"Plural-Forms: {catalogue.plural_forms}\\n"\n\n'
    )
    with path.open("wb") as target:
        target.write(header.encode())
        write_po(target, catalogue, width=100, no_location=True, omit_header=True, sort_output=True)


def _hashable(text: str | tuple[str, ...] | list[str]) -> MessageId:
    return text if isinstance(text, str) else tuple(text)


if __name__ == "__main__":
    by_area = source_messages()
    for code in LANGUAGES.keys() - {"en"}:
        known = translations_of(code)
        for path in (TRANSLATIONS / code).glob("*.po"):
            path.unlink()
        for area, messages in by_area.items():
            write_catalogue(code, area, messages, known)
