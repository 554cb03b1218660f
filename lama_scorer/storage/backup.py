"""Copies of the SQLite database."""

import sqlite3
from contextlib import closing
from pathlib import Path

from .columns import now


def back_up_before_migration(database: Path) -> Path:
    target = database.parent / "backups" / f"before-migration-{now():%Y%m%d-%H%M%S}.sqlite3"
    target.parent.mkdir(mode=0o700, exist_ok=True)
    with closing(sqlite3.connect(database)) as source, closing(sqlite3.connect(target)) as copy:
        source.backup(copy)
    return target
