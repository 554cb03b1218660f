"""A game is one row, so a round is stored whole or not at all."""

from datetime import date, datetime
from typing import TYPE_CHECKING

from sqlalchemy import JSON, ForeignKey, Index, String, false, literal_column, select
from sqlalchemy.orm import Mapped, column_property, mapped_column, relationship

from lama_scorer.scoring import Game

from ..columns import Id, Instant, new_id, now
from ..database import Base
from ..formats import AliasesAsJson, DraftAsJson, GameAsJson, PartsAsJson
from ..values import Aliases, Draft, Parts, SeatFigures
from .groups import Player, owning_group

_STORED_BY_KEY = {"sqlite_with_rowid": False}


class GameRow(Base):
    __tablename__ = "games"
    __table_args__ = (
        Index(None, "group_id", "started_at", "id"),
        Index(None, "group_id", "night", "started_at", "id"),
        Index(None, "group_id", "status", "started_at", "id"),
        Index(None, "group_id", "played_at"),
        Index(None, "rematch_id"),
    )
    __mapper_args__ = {"eager_defaults": True}  # noqa: RUF012

    id: Mapped[str] = mapped_column(Id, primary_key=True, default=new_id)
    group_id: Mapped[str] = mapped_column(owning_group())

    game: Mapped[Game] = mapped_column(GameAsJson)
    aliases: Mapped[Aliases] = mapped_column(AliasesAsJson, server_default="{}")
    started_at: Mapped[datetime] = mapped_column(Instant)
    # Only the day is known. The game stays on that night, whatever the time zone.
    date_only: Mapped[bool] = mapped_column(default=False, server_default=false())
    location: Mapped[str | None]
    table_number: Mapped[int | None]  # Only games on a club night have one.
    deleted: Mapped[bool] = mapped_column(default=False)
    # This counts the recorded changes, and If-Match is compared with it.
    version: Mapped[int] = mapped_column(default=1)
    # SQLAlchemy raises this with every update of the row, and polls are compared with it.
    update_count: Mapped[int] = mapped_column(
        default=0, onupdate=literal_column("update_count") + 1
    )

    draft: Mapped[Draft | None] = mapped_column(DraftAsJson)
    rematch_id: Mapped[str | None] = mapped_column(Id)
    played_at: Mapped[datetime] = mapped_column(Instant, default=now)

    import_id: Mapped[str | None] = mapped_column(Id)
    source_key: Mapped[str | None]

    # These are derived for lists and statistics, in the transaction that changes their source.
    edition: Mapped[str] = mapped_column(String(16))
    status: Mapped[str] = mapped_column(String(16))
    night: Mapped[date]
    round_count: Mapped[int]

    seats: Mapped[list["SeatRow"]] = relationship(
        lazy="selectin", cascade="all, delete-orphan", passive_deletes=True
    )
    last_change: Mapped["ChangeRow | None"] = relationship(
        primaryjoin="and_(GameRow.id == ChangeRow.game_id, GameRow.version == ChangeRow.version)",
        lazy="joined",
        viewonly=True,
    )
    if TYPE_CHECKING:
        rematch_of: Mapped[str | None]


_earlier = GameRow.__table__.alias()
GameRow.rematch_of = column_property(
    select(_earlier.c.id)
    .where(_earlier.c.rematch_id == GameRow.id, ~_earlier.c.deleted)
    .limit(1)
    .scalar_subquery(),
    expire_on_flush=False,
)


class SeatRow(Base):
    """Who sat in a game. The figures are derived from its hands once it is finished."""

    __tablename__ = "seats"
    __table_args__ = _STORED_BY_KEY

    game_id: Mapped[str] = mapped_column(
        ForeignKey("games.id", ondelete="CASCADE"), primary_key=True
    )
    player_id: Mapped[str] = mapped_column(
        ForeignKey("players.id", ondelete="CASCADE"), primary_key=True, index=True
    )
    position: Mapped[int]
    total: Mapped[int | None]
    rank: Mapped[int | None]
    # This is null until the game is finished, and for a player who never took part.
    figures: Mapped[SeatFigures | None] = mapped_column(JSON(none_as_null=True))

    player: Mapped[Player] = relationship(lazy="joined", innerjoin=True, viewonly=True)


class ChangeRow(Base):
    """One entry in a game's record: the parts that differed before and after."""

    __tablename__ = "changes"
    __table_args__ = _STORED_BY_KEY

    game_id: Mapped[str] = mapped_column(
        ForeignKey("games.id", ondelete="CASCADE"), primary_key=True
    )
    version: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    at: Mapped[datetime] = mapped_column(Instant, default=now)
    kind: Mapped[str] = mapped_column(String(32))
    round_number: Mapped[int | None]
    reverts: Mapped[int | None]
    # This is the player whose phone made the change, if the phone said so.
    made_by: Mapped[str | None] = mapped_column(Id)
    before: Mapped[Parts] = mapped_column(PartsAsJson)
    after: Mapped[Parts] = mapped_column(PartsAsJson)
