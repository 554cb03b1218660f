"""The tables. Importing this package registers every one of them.

Start with `games`. `groups` has all else that a group owns, and `imports` what undoing needs.
"""

from .games import ChangeRow, GameRow, SeatRow
from .groups import (
    FormerId,
    FormerName,
    Group,
    GroupKey,
    HouseRuling,
    Night,
    Player,
    Receipt,
    ReplacedKey,
    Season,
)
from .imports import Import

__all__ = [
    "ChangeRow",
    "FormerId",
    "FormerName",
    "GameRow",
    "Group",
    "GroupKey",
    "HouseRuling",
    "Import",
    "Night",
    "Player",
    "Receipt",
    "ReplacedKey",
    "Season",
    "SeatRow",
]
