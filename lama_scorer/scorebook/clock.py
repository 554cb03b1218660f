"""Time zones, and which night an instant belongs to."""

from datetime import UTC, date, datetime, time, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

import tzlocal

from lama_scorer.storage.columns import now
from lama_scorer.storage.values import Start

from .errors import DateOutOfRange, UnknownTimezone
from .limits import EARLIEST_YEAR, LATEST_YEAR

DAY_TURNS_AT_HOUR = 6
NOON = time(12)
_LONGEST_GAME = timedelta(hours=4)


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
    _check_year(moment)
    return moment if moment.tzinfo else moment.replace(tzinfo=ZoneInfo(timezone))


def utc_instant(moment: datetime, timezone: str) -> datetime:
    return checked_instant(moment, timezone).astimezone(UTC)


def checked_start(start: Start, timezone: str) -> Start:
    if isinstance(start, datetime):
        return utc_instant(start, timezone)
    _check_year(start)
    return start


def night_of(start: Start, timezone: str) -> date:
    if not isinstance(start, datetime):
        return start
    local = start.astimezone(ZoneInfo(timezone))
    return local.date() - timedelta(days=local.hour < DAY_TURNS_AT_HOUR)


def tonight(timezone: str) -> date:
    return night_of(now(), timezone)


def instant_of(start: Start, timezone: str) -> datetime:
    """Gives a bare date the time noon, or the present time on that day's own morning."""
    if isinstance(start, datetime):
        return start.astimezone(UTC)
    noon = datetime.combine(start, NOON, ZoneInfo(timezone)).astimezone(UTC)
    return min(noon, now()) if start == tonight(timezone) else noon


def duration(start: datetime, played_at: datetime | None) -> timedelta | None:
    """Returns how long a game took, or None if the times are missing or too far apart to tell."""
    passed = played_at - start if played_at else timedelta()
    return passed if timedelta() < passed <= _LONGEST_GAME else None


def _check_year(day: date) -> None:
    if not EARLIEST_YEAR <= day.year <= LATEST_YEAR:
        raise DateOutOfRange(low=EARLIEST_YEAR, high=LATEST_YEAR)
