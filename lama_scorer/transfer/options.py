"""What the importer may be told, where a file does not say."""

import datetime
from collections.abc import Mapping
from dataclasses import dataclass, field

from lama_scorer.scoring import CLASSIC, USUAL_FINISH

CHOICES = {
    "numbers": ("points", "totals"),
    "plus": ("cards", "sum"),
    "date_order": ("day_first", "month_first"),
}


@dataclass(frozen=True)
class Options:
    numbers: str | None = None
    plus: str | None = None
    date_order: str | None = None
    date: datetime.date | None = None  # of the games that have none of their own
    edition: str = CLASSIC.id
    finish_at: int = USUAL_FINISH
    # From a name in the file to the name or id of the player who is meant.
    players: Mapping[str, str] = field(default_factory=dict)
    # How many games the report lists; by default all.
    listed: int | None = None
