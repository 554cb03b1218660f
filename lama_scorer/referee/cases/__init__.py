"""The situation that a question names, such as a hand or a play, worked out by scoring.

`words` tags what was typed, `mentions` finds the cards and numbers in it, `reading` gives each of
them a role, and `kinds` has the answers. Start with `reading`.
"""

from .kinds import Case, CheckerStart, FinishCase, FollowCase, HandCase, OutCase, PlayCase
from .reading import ParsedQuestion, read_question

__all__ = [
    "Case",
    "CheckerStart",
    "FinishCase",
    "FollowCase",
    "HandCase",
    "OutCase",
    "ParsedQuestion",
    "PlayCase",
    "read_question",
]
