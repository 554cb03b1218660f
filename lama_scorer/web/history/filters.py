"""The filters that the history's templates use."""

from babel.numbers import format_percent
from flask import Blueprint

from lama_scorer.api.edits import etag
from lama_scorer.history.figures import Rate
from lama_scorer.history.wording import UNKNOWN, as_average, games_differ, what_decided
from lama_scorer.i18n import locale

from .choices import dates_of, this_page

blueprint = Blueprint("history_filters", __name__)
blueprint.add_app_template_filter(as_average)
blueprint.add_app_template_filter(games_differ)
blueprint.add_app_template_filter(what_decided)
blueprint.add_app_template_filter(dates_of)
blueprint.add_app_template_filter(etag)
blueprint.add_app_template_global(this_page)


@blueprint.app_template_filter()
def as_percent(rate: Rate) -> str:
    return UNKNOWN if rate.value is None else format_percent(rate.value, locale=locale())
