"""A group's three keys, and what each may do."""

import re
from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from sqlalchemy import bindparam, select, update

from lama_scorer.storage.columns import new_key
from lama_scorer.storage.database import db
from lama_scorer.storage.models import GroupKey, ReplacedKey
from lama_scorer.storage.prepared import Prepared

_KEY_SHAPE = re.compile(r"[\w-]{1,64}", re.ASCII)
_FIND_KEY = Prepared(
    select(GroupKey.group_id, GroupKey.role).where(GroupKey.key == bindparam("key"))
)


class Role(StrEnum):
    VIEWER = "viewer"
    PLAYER = "player"
    HOST = "host"

    def covers(self, needed: "Role") -> bool:
        return _STRENGTH[self] >= _STRENGTH[needed]


_STRENGTH = {role: strength for strength, role in enumerate(Role)}


class Grant(NamedTuple):
    key: str
    group_id: str
    role: Role


def grant_for(key: str) -> Grant | None:
    if not _KEY_SHAPE.fullmatch(key):
        return None
    found = _FIND_KEY.first(key=key)
    return Grant(key, found.group_id, Role(found.role)) if found else None


def grants_for(keys: Sequence[str]) -> list[Grant]:
    return [grant for key in keys if (grant := grant_for(key))]


def keys_of(group_id: str, up_to: Role = Role.HOST) -> dict[Role, str]:
    """Strongest first, and none stronger than `up_to`."""
    rows = db.session.execute(select(GroupKey.role, GroupKey.key).filter_by(group_id=group_id))
    keys = {row.role: row.key for row in rows}
    return {role: keys[role] for role in reversed(Role) if up_to.covers(role)}


def replace_key(group_id: str, role: Role) -> str:
    db.session.add(ReplacedKey(key=keys_of(group_id)[role]))
    key = new_key()
    db.session.execute(update(GroupKey).filter_by(group_id=group_id, role=role).values(key=key))
    return key
