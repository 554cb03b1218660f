"""A group's three keys, and what each may do.

The answer that carries a new host key can get lost, and would leave the host with a dead key. So
there is a handover: until the new key is first used, the old one together with a secret of the
caller's fetches it again. A phone's secret is a random cookie. A program's is its Idempotency-Key,
which may be easy to guess and therefore counts for ten minutes only.
"""

import hashlib
import re
from collections.abc import Sequence
from datetime import timedelta
from enum import StrEnum
from typing import NamedTuple

from sqlalchemy import bindparam, or_, select, update

from lama_scorer.storage.columns import new_key, now
from lama_scorer.storage.database import db, write_transaction
from lama_scorer.storage.models import GroupKey, ReplacedKey

HANDOVER_TIME = timedelta(minutes=10)
_KEY_SHAPE = re.compile(r"[\w-]{1,64}", re.ASCII)
_FIND_KEY = select(GroupKey.group_id, GroupKey.role, GroupKey.handover).where(
    GroupKey.key == bindparam("key")
)


class Role(StrEnum):
    VIEWER = "viewer"
    PLAYER = "player"
    HOST = "host"

    def covers(self, needed: "Role") -> bool:
        return _STRENGTH[self] >= _STRENGTH[needed]


_STRENGTH = {role: strength for strength, role in enumerate(Role)}


class Grant(NamedTuple):
    """A key that works, and what it opens."""

    key: str
    group_id: str
    role: Role


def grants_for(keys: Sequence[str]) -> list[Grant]:
    """Looks up the keys that work, in the same order. Using a key ends its handover."""
    grants = []
    for key in filter(_KEY_SHAPE.fullmatch, keys):
        if found := db.session.execute(_FIND_KEY, {"key": key}).first():
            grants.append(Grant(key, found.group_id, Role(found.role)))
        if found and found.handover:
            with write_transaction():
                used = update(GroupKey).filter_by(key=key)
                db.session.execute(used.values(handover=None, handover_until=None))
    return grants


def keys_of(group_id: str, up_to: Role = Role.HOST) -> dict[Role, str]:
    """Returns the group's keys, strongest first, and none that is stronger than `up_to`."""
    rows = db.session.execute(select(GroupKey.role, GroupKey.key).filter_by(group_id=group_id))
    keys = {row.role: row.key for row in rows}
    return {role: keys[role] for role in reversed(Role) if up_to.covers(role)}


def replace_key(
    group_id: str, role: Role, retry_secret: str | None = None, phone_secret: str | None = None
) -> Grant:
    row = db.session.scalars(select(GroupKey).filter_by(group_id=group_id, role=role)).one()
    db.session.add(ReplacedKey(key=row.key))
    secret = (phone_secret or retry_secret) if role is Role.HOST else None
    row.handover = _handover(row.key, secret) if secret else None
    row.handover_until = now() + HANDOVER_TIME if secret and not phone_secret else None
    row.key = new_key()
    return _grant(row)


def handed_over(old_keys: Sequence[str], secret: str) -> Grant | None:
    """Finds the host key that replaced one of these, if its handover is still open."""
    is_theirs = GroupKey.handover.in_([_handover(key, secret) for key in old_keys])
    is_open = or_(GroupKey.handover_until.is_(None), GroupKey.handover_until > now())
    row = db.session.scalar(select(GroupKey).where(is_theirs, is_open))
    return _grant(row) if row else None


def _grant(row: GroupKey) -> Grant:
    return Grant(row.key, row.group_id, Role(row.role))


def _handover(old_key: str, secret: str) -> str:
    return hashlib.sha256(f"{old_key} {secret}".encode()).hexdigest()
