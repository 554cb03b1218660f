"""Scoring speaks English; a caller with a message catalogue passes its own `translate`."""

from collections.abc import Callable

Translate = Callable[[str], str]


def N_(message: str) -> str:
    """Mark a message for extraction, to be translated when it is shown."""
    return message
