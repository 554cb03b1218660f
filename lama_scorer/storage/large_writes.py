"""A write of many megabytes, which must leave room for the rounds that follow it."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from sqlalchemy import text

from lama_scorer.config import settings

from .database import StorageUnavailable, db, sqlite_write_lock, write_transaction
from .health import DiskFull
from .sqlite_files import open_existing

_SIZE = text("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
_PAGE_CACHE = 2 * 2**20  # SQLite may hold this much in memory, and write it to its log on commit.
_SECONDS_FOR_READERS = 0.5  # This is short because saves wait while the log is emptied.


@contextmanager
def large_write_transaction(group_id: str, *, commit: bool = True) -> Iterator[None]:
    """Works like `write_transaction`, but refuses a write that the disk has no room for.

    SQLite writes everything twice, first to its log and then to the database, so the log is emptied
    before and after.
    """
    database = settings().sqlite_path
    _empty_log(database)  # On a full disk, a log that still holds rounds could not be emptied.
    try:
        with write_transaction(group_id, commit=commit):
            yield
            if database and commit:
                db.session.flush()
                _require_room(database)
    finally:
        _empty_log(database)


def _require_room(database: Path) -> None:
    growth = db.session.execute(_SIZE).scalar_one() - database.stat().st_size
    if shutil.disk_usage(database.parent).free < growth + min(growth, _PAGE_CACHE):
        raise DiskFull


def _empty_log(database: Path | None) -> None:
    if database is None:
        return
    db.session.rollback()  # Otherwise this session's snapshot holds on to the log.
    with (
        suppress(OSError, sqlite3.Error, StorageUnavailable),
        sqlite_write_lock(),
        open_existing(database, _SECONDS_FOR_READERS) as file,
    ):
        file.execute("PRAGMA wal_checkpoint(TRUNCATE)")
