"""The tables. Importing this package registers every one of them."""

from .games import ChangeRow, GameRow, SeatRow
from .groups import Group, GroupKey, Night, Player, Receipt, ReplacedKey
from .imports import Import

__all__ = [
    "ChangeRow",
    "GameRow",
    "Group",
    "GroupKey",
    "Import",
    "Night",
    "Player",
    "Receipt",
    "ReplacedKey",
    "SeatRow",
]
