"""A period is a stretch of nights: one night, a weekend, a year, a season, or all time."""

from calendar import FRIDAY
from dataclasses import dataclass, replace
from datetime import date, timedelta

from lama_scorer.scorebook.game_lists import GameFilter


@dataclass(frozen=True)
class Period:
    """Both dates are included, and either may be open. With an edition, only its games count."""

    since: date | None = None
    until: date | None = None
    edition: str | None = None

    @classmethod
    def weekend(cls, today: date, weeks_ago: int = 0) -> "Period":
        """Returns Friday to Sunday of the latest weekend that has begun, or of an earlier one."""
        friday = today - timedelta(days=(today.weekday() - FRIDAY) % 7, weeks=weeks_ago)
        return cls(friday, friday + timedelta(days=2))

    def in_year(self, year: int) -> "Period":
        since = max(self.since or date.min, date(year, 1, 1))
        return replace(self, since=since, until=min(self.until or date.max, date(year, 12, 31)))

    @property
    def dates(self) -> "Period":
        return Period(self.since, self.until)

    @property
    def year(self) -> int | None:
        """Returns the year if the period is exactly one calendar year."""
        is_year = self.since and self.dates == Period().in_year(self.since.year)
        return self.since.year if self.since and is_year else None

    def is_over(self, today: date) -> bool:
        return self.until is not None and self.until < today

    def games(self, player_id: str | None = None) -> GameFilter:
        return GameFilter(
            edition=self.edition, player_id=player_id, since=self.since, until=self.until
        )
