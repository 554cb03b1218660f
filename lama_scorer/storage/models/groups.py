"""A group, and what it owns besides games."""

import datetime as dt

from sqlalchemy import JSON, ForeignKey, Index, String, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from ..columns import Compressed, Id, Instant, new_id, now
from ..database import Base


def owning_group() -> ForeignKey:
    return ForeignKey("groups.id", ondelete="CASCADE")


class Group(Base):
    __tablename__ = "groups"

    id: Mapped[str] = mapped_column(Id, primary_key=True, default=new_id)
    name: Mapped[str]
    timezone: Mapped[str]
    created_at: Mapped[dt.datetime] = mapped_column(Instant, default=now)
    is_demo: Mapped[bool] = mapped_column(default=False)
    house_rules: Mapped[dict[str, int]] = mapped_column(JSON, default=dict)
    # These are the meanings that the group has given to column headings in imported files.
    headings: Mapped[dict[str, str]] = mapped_column(JSON, default=dict, server_default="{}")
    # Statistics are cached under this value. `staleness` replaces it when they are outdated.
    history_stamp: Mapped[str] = mapped_column(Id, default=new_id)


class GroupKey(Base):
    __tablename__ = "group_keys"
    __table_args__ = (UniqueConstraint("group_id", "role"),)

    key: Mapped[str] = mapped_column(String(64), primary_key=True)
    group_id: Mapped[str] = mapped_column(owning_group())
    role: Mapped[str] = mapped_column(String(16))
    # Until a new host key is first used, this is the digest of the request that may fetch it again.
    handover: Mapped[str | None] = mapped_column(String(64))
    handover_until: Mapped[dt.datetime | None] = mapped_column(Instant)


class ReplacedKey(Base):
    """A replaced key, remembered beyond its group and every restore so that nothing revives it."""

    __tablename__ = "replaced_keys"

    key: Mapped[str] = mapped_column(String(64), primary_key=True)


class Player(Base):
    __tablename__ = "players"
    __table_args__ = (UniqueConstraint("group_id", "name_key"),)

    id: Mapped[str] = mapped_column(Id, primary_key=True, default=new_id)
    group_id: Mapped[str] = mapped_column(owning_group())
    name: Mapped[str]
    name_key: Mapped[str]
    archived: Mapped[bool] = mapped_column(default=False)
    guest: Mapped[bool] = mapped_column(default=False)
    colour: Mapped[str | None] = mapped_column(String(16))
    import_id: Mapped[str | None] = mapped_column(Id)

    former_ids: Mapped[list["FormerId"]] = relationship(viewonly=True)


class Night(Base):
    """What a group has written about an evening. The evening itself follows from its games."""

    __tablename__ = "nights"
    # Two nights that have become one keep a row each.
    __table_args__ = (Index(None, "group_id", "date"),)

    id: Mapped[str] = mapped_column(Id, primary_key=True, default=new_id)
    group_id: Mapped[str] = mapped_column(owning_group())
    date: Mapped[dt.date]
    # These are the night's date and games from before a game first left or joined it.
    written_for: Mapped[dt.date | None]
    game_ids: Mapped[list[str] | None] = mapped_column(JSON(none_as_null=True))
    title: Mapped[str | None]
    place: Mapped[str | None]
    note: Mapped[str | None]


class Receipt(Base):
    """The answer given to a write, kept under its Idempotency-Key."""

    __tablename__ = "receipts"
    __table_args__ = (Index(None, "group_id", "created_at"),)

    key: Mapped[str] = mapped_column(String(64), primary_key=True)
    group_id: Mapped[str] = mapped_column(owning_group(), primary_key=True)
    request_digest: Mapped[str] = mapped_column(String(64))
    created_at: Mapped[dt.datetime] = mapped_column(Instant, default=now)
    status: Mapped[int]
    headers: Mapped[dict[str, str]] = mapped_column(JSON)
    # It is compressed because most answers hold a whole game.
    body: Mapped[bytes] = mapped_column(Compressed)


class FormerName(Base):
    """A name that a player has gone by: before a rename or a merge, or in an imported file."""

    __tablename__ = "former_names"

    group_id: Mapped[str] = mapped_column(owning_group(), primary_key=True)
    name_key: Mapped[str] = mapped_column(primary_key=True)
    name: Mapped[str]
    player_id: Mapped[str] = mapped_column(ForeignKey("players.id", ondelete="CASCADE"), index=True)


class FormerId(Base):
    """The id of a player who was merged into another. Old games and waiting phones still use it."""

    __tablename__ = "former_ids"

    id: Mapped[str] = mapped_column(Id, primary_key=True)
    player_id: Mapped[str] = mapped_column(ForeignKey("players.id", ondelete="CASCADE"), index=True)


class Season(Base):
    """A named stretch of nights, both ends included."""

    __tablename__ = "seasons"

    id: Mapped[str] = mapped_column(Id, primary_key=True, default=new_id)
    group_id: Mapped[str] = mapped_column(owning_group(), index=True)
    name: Mapped[str]
    since: Mapped[dt.date]
    until: Mapped[dt.date]


class HouseRuling(Base):
    """What a group decided where the rules gave no answer."""

    __tablename__ = "house_rulings"

    id: Mapped[str] = mapped_column(Id, primary_key=True, default=new_id)
    group_id: Mapped[str] = mapped_column(owning_group(), index=True)
    question: Mapped[str]
    decision: Mapped[str]
    decided_at: Mapped[dt.datetime] = mapped_column(Instant, default=now)
