"""What a page's address chooses, and the periods that a page offers."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Any

from babel.dates import format_interval
from flask import request, url_for
from marshmallow import EXCLUDE, Schema, ValidationError

from lama_scorer.api.history.schemas import PeriodSchema, SortSchema
from lama_scorer.errors import Invalid
from lama_scorer.history.nights import years_played
from lama_scorer.history.period import Period
from lama_scorer.history.seasons import get_season, list_seasons
from lama_scorer.history.standings import Sort
from lama_scorer.i18n import N_, _, locale
from lama_scorer.scorebook.clock import tonight
from lama_scorer.server.access import current_group, group_id
from lama_scorer.storage.models import Season

from ..templating import day

_SEASONS_IN_SIGHT = 2
_PERIOD_ARGUMENTS = ("season", "year", "since", "until")
_KEPT_ARGUMENTS = (*_PERIOD_ARGUMENTS, "edition", "sort", "player_id", "q", "lang")


class UnreadableFilter(Invalid):
    code = "unreadable_filter"
    template = N_("The filter “%(name)s” in this address cannot be used. Choose it afresh.")


@dataclass(frozen=True)
class NamedPeriod:
    name: str
    period: Period
    arguments: Mapping[str, object] = field(default_factory=dict)  # These choose it in an address.
    season: Season | None = None

    @property
    def is_filtered(self) -> bool:
        return self.period != Period()

    @property
    def address(self) -> str:
        return this_page(**dict.fromkeys(_PERIOD_ARGUMENTS) | dict(self.arguments))


@dataclass(frozen=True)
class Periods:
    chosen: NamedPeriod
    in_sight: list[NamedPeriod]
    further: list[NamedPeriod]


def from_address(schema: Schema) -> Any:
    """Loads the filters in the address, and ignores the empty ones that a form sends."""
    try:
        return schema.load(_filled_in(), unknown=EXCLUDE)
    except ValidationError as error:
        raise UnreadableFilter(name=next(iter(error.messages_dict))) from None


def this_page(**changed: object) -> str:
    """Returns this page's address without its cursor and with some changes. None removes one."""
    kept = {name: value for name, value in _filled_in().items() if name in _KEPT_ARGUMENTS}
    arguments: dict[str, Any] = kept | changed | (request.view_args or {})
    return url_for(str(request.endpoint), **arguments)


def chosen_sort() -> Sort:
    """Pages open on wins, which a family understands."""
    sort: Sort | None = from_address(SortSchema())
    return sort or Sort.WINS


def periods() -> Periods:
    now = tonight(current_group().timezone)
    seasons = [_season(season) for season in list_seasons(group_id())]
    years = [_year(year) for year in years_played(group_id()) if year != now.year]
    usual = [NamedPeriod(_("All time"), Period()), *_weekends(now), _year(now.year)]
    return Periods(
        _chosen([*usual, *years]),
        in_sight=usual + seasons[:_SEASONS_IN_SIGHT],
        further=seasons[_SEASONS_IN_SIGHT:] + years,
    )


def dates_of(period: Period) -> str:
    since, until = period.since, period.until
    if since and until and since <= until:
        return format_interval(since, until, "yMMMd", locale=locale())
    first = _("from %(date)s", date=day(since)) if since else ""
    last = _("until %(date)s", date=day(until)) if until else ""
    return f"{first} {last}".strip()


def _chosen(offered: list[NamedPeriod]) -> NamedPeriod:
    period: Period = from_address(PeriodSchema())
    dates = period.dates
    if season_id := request.args.get("season"):
        if not season_id.isalnum():
            raise UnreadableFilter(name="season")
        named = _season(get_season(group_id(), season_id))
    elif dates.year:
        named = _year(dates.year)
    else:
        named = next((one for one in offered if one.period == dates), _dated("", dates))
    return replace(named, period=replace(named.period, edition=period.edition))


def _filled_in() -> dict[str, str]:
    return {name: value for name, value in request.args.items() if value}


def _weekends(now: date) -> list[NamedPeriod]:
    latest = Period.weekend(now)
    if latest.is_over(now):
        return [_dated(_("Last weekend"), latest)]
    return [_dated(_("This weekend"), latest), _dated(_("Last weekend"), Period.weekend(now, 1))]


def _dated(name: str, period: Period) -> NamedPeriod:
    name = name or dates_of(period)
    ends = {"since": period.since, "until": period.until}
    return NamedPeriod(name[:1].upper() + name[1:], period, ends)


def _year(year: int) -> NamedPeriod:
    name = _("This year") if year == tonight(current_group().timezone).year else str(year)
    return NamedPeriod(name, Period().in_year(year), {"year": year})


def _season(season: Season) -> NamedPeriod:
    period = Period(season.since, season.until)
    return NamedPeriod(season.name, period, {"season": season.id}, season)
