"""Putting a backup in the place of the SQLite database.

A sound database has its rows replaced in one transaction, so that a running server sees the old
state or the new. Any other file is replaced by one rename. Either way a kill leaves a database.
"""

import secrets
import shutil
import sqlite3
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from lama_scorer.errors import SetupError
from lama_scorer.files import PRIVATE, whole_file

from .backups import Backups
from .columns import new_id, new_key
from .database import Base
from .migrating import migrate
from .sqlite_files import (
    flaw_of,
    is_blank,
    make_private,
    migrated_copy,
    open_existing,
    side_files,
    sqlite_url,
)

_SQLITE_HEADER = b"SQLite format 3\x00"
_UNTOUCHED = "Nothing was changed."
_COUNTS = "SELECT (SELECT count(*) FROM groups), count(*) FROM games WHERE NOT deleted"
_WORKING_KEYS = "SELECT group_id, role, key FROM group_keys"
_REPLACED_KEYS = "SELECT key FROM replaced_keys"


class Restored(NamedTuple):
    groups: int
    games: int
    replaced: Path | None  # The earlier database is kept here.
    dead_keys: int  # This many of the backup's keys have been replaced since.


class Keys(NamedTuple):
    working: dict[tuple[str, str], str]  # They are listed by group and role.
    replaced: set[str]


def restore(backup: Path, backups: Backups) -> Restored:
    try:
        _check(backup)
        with open_existing(backup) as file, migrated_copy(file) as incoming:
            put_in_place = _replace_file if flaw_of(backups.database) else _replace_rows
            replaced, dead_keys = put_in_place(incoming, backups)
            groups, games = incoming.execute(_COUNTS).fetchone()
    except (OSError, sqlite3.Error) as error:
        raise SetupError(f"The backup could not be restored: {error}.") from error
    make_private(backups.database)
    return Restored(groups, games, replaced, dead_keys)


def keys_in(database: Path) -> Keys:
    """Reads a database's keys, as far as the file can still be read."""
    keys = Keys({}, set())
    with suppress(OSError, sqlite3.Error, UnicodeDecodeError):
        if not is_blank(database):
            with open_existing(database) as file:
                for group, role, key in file.execute(_WORKING_KEYS):
                    keys.working[group, role] = key
                keys.replaced.update(key for (key,) in file.execute(_REPLACED_KEYS))
    return keys


def _check(backup: Path) -> None:
    with backup.open("rb") as file:
        if file.read(len(_SQLITE_HEADER)) != _SQLITE_HEADER:
            raise SetupError(
                f"{backup} is not a backup. {_UNTOUCHED} "
                "An exported file is brought in with: lama-scorer import FILE"
            )
    if flaw := flaw_of(backup):
        raise SetupError(f"{backup} {flaw}. {_UNTOUCHED}")


def _replace_rows(incoming: sqlite3.Connection, backups: Backups) -> tuple[Path, int]:
    migrate(sqlite_url(backups.database), before=backups.before_migration)
    with open_existing(backups.database) as live:
        live.execute("BEGIN IMMEDIATE")
        kept = backups.write(backups.new_path("before-restore", backups.beside))
        dead_keys = _settle_keys(incoming, backups)
        _outdate_games(incoming, live.execute("SELECT id, update_count, version FROM games"))
        for table in Base.metadata.sorted_tables:
            columns = ", ".join(f"[{column.name}]" for column in table.columns)
            values = ", ".join("?" for _ in table.columns)
            rows = incoming.execute(f"SELECT {columns} FROM [{table.name}]")
            live.execute(f"DELETE FROM [{table.name}]")
            live.executemany(f"INSERT INTO [{table.name}] ({columns}) VALUES ({values})", rows)
        live.execute("COMMIT")
    return kept, dead_keys


def _replace_file(incoming: sqlite3.Connection, backups: Backups) -> tuple[Path | None, int]:
    """Replaces a database that is missing, damaged or too new, and keeps a copy of its files."""
    database, kept = backups.database, None
    if not is_blank(database) and _is_open_elsewhere(database):
        raise SetupError(f"Stop the server, then restore again. {_UNTOUCHED}")
    dead_keys = _settle_keys(incoming, backups)
    _outdate_games(incoming, [])
    if old_files := [path for path in (database, *side_files(database)) if path.exists()]:
        kept = backups.new_path("before-restore", backups.beside)
    for path in old_files:
        with whole_file(
            Path(f"{kept}{path.name.removeprefix(database.name)}"), PRIVATE
        ) as temporary:
            shutil.copyfile(path, temporary)
    with whole_file(database, PRIVATE) as temporary:
        with open_existing(temporary) as new:
            incoming.backup(new)
        for path in side_files(database):  # SQLite would mix the old log into the new file.
            path.unlink()
    return kept, dead_keys


def _is_open_elsewhere(database: Path) -> bool:
    try:
        with open_existing(database, timeout=0) as file:
            file.execute("PRAGMA locking_mode = EXCLUSIVE")
            file.execute("BEGIN EXCLUSIVE")
    except sqlite3.DatabaseError as error:
        return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
    return False


def _settle_keys(incoming: sqlite3.Connection, backups: Backups) -> int:
    """Gives every role its newest key that no database or backup knows to be replaced.

    Returns how many of the incoming keys had to go.
    """
    files = [backups.database, *(backup.path for backup in backups.newest_first())]
    known = [keys_in(file) for file in files]
    replaced = {key for (key,) in incoming.execute(_REPLACED_KEYS)}
    replaced.update(*(keys.replaced for keys in known))
    changed = 0
    for group, role, own in incoming.execute(_WORKING_KEYS).fetchall():
        newer = (keys.working[group, role] for keys in known if (group, role) in keys.working)
        key = next((key for key in (*newer, own) if key not in replaced), None) or new_key()
        if key != own:
            # A pending handover would give the new key to the holder of an even older one.
            change = "UPDATE group_keys SET key = ?, handover = NULL WHERE key = ?"
            incoming.execute(change, (key, own))
            replaced.add(own)
            changed += 1
    incoming.executemany("INSERT OR IGNORE INTO replaced_keys VALUES (?)", zip(replaced))
    return changed


def _outdate_games(incoming: sqlite3.Connection, present: Iterable[tuple[str, int, int]]) -> None:
    """Raises each game's counters above the present ones, so that no phone's old ETag can match.

    The update count also rises by a random amount, as the present ones may be unknown.
    """
    incoming.executemany(
        "UPDATE games SET update_count = max(update_count, :updates), "
        "version = CASE WHEN :version > version THEN :version + 1 ELSE version END WHERE id = :id",
        ({"id": id, "updates": updates, "version": version} for id, updates, version in present),
    )
    rise = 1000 + secrets.randbelow(100_000)
    incoming.execute("UPDATE games SET update_count = update_count + ?", (rise,))
    incoming.execute("UPDATE groups SET history_stamp = ?", (new_id(),))
