"""The course of ratings, as a chart over time and as the table behind it."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import NamedTuple

from lama_scorer.scorebook.sheet import Json

from .charts import Chart, Series, line_chart


class RatingChart(NamedTuple):
    nights: list[str]
    series: list[Series]
    chart: Chart


def rating_chart(players: Sequence[Json], colours: Mapping[str, int]) -> RatingChart | None:
    """Each has a `player_id`, a `name` and a `rating_course` over the same nights."""
    nights = [point["night"] for one in players[:1] for point in one["rating_course"]]
    everybody = (
        Series(one["player_id"], one["name"], [p["rating"] for p in one["rating_course"]])
        for one in players
    )
    # Whoever has left all of their games early has no rating to draw.
    series = [one for one in everybody if any(value is not None for value in one.values)]
    if len(nights) < 2 or not series:
        return None
    days = [date.fromisoformat(night).toordinal() for night in nights]
    return RatingChart(nights, series, line_chart(series, days, colours))
