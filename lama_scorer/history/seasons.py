"""Seasons: periods that a group has named and saved."""

from dataclasses import dataclass
from datetime import date

from sqlalchemy import select

from lama_scorer.errors import Invalid, NotFound
from lama_scorer.i18n import N_
from lama_scorer.scorebook.text import clean_name
from lama_scorer.storage.database import db
from lama_scorer.storage.models import Season


class SeasonNotFound(NotFound):
    template = N_("This group has no such season. It may have been deleted.")


class SeasonBackwards(Invalid):
    code, field = "season_backwards", "until"
    template = N_("A season cannot end before it begins.")


@dataclass(frozen=True)
class SeasonDetails:
    """A field that is None leaves the season's value as it is."""

    name: str | None = None
    since: date | None = None
    until: date | None = None


def list_seasons(group_id: str) -> list[Season]:
    """Lists the seasons, with the one that began last first."""
    query = select(Season).filter_by(group_id=group_id)
    return list(db.session.scalars(query.order_by(Season.since.desc(), Season.id.desc())))


def get_season(group_id: str, season_id: str) -> Season:
    season = db.session.get(Season, season_id)
    if season is None or season.group_id != group_id:
        raise SeasonNotFound
    return season


def add_season(group_id: str, details: SeasonDetails) -> Season:
    return change_season(Season(group_id=group_id), details)


def change_season(season: Season, details: SeasonDetails) -> Season:
    if details.name is not None:
        season.name = clean_name(details.name)
    season.since, season.until = details.since or season.since, details.until or season.until
    if season.until < season.since:
        raise SeasonBackwards
    db.session.add(season)
    db.session.flush()
    return season


def delete_season(season: Season) -> None:
    db.session.delete(season)
