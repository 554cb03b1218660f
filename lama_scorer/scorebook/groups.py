"""Groups and their settings."""

from collections.abc import Collection

from sqlalchemy import bindparam, delete, select, update

from lama_scorer.errors import NotFound
from lama_scorer.storage.columns import new_id, new_key
from lama_scorer.storage.database import db
from lama_scorer.storage.models import GameRow, Group, GroupKey
from lama_scorer.storage.prepared import Prepared

from .clock import checked_timezone, machine_timezone, night_of
from .keys import Role
from .text import clean_name

_UPDATE_GROUP = Prepared(update(Group).where(Group.id == bindparam("group_id")))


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
    """Oldest first. A group is one that has keys."""
    query = select(Group).where(Group.id.in_(select(GroupKey.group_id)))
    if only is not None:
        query = query.where(Group.id.in_(only))
    return list(db.session.scalars(query.order_by(Group.created_at, Group.id)))


def rename_group(group: Group, name: str) -> None:
    group.name = clean_name(name)


def set_timezone(group: Group, timezone: str) -> None:
    """Games move to the nights that they fall on in the new zone."""
    if checked_timezone(timezone) == group.timezone:
        return
    group.timezone = timezone
    games = db.session.execute(
        select(GameRow.id, GameRow.started_at, GameRow.night, GameRow.pulse).filter_by(
            group_id=group.id
        )
    )
    moved = [
        {"id": game.id, "night": night, "pulse": game.pulse + 1}
        for game in games
        if (night := night_of(game.started_at, timezone)) != game.night
    ]
    db.session.execute(update(GameRow), moved)
    touch_history(group.id)


def delete_group(group_id: str) -> None:
    db.session.execute(delete(Group).filter_by(id=group_id))


def touch_history(group_id: str) -> None:
    """Call after any change that a statistic could show."""
    _UPDATE_GROUP.run(group_id=group_id, history_stamp=new_id())
