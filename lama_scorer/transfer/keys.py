"""The keys by which a file's game is known again. A stored game lists its keys in `source_key`.

Games hold these keys for good, so the way in which they are made must never change.
"""

import hashlib
import re
from collections.abc import Sequence
from datetime import date

from lama_scorer.scorebook.identity import own_key, uuid_of

MAX_KEYS = 8
KEY_SHAPE = r"(play|bgg|content):[0-9a-z.-]{1,60}"

_UUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")


def play_key(written_uuid: str) -> str:
    uuid = written_uuid.strip().lower()
    return f"play:{uuid if _UUID.fullmatch(uuid) else uuid_of(f'play {uuid}')}"


def bgg_key(play_id: int) -> str:
    return f"bgg:{play_id}"


def content_key(*content: object) -> str:
    """For a game without an id. `content` is made of strings, numbers, None, lists and tuples."""
    return f"content:{hashlib.sha256(ascii(content).encode()).hexdigest()[:32]}"


def sheet_key(night: date | None, players: Sequence[str], totals: Sequence[Sequence[int]]) -> str:
    """By the night, the names as written, and the totals after each round."""
    key = content_key(str(night))
    for after in totals:
        key = content_key(key, sorted(zip(players, after, strict=True)))
    return key


def is_content_key(key: str) -> bool:
    return key.startswith("content:")


def stored_keys(source_key: str | None) -> list[str]:
    """The first releases put a count after a content key, as in `.2`, which is not needed."""
    return [key.partition(".")[0] for key in (source_key or "").split()]


def play_uuid(game_id: str, source_key: str | None) -> str:
    """A play that came from BG Stats goes back under the uuid that it has there."""
    keys = [*stored_keys(source_key), own_key(game_id)]
    return next(key.removeprefix("play:") for key in keys if key.startswith("play:"))


def bgg_play_id(source_key: str | None) -> int | None:
    found = re.search(r"\bbgg:([0-9]{1,15})(?!\S)", source_key or "")
    return int(found[1]) if found else None
