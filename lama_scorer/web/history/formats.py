"""Template filters for figures and dates, in the reader's language."""

from datetime import date
from functools import lru_cache

from babel.dates import format_date
from babel.numbers import format_decimal, format_percent
from flask import Blueprint

from lama_scorer.i18n import locale
from lama_scorer.scorebook.sheet import Json

blueprint = Blueprint("history_formats", __name__)
_UNKNOWN = "–"


@blueprint.app_template_filter()
def as_percent(rate: Json) -> str:
    return _UNKNOWN if rate["value"] is None else format_percent(rate["value"], locale=locale())


@blueprint.app_template_filter()
def as_average(rate: Json) -> str:
    return _UNKNOWN if rate["value"] is None else format_decimal(rate["value"], "0.0", locale())


@blueprint.app_template_filter()
def date_part(night: str, pattern: str) -> str:
    """`pattern` is Babel's, such as "EEEE" for the weekday."""
    return _formatted(night, pattern, locale())


@lru_cache(maxsize=1024)
def _formatted(night: str, pattern: str, in_locale: str) -> str:
    return format_date(date.fromisoformat(night), pattern, locale=in_locale)
