"""A file that was imported, so that it can be undone as a whole."""

from datetime import datetime
from typing import Any, NotRequired, TypedDict

from sqlalchemy import JSON
from sqlalchemy.orm import Mapped, mapped_column

from ..columns import Id, Instant, new_id, now
from ..database import Base
from .groups import owning_group


class ImportedSettings(TypedDict):
    """Each as it was before, and as it was imported."""

    timezone: list[str]
    house_rules: list[dict[str, int]]


class UpdatedGame(TypedDict):
    """A game that was here already, as it stood before an import added to it or corrected it."""

    version: int
    source_key: str | None
    aliases: dict[str, Any]
    played_at: str


class Additions(TypedDict):
    """What an import brought, as it came in: undoing spares whatever has been changed since."""

    versions: dict[str, int]  # by game id
    nights: list[dict[str, str | None]]
    settings: NotRequired[ImportedSettings]
    updated: NotRequired[dict[str, UpdatedGame]]  # by game id
    # The first releases replaced a corrected game: from the new game's id to that of the old one.
    replaced: NotRequired[dict[str, str]]
    seasons: NotRequired[list[dict[str, str]]]
    house_rulings: NotRequired[list[dict[str, str]]]
    former_ids: NotRequired[list[str]]
    former_names: NotRequired[dict[str, str | None]]  # from a name's key to whose it was before
    headings: NotRequired[dict[str, str | None]]  # each one's role as it was before
    marks: NotRequired[dict[str, dict[str, bool | str | None]]]  # by player id, as they were before


class Import(Base):
    __tablename__ = "imports"

    id: Mapped[str] = mapped_column(Id, primary_key=True, default=new_id)
    group_id: Mapped[str] = mapped_column(owning_group(), index=True)
    created_at: Mapped[datetime] = mapped_column(Instant, default=now)
    format: Mapped[str]
    game_count: Mapped[int]
    additions: Mapped[Additions] = mapped_column(JSON, deferred=True)
