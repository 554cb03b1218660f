"""Copies of the SQLite database, taken while others go on reading and writing it."""

import os
import sqlite3
import tempfile
from contextlib import closing
from itertools import count
from pathlib import Path

from lama_scorer.errors import SetupError

from .columns import now


def back_up(database: Path, target: Path | None = None, label: str = "lama") -> Path:
    """One self-contained file that only its owner can read, as it holds the groups' keys."""
    try:
        target = target or unused_backup_path(database, label)
        if target.exists():
            raise SetupError(f"{target} exists already. Choose another name for the backup.")
        handle, draft = tempfile.mkstemp(dir=target.parent, suffix=".partial")
        os.close(handle)
        try:
            copy_database(database, Path(draft))
            Path(draft).replace(target)
        finally:
            Path(draft).unlink(missing_ok=True)
    except (OSError, sqlite3.Error) as error:
        reason = getattr(error, "strerror", error)
        raise SetupError(f"The backup {target or ''} could not be written: {reason}.") from error
    return target


def back_up_before_migration(database: Path) -> Path:
    return back_up(database, label="before-migration")


def unused_backup_path(database: Path, label: str) -> Path:
    folder, stem = database.parent / "backups", f"{label}-{now():%Y%m%d-%H%M%S}"
    folder.mkdir(mode=0o700, exist_ok=True)
    paths = (folder / f"{stem}{f'-{n}' if n > 1 else ''}.sqlite3" for n in count(1))
    return next(path for path in paths if not path.exists())


def copy_database(source: Path, target: Path) -> None:
    with closing(open_existing(source)) as original, closing(sqlite3.connect(target)) as copy:
        original.backup(copy)
        copy.execute("PRAGMA journal_mode = DELETE")


def open_existing(database: Path, timeout: float = 30) -> sqlite3.Connection:
    """Never creates the file. Transactions are begun by hand."""
    uri = f"{database.absolute().as_uri()}?mode=rw"
    return sqlite3.connect(uri, uri=True, timeout=timeout, isolation_level=None)
