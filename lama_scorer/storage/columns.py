"""Column types and defaults that the models share."""

import secrets
import time
import zlib
from datetime import UTC, datetime

from sqlalchemy import DateTime, Dialect, LargeBinary, String, TypeDecorator

Id = String(32)
_KEY_BYTES = 18


def new_id() -> str:
    """Makes an id that sorts by time of creation, which keeps games with equal starts in order."""
    return f"{time.time_ns() // 1000:013x}{secrets.token_hex(4)}"


def new_key() -> str:
    return secrets.token_urlsafe(_KEY_BYTES)


def now() -> datetime:
    return datetime.now(UTC)


class Instant(TypeDecorator[datetime]):
    """An aware datetime, which is stored as naive UTC because SQLite has no time zones."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


class Compressed(TypeDecorator[bytes]):
    impl = LargeBinary
    cache_ok = True

    def process_bind_param(self, value: bytes | None, dialect: Dialect) -> bytes | None:
        return value and zlib.compress(value)

    def process_result_value(self, value: bytes | None, dialect: Dialect) -> bytes | None:
        return value and zlib.decompress(value)
