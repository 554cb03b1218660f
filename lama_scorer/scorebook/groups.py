"""Groups and their settings."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from sqlalchemy import select, update

from lama_scorer.errors import NotFound
from lama_scorer.scoring import CLASSIC, Edition, Rules
from lama_scorer.storage.columns import new_key
from lama_scorer.storage.database import db
from lama_scorer.storage.models import GameRow, Group, GroupKey

from .clock import checked_timezone, instant_of, machine_timezone, night_of
from .keys import Role
from .night_notes import following_games
from .text import clean_name


@dataclass(frozen=True)
class GroupSettings:
    name: str | None = None
    timezone: str | None = None
    house_rules: Mapping[str, int] = field(default_factory=dict)


def create_group(name: str, timezone: str | None = None, *, is_demo: bool = False) -> Group:
    zone = checked_timezone(timezone) if timezone else machine_timezone()
    group = Group(name=clean_name(name), timezone=zone, is_demo=is_demo)
    db.session.add(group)
    db.session.flush()
    db.session.add_all(GroupKey(key=new_key(), group_id=group.id, role=role) for role in Role)
    return group


def get_group(group_id: str) -> Group:
    group = db.session.get(Group, group_id)
    if group is None:
        raise NotFound
    return group


def list_groups(only: Collection[str] | None = None) -> list[Group]:
    """Lists the groups, oldest first."""
    query = select(Group) if only is None else select(Group).where(Group.id.in_(only))
    return list(db.session.scalars(query.order_by(Group.created_at, Group.id)))


def usual_rules(group: Group, edition: Edition = CLASSIC) -> Rules:
    """Returns the edition with the house rules of the group's last game."""
    return Rules(edition).with_house_rules(group.house_rules)


def change_group(group: Group, settings: GroupSettings) -> None:
    if settings.name is not None:
        group.name = clean_name(settings.name)
    if settings.timezone is not None:
        set_timezone(group, settings.timezone)
    group.house_rules = {**group.house_rules, **settings.house_rules}


def set_timezone(group: Group, timezone: str) -> None:
    """Games move to the nights that they fall on in the new zone; those with only a date stay."""
    if checked_timezone(timezone) == group.timezone:
        return
    group.timezone = timezone
    games = select(GameRow.id, GameRow.started_at, GameRow.date_only, GameRow.night)
    moved = []
    for game in db.session.execute(games.filter_by(group_id=group.id)).all():
        start = game.night if game.date_only else game.started_at
        night, started_at = night_of(start, timezone), instant_of(start, timezone)
        if (night, started_at) != (game.night, game.started_at):
            moved.append({"id": game.id, "night": night, "started_at": started_at})
    with following_games(group.id):
        db.session.execute(update(GameRow), moved)


def delete_group(group_id: str) -> None:
    if group := db.session.get(Group, group_id):
        db.session.delete(group)
        db.session.flush()
