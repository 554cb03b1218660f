"""Putting a backup in the place of the SQLite database.

The rows are replaced in one transaction, so a running server sees the old state or the new.
"""

import secrets
import shutil
import sqlite3
import tempfile
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import URL

from lama_scorer.errors import SetupError

from . import models  # noqa: F401  (registers the tables)
from .backup import back_up, open_existing, unused_backup_path
from .columns import new_id
from .database import Base
from .migrating import known_revisions, migrate
from .restored_keys import keys_in, settle_keys

_SQLITE_HEADER = b"SQLite format 3\x00"
_SIDE_FILES = ("-wal", "-shm", "-journal")
_UNTOUCHED = "Nothing was changed."


class Restored(NamedTuple):
    groups: int
    games: int
    replaced: Path | None  # where the earlier database is kept
    dead_keys: int  # in the backup, but replaced since


def restore(backup: Path, database: Path) -> Restored:
    try:
        with tempfile.TemporaryDirectory(dir=database.parent) as folder:
            incoming = _checked_copy(backup, Path(folder) / "incoming.sqlite3")
            keys = keys_in(database)
            is_usable = _fault_of(database) is None
            replaced = None if is_usable else _set_aside(database)
            migrate(_url(database))
            with closing(open_existing(database)) as live:
                live.execute("ATTACH ? AS incoming", (str(incoming),))
                live.execute("BEGIN IMMEDIATE")
                if is_usable:
                    replaced, keys = back_up(database, label="before-restore"), keys_in(database)
                dead_keys = settle_keys(live, keys)
                _outdate_what_phones_hold(live)
                _replace_rows(live)
                groups, games = live.execute(_COUNTS).fetchone()
                live.execute("COMMIT")
    except (OSError, sqlite3.Error) as error:
        raise SetupError(f"The backup could not be restored: {error}.") from error
    return Restored(groups, games, replaced, dead_keys)


_COUNTS = """
    SELECT (SELECT count(DISTINCT group_id) FROM main.group_keys), count(*) FROM main.games
    WHERE NOT deleted AND group_id IN (SELECT group_id FROM main.group_keys)
"""


def _checked_copy(backup: Path, copy: Path) -> Path:
    """Checks and migrates a copy, so the backup itself is never written to."""
    with backup.open("rb") as file:
        if file.read(len(_SQLITE_HEADER)) != _SQLITE_HEADER:
            raise SetupError(
                f"{backup} is not a backup. {_UNTOUCHED} "
                "An exported file is brought in with: lama-scorer import FILE"
            )
    shutil.copyfile(backup, copy)
    with suppress(FileNotFoundError):  # a copied data folder has its last writes there
        shutil.copyfile(f"{backup}-wal", f"{copy}-wal")
    if fault := _fault_of(copy):
        raise SetupError(f"{backup} {fault}. {_UNTOUCHED}")
    migrate(_url(copy))
    return copy


def _fault_of(database: Path) -> str | None:
    try:
        with closing(open_existing(database)) as file:
            if file.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
                return "is damaged"
            tables = {name for (name,) in file.execute("SELECT name FROM sqlite_master")}
            if not tables >= {"alembic_version", "group_keys", "games"}:
                return "is not a database of lama-scorer"
            (revision,) = file.execute("SELECT max(version_num) FROM alembic_version").fetchone()
            if revision not in known_revisions():
                return "was written by a newer release of lama-scorer; upgrade to restore it"
            return "is damaged" if file.execute("PRAGMA foreign_key_check").fetchone() else None
    except sqlite3.DatabaseError as error:
        return f"is damaged ({error})"


def _set_aside(database: Path) -> Path | None:
    """For a database that is damaged, or from a newer release: its files are kept as they are."""
    if not database.exists():
        return None
    if _is_open_elsewhere(database):
        raise SetupError(f"Stop the server, then restore again. {_UNTOUCHED}")
    kept = unused_backup_path(database, "before-restore")
    for ending in (*_SIDE_FILES, ""):
        with suppress(FileNotFoundError):
            Path(f"{database}{ending}").replace(f"{kept}{ending}")
    return kept


def _is_open_elsewhere(database: Path) -> bool:
    try:
        with closing(open_existing(database, timeout=0)) as file:
            file.execute("PRAGMA locking_mode = EXCLUSIVE")
            file.execute("BEGIN EXCLUSIVE")
    except sqlite3.DatabaseError as error:
        return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
    return False


def _outdate_what_phones_hold(live: sqlite3.Connection) -> None:
    """Counters that went back would come round again, and make a stale game look current.

    The pulse leaps by chance, as the database that the phones knew may be lost.
    """
    present = "(SELECT {0} FROM main.games AS present WHERE present.id = games.id)"
    pulse, version = present.format("pulse"), present.format("version")
    leap = 1000 + secrets.randbelow(100_000)
    live.execute(f"UPDATE incoming.games SET pulse = max(pulse, ifnull({pulse}, 0)) + ?", (leap,))
    live.execute(f"UPDATE incoming.games SET version = {version} + 1 WHERE {version} > version")
    live.execute("UPDATE incoming.groups SET history_stamp = ?", (new_id(),))


def _replace_rows(live: sqlite3.Connection) -> None:
    for table in Base.metadata.sorted_tables:
        columns = ", ".join(f'"{column.name}"' for column in table.columns)
        # Qualified, or SQLite would take a missing column's name for a string.
        values = ", ".join(f'source."{column.name}"' for column in table.columns)
        live.execute(f'DELETE FROM main."{table.name}"')
        live.execute(
            f'INSERT INTO main."{table.name}" ({columns}) '
            f'SELECT {values} FROM incoming."{table.name}" AS source'
        )


def _url(database: Path) -> URL:
    return URL.create("sqlite", database=str(database))
