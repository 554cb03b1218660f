"""Messages in the reader's language. Catalogues are read straight from their .po files."""

import io
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from flask import has_request_context, request

from lama_scorer.errors import Refusal
from lama_scorer.scoring.wording import N_

__all__ = ["LANGUAGES", "N_", "_", "language", "ngettext", "speaking", "translate"]

LANGUAGES = {"en": "English", "nb": "Norsk", "de": "Deutsch"}
LANGUAGE_COOKIE = "lama_language"
TRANSLATIONS = Path(__file__).parent / "translations"

_SAME_LANGUAGE = {"no": "nb", "nn": "nb"}
_forced: ContextVar[str | None] = ContextVar("language", default=None)


def best_language(tags: Iterable[str]) -> str:
    """Picks a language by its primary subtag, which Werkzeug's `best_match` does not do."""
    for tag in tags:
        primary = tag.replace("_", "-").partition("-")[0].lower()
        primary = _SAME_LANGUAGE.get(primary, primary)
        if primary in LANGUAGES:
            return primary
    return "en"


def language() -> str:
    """Returns the language that `?lang=`, the cookie or the browser asks for, in that order."""
    if forced := _forced.get():
        return forced
    if not has_request_context():
        return "en"
    if "lama.language" not in request.environ:
        accepted = [tag for tag, quality in request.accept_languages if quality > 0]
        chosen = [request.args.get("lang", ""), request.cookies.get(LANGUAGE_COOKIE, "")]
        request.environ["lama.language"] = best_language([*chosen, *accepted])
    return str(request.environ["lama.language"])


def locale() -> str:
    """Uses British English, which has the day first and a 24-hour clock like the others."""
    return "en_GB" if language() == "en" else language()


@contextmanager
def speaking(code: str) -> Iterator[None]:
    token = _forced.set(code)
    try:
        yield
    finally:
        _forced.reset(token)


@cache
def catalogue(code: str) -> NullTranslations:
    translations = NullTranslations()
    for path in sorted((TRANSLATIONS / code).glob("*.po")):
        compiled = io.BytesIO()
        with path.open("rb") as source:
            write_mo(compiled, read_po(source))
        compiled.seek(0)
        translations.add_fallback(GNUTranslations(compiled))
    return translations


def translate(message: str) -> str:
    """Looks a message up, and leaves its placeholders unfilled."""
    return catalogue(language()).gettext(message)


def translate_plural(singular: str, plural: str, count: int) -> str:
    return catalogue(language()).ngettext(singular, plural, count)


def _(message: str, **details: object) -> str:
    return translate(message) % details


def ngettext(singular: str, plural: str, count: int, **details: object) -> str:
    """The count fills `%(num)s`, as it does in templates."""
    return translate_plural(singular, plural, count) % {"num": count, **details}


def describe(refusal: Refusal) -> str:
    """Words a refusal in the reader's language. One of its details may itself be a refusal."""
    details = {
        name: describe(value) if isinstance(value, Refusal) else value
        for name, value in refusal.details.items()
    }
    return translate(refusal.template) % details
