"""Checked copies of the SQLite database: making them, putting them in order and thinning them.

A backup is named like `lama-daily-20260306-193000-n42.sqlite3`: its kind, the time in UTC, and a
number above that of every other backup. Only the number says which is newer, as clocks go wrong.
"""

import errno
import filecmp
import os
import re
import shutil
import sqlite3
from collections.abc import Callable, Hashable
from contextlib import suppress
from datetime import UTC, date, datetime
from itertools import groupby
from pathlib import Path
from typing import Literal, NamedTuple

from lama_scorer.config import settings
from lama_scorer.errors import SetupError, Unavailable
from lama_scorer.files import PRIVATE, whole_file
from lama_scorer.i18n import N_

from .columns import now
from .database import WILL_COMMIT, db
from .sqlite_files import Flaw, copy_database, error_name, flaw_of, side_files

DAYS_KEPT, MONTHS_KEPT = 14, 12  # These apply to the daily backups.
# These apply to the backups that are made before each kind of change.
CHANGES_KEPT, DAYS_OF_CHANGES_KEPT = 10, 7
_ROOM_TO_PLAY_ON = 5_000_000  # SQLite's log alone grows to 4 MB.
_TIME_FORMAT = "%Y%m%d-%H%M%S"
# Backups of the first release have no number.
_NAME = re.compile(r"(?P<kind>.+)-(?P<time>\d{8}-\d{6})(-n(?P<number>\d+)|-\d+)?")


class Backup(NamedTuple):
    number: int
    made_at: datetime
    kind: str
    path: Path


class BackupFailed(SetupError):
    def __init__(self, target: Path, cause: Exception) -> None:
        reason = getattr(cause, "strerror", None) or cause
        super().__init__(f"The backup {target} could not be written: {reason}.")
        self.cause = cause


class UnsoundDatabase(SetupError):
    def __init__(self, database: Path) -> None:
        super().__init__(f"The database {database} is damaged or empty, so no backup was made.")


class NoBackupFirst(Unavailable):
    code = "backup_failed"
    template = N_(
        "Nothing was changed, as no backup could be made first. "
        "Check that the disk for backups is there and has room."
    )


class Backups:
    """The backups of one database. Those before a migration or a restore always lie beside it."""

    def __init__(self, database: Path, folder: Path | None = None) -> None:
        self.database = database
        self.beside = database.parent / "backups"
        self.folder = folder or self.beside

    def newest_first(self) -> list[Backup]:
        """Lists the backups, except the databases that somebody chose to replace by a restore."""
        return [backup for backup in self._all() if backup.kind != "before-restore"]

    def new_path(self, kind: str, folder: Path) -> Path:
        number = 1 + max((backup.number for backup in self._all(folder)), default=0)
        path = folder / f"{kind}-{now():{_TIME_FORMAT}}-n{number}.sqlite3"
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise BackupFailed(path, error) from error
        return path

    def write(self, target: Path, unless_same_as: Path | None = None) -> Path:
        """The file appears only once it has passed the check, and only its owner can read it."""
        try:
            with whole_file(target, PRIVATE) as temporary:
                copy_database(self.database, temporary)
                if unless_same_as and _is_same(temporary, unless_same_as):
                    temporary.unlink()
                    return unless_same_as
                if flaw_of(temporary) in (Flaw.DAMAGED, Flaw.NO_TABLES):
                    raise UnsoundDatabase(self.database)
        except (OSError, sqlite3.Error, UnicodeDecodeError) as error:
            if error_name(error).startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
                raise UnsoundDatabase(self.database) from error
            raise BackupFailed(target, error) from error
        return target

    def before_migration(self) -> None:
        self.write(self.new_path("before-migration", self.beside))

    def add(self, kind: str, worth_keeping: Callable[[list[Backup]], list[Backup]]) -> None:
        """Makes a backup unless nothing has changed, and deletes those not `worth_keeping`."""
        target = self.new_path(kind, self.folder)
        files = (self.database, *side_files(self.database))
        size = sum(path.stat().st_size for path in files)
        if shutil.disk_usage(self.folder).free < size + _ROOM_TO_PLAY_ON:
            raise BackupFailed(target, OSError(errno.ENOSPC, os.strerror(errno.ENOSPC)))
        self.write(target, next((backup.path for backup in self._of_kind(kind)), None))
        existing = self._of_kind(kind)
        for backup in set(existing) - set(worth_keeping(existing)):
            backup.path.unlink(missing_ok=True)

    def _of_kind(self, kind: str) -> list[Backup]:
        return [b for b in self._all() if b.kind == kind and b.path.parent == self.folder]

    def _all(self, *other_folders: Path) -> list[Backup]:
        found: list[Backup] = []
        for folder in {self.folder, self.beside, *other_folders}:
            with suppress(OSError):  # A disk that is unplugged holds no backups.
                found += map(_described, filter(Path.is_file, folder.glob("[!.]*.sqlite3")))
        return sorted(found, reverse=True)


def back_up_before(change: Literal["delete", "merge", "undo"]) -> None:
    """Call this in the write transaction of a change that cannot be undone, once it is valid.

    The backup holds what was last committed. If it cannot be made, the change is refused.
    """
    database = settings().sqlite_path
    if database and db.session.info[WILL_COMMIT]:
        try:
            Backups(database, settings().backup_dir).add(f"before-{change}", latest_changes)
        except (BackupFailed, OSError) as error:
            raise NoBackupFirst from error


def days_then_months(newest_first: list[Backup]) -> list[Backup]:
    """Keeps the last backup of each of the latest days, and of each of the months before them."""
    days = [day[0] for day in _runs(newest_first, _day)]
    months = _runs(days[DAYS_KEPT:], lambda backup: _day(backup).replace(day=1))
    return days[:DAYS_KEPT] + [month[0] for month in months[:MONTHS_KEPT]]


def latest_changes(newest_first: list[Backup]) -> list[Backup]:
    """Keeps the latest backups, and the first of each recent day, which undoes that whole day."""
    days = _runs(newest_first, _day)[:DAYS_OF_CHANGES_KEPT]
    return newest_first[:CHANGES_KEPT] + [day[-1] for day in days]


def _runs(backups: list[Backup], period: Callable[[Backup], Hashable]) -> list[list[Backup]]:
    """Groups backups by period. Empty periods do not count, so a long pause loses no backup."""
    return [list(run) for _, run in groupby(backups, period)]


def _day(backup: Backup) -> date:
    return backup.made_at.astimezone().date()


def _described(path: Path) -> Backup:
    """Reads a backup's time from its name if it can, as copying a folder changes file times."""
    with suppress(ValueError):
        if name := _NAME.fullmatch(path.stem):
            made_at = datetime.strptime(name["time"], _TIME_FORMAT).replace(tzinfo=UTC)
            return Backup(int(name["number"] or 0), made_at, name["kind"], path)
    return Backup(0, datetime.fromtimestamp(path.stat().st_mtime, UTC), "", path)


def _is_same(temporary: Path, earlier: Path) -> bool:
    """Compares two files, of which another worker may just have deleted the earlier."""
    return earlier.exists() and filecmp.cmp(temporary, earlier, shallow=False)
