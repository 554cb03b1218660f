"""Opening, copying and checking SQLite's files, apart from the app's own connections."""

import logging
import os
import shutil
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from enum import StrEnum
from operator import itemgetter
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from sqlalchemy import URL, Connection, Row, StaticPool, create_engine, select, union

from lama_scorer.files import PRIVATE, write_error
from lama_scorer.scoring import replay

from .database import Base
from .migrating import known_revisions, upgrade
from .models import FormerId, Player
from .values import ChangeKind, SeatFigures

# SQLite cannot read a WAL database without a `-shm` file, and these mean that it cannot make one.
_NO_SIDE_FILES = ("SQLITE_CANTOPEN", "SQLITE_READONLY", "SQLITE_IOERR_SHM")
_NOT_THE_FILES_FAULT = (
    *_NO_SIDE_FILES,
    "SQLITE_BUSY",
    "SQLITE_FULL",
    "SQLITE_IOERR_LOCK",
    "SQLITE_IOERR_WRITE",
    "SQLITE_PROTOCOL",
)
# These use a row of each table as the app would, and so raise if the row is garbled.
_READERS: dict[str, Callable[[Row[Any]], object]] = {
    "changes": lambda change: ChangeKind(change.kind),
    "games": lambda row: replay(row.game),
    "groups": lambda group: ZoneInfo(group.timezone),
    "seats": lambda seat: seat.figures and itemgetter(*SeatFigures.__required_keys__)(seat.figures),
}
logger = logging.getLogger("lama_scorer")


class Flaw(StrEnum):
    """Why this release cannot use a file. Each value ends a sentence about that file."""

    DAMAGED = "is damaged"
    NO_TABLES = "is not a database of lama-scorer"
    TOO_NEW = "was written by a newer release of lama-scorer; upgrade to restore it"


def sqlite_url(database: Path) -> URL:
    return URL.create("sqlite", database=str(database))


def error_name(error: BaseException) -> str:
    """Returns SQLite's name for an error, such as SQLITE_FULL, or "" for any other error."""
    return getattr(getattr(error, "orig", error), "sqlite_errorname", "")


def side_files(database: Path) -> list[Path]:
    paths = (Path(f"{database}{ending}") for ending in ("-wal", "-shm", "-journal"))
    return [path for path in paths if path.exists()]


def is_blank(database: Path) -> bool:
    """A blank file must not be opened, as SQLite would discard the `-wal` file beside it."""
    return not database.exists() or not database.stat().st_size


def is_read_only(database: Path) -> bool:
    """Tells whether the database cannot be written, be it for permissions or for a full disk."""
    if not database.exists():
        return False
    return not os.access(database, os.W_OK) or write_error(database.parent) is not None


def file_state(path: Path) -> tuple[int, int, int] | None:
    """Returns a value that differs once the file has been written to or replaced."""
    try:
        found = path.stat()
    except FileNotFoundError:
        return None
    return found.st_ino, found.st_size, found.st_mtime_ns


def make_private(database: Path) -> None:
    """Closes the files to other users, as they hold keys. Later side files inherit the mode."""
    for path in (database, *side_files(database)):
        with suppress(OSError):  # FAT has no modes, and only a file's owner may change them.
            if path.stat().st_mode & 0o007:
                path.chmod(PRIVATE)


def open_existing(database: Path, timeout: float = 30) -> closing[sqlite3.Connection]:
    """The file is opened by its path, as SQLite refuses the URI of a network share."""
    database.stat()  # Connecting would create a missing file.
    return closing(sqlite3.connect(database, timeout=timeout, isolation_level=None))


def copy_database(source: Path, target: Path) -> None:
    """Writes one state of the source to one file, while others go on reading and writing it."""
    try:
        with open_existing(source) as original:
            original.execute("PRAGMA schema_version")  # This fails if it cannot be read at all.
            with closing(sqlite3.connect(target)) as copy:
                original.backup(copy)
    except sqlite3.OperationalError as error:
        if not error_name(error).startswith(_NO_SIDE_FILES):
            raise
        # The folder is read-only or full, and no server has the database open.
        shutil.copyfile(source, target)
        with suppress(FileNotFoundError):
            shutil.copyfile(f"{source}-wal", f"{target}-wal")
    with open_existing(target) as copy:
        copy.execute("PRAGMA journal_mode = DELETE")


@contextmanager
def migrated_copy(file: sqlite3.Connection) -> Iterator[sqlite3.Connection]:
    """Yields a copy with this release's tables. It has no name, so no crash can leave it behind."""
    with closing(sqlite3.connect("", isolation_level=None)) as copy:
        file.backup(copy)
        with _with_models(copy) as connection:
            upgrade(connection)
        yield copy


def flaw_of(database: Path) -> Flaw | None:
    """Reads the whole file. A lock or a full disk is no flaw of the file, and is raised."""
    if is_blank(database):
        return Flaw.NO_TABLES
    try:
        with open_existing(database) as file:
            return _flaw_of(file)
    except (OSError, MemoryError):
        raise
    except Exception as error:  # A garbled value can make its reader fail in any way.
        if error_name(error).startswith(_NOT_THE_FILES_FAULT):
            raise getattr(error, "orig", error) from None
        logger.warning("%s cannot be read: %r", database, error)
        return Flaw.DAMAGED


def _flaw_of(file: sqlite3.Connection) -> Flaw | None:
    tables = dict(file.execute("SELECT name, sql FROM sqlite_master"))
    is_whole = file.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",)
    if not is_whole or file.execute("PRAGMA foreign_key_check").fetchone():
        return Flaw.DAMAGED
    if "alembic_version" not in tables:
        return Flaw.NO_TABLES
    (revision,) = file.execute("SELECT max(version_num) FROM alembic_version").fetchone()
    newest, *older = known_revisions()
    if revision in older:
        with migrated_copy(file) as copy:
            _read_everything(copy)
    elif revision == newest:
        _read_everything(file)
    else:
        return Flaw.TOO_NEW
    return None


def _read_everything(file: sqlite3.Connection) -> None:
    """Decodes every value and scores every game, as SQLite's own check looks inside no value."""
    with _with_models(file) as connection:
        connection.exec_driver_sql("BEGIN")  # Players and games must be of the same moment.
        players = set(connection.scalars(union(select(Player.id), select(FormerId.id))))
        for table in Base.metadata.sorted_tables:
            for row in connection.execute(table.select()):
                if table.name in _READERS:
                    _READERS[table.name](row)
                if table.name == "games" and not players.issuperset(row.game.players):
                    raise LookupError(f"Game {row.id} seats an unknown player.")


def _with_models(file: sqlite3.Connection) -> Connection:
    return create_engine("sqlite://", creator=lambda: file, poolclass=StaticPool).connect()
