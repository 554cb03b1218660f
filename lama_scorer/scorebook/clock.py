"""Time zones, and which night an instant belongs to."""

from datetime import date, datetime, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

import tzlocal

from .errors import DateOutOfRange, UnknownTimezone
from .limits import EARLIEST_YEAR, LATEST_YEAR

DAY_TURNS_AT_HOUR = 6


@cache
def timezone_names() -> frozenset[str]:
    return frozenset(available_timezones() - {"localtime", "Factory"})


def machine_timezone() -> str:
    try:
        name = tzlocal.get_localzone_name()
    except (LookupError, OSError, ValueError):
        return "UTC"
    return name if name in timezone_names() else "UTC"


def checked_timezone(name: str) -> str:
    if name not in timezone_names():
        raise UnknownTimezone(timezone=name[:40])
    return name


def checked_instant(moment: datetime, timezone: str) -> datetime:
    """A time without an offset is read as the group's local time."""
    if not EARLIEST_YEAR <= moment.year <= LATEST_YEAR:
        raise DateOutOfRange(low=EARLIEST_YEAR, high=LATEST_YEAR)
    return moment if moment.tzinfo else moment.replace(tzinfo=ZoneInfo(timezone))


def night_of(instant: datetime, timezone: str) -> date:
    local = instant.astimezone(ZoneInfo(timezone))
    return local.date() - timedelta(days=local.hour < DAY_TURNS_AT_HOUR)
