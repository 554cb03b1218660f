"""A file that was imported, so that it can be undone as a whole."""

from datetime import datetime
from typing import Any

from sqlalchemy import JSON
from sqlalchemy.orm import Mapped, mapped_column

from ..columns import Id, Instant, new_id, now
from ..database import Base
from .groups import owning_group


class Import(Base):
    __tablename__ = "imports"

    id: Mapped[str] = mapped_column(Id, primary_key=True, default=new_id)
    group_id: Mapped[str] = mapped_column(owning_group(), index=True)
    created_at: Mapped[datetime] = mapped_column(Instant, default=now)
    format: Mapped[str]
    game_count: Mapped[int]
    # The version that each game came in at, and the night notes and settings that came along.
    additions: Mapped[dict[str, Any]] = mapped_column(JSON, deferred=True)
