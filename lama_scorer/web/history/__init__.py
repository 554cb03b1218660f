"""The pages that look back, and the page of a club night.

`nights`, `periods` and `players` hold the views. `choices` reads the period from an address,
`charts` lays out the line charts, and `posters` says what a shared picture shows. The templates
are in templates/history, and their filters are registered here.
"""

from babel.numbers import format_percent
from flask import Blueprint

from lama_scorer.api.edits import etag
from lama_scorer.history.results import Rate
from lama_scorer.history.wording import UNKNOWN, as_average, games_differ, what_decided
from lama_scorer.i18n import locale

from . import nights, periods, players
from .choices import dates_of, this_page

template_filters = Blueprint("history_filters", __name__)
template_filters.add_app_template_filter(as_average)
template_filters.add_app_template_filter(games_differ)
template_filters.add_app_template_filter(what_decided)
template_filters.add_app_template_filter(dates_of)
template_filters.add_app_template_filter(etag)
template_filters.add_app_template_global(this_page)


@template_filters.app_template_filter()
def as_percent(rate: Rate) -> str:
    return UNKNOWN if rate.value is None else format_percent(rate.value, locale=locale())


blueprints = [template_filters, nights.blueprint, periods.blueprint, players.blueprint]
