"""Noticing that the SQLite database is damaged or emptied, and keeping everybody out of it.

A write could make the damage worse, and would be lost with the restore; a refused round waits on
its phone. The server holds no connection meanwhile, so the host can restore a backup without
stopping it.
"""

import logging
import math
import os
import shlex
import sqlite3
import subprocess
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Self

from sqlalchemy import Engine, event
from sqlalchemy.exc import DisconnectionError
from sqlalchemy.pool import ConnectionPoolEntry

from lama_scorer.errors import Refusal, Unavailable
from lama_scorer.files import PRIVATE
from lama_scorer.i18n import N_

from .backups import Backups
from .migrating import migrate
from .restore import keys_in
from .sqlite_files import Flaw, file_state, flaw_of, is_blank, make_private, sqlite_url

logger = logging.getLogger("lama_scorer")


class _RestoreThis(Refusal):
    template = N_("The host can bring back the newest good backup with: %(command)s")


class _NothingToRestore(Refusal):
    template = N_("No good backup was found. With one from elsewhere, run: %(command)s")


def restore_advice(backup: Path | None) -> Refusal:
    as_typed = subprocess.list2cmdline if os.name == "nt" else shlex.join
    command = as_typed(["lama-scorer", "restore", str(backup or "FILE")])
    return (_RestoreThis if backup else _NothingToRestore)(command=command)


class DatabaseFault(Unavailable):
    def __init__(self, backup: Path | None) -> None:
        super().__init__(advice=restore_advice(backup))
        self.backup = backup

    def without_folders(self) -> Self:
        """No key can be checked now, so anybody may read this. `restore` finds a bare name."""
        return type(self)(self.backup and Path(self.backup.name))


class DatabaseDamaged(DatabaseFault):
    code = "database_damaged"
    template = N_("The database with the games is damaged. %(advice)s")


class DatabaseEmptied(DatabaseFault):
    code = "database_emptied"
    template = N_(
        "The database with the games is empty or missing, but has been in use. "
        "To start afresh, move its backups away and restart lama-scorer. %(advice)s"
    )


class DatabaseWatch:
    def __init__(self, backups: Backups) -> None:
        self.backups, self.database = backups, backups.database
        self.fault: DatabaseFault | None = None
        self._engine: Engine | None = None
        self._examined_state: object = None
        self._examined_at = -math.inf
        self._lock = threading.RLock()

    def examine(self) -> DatabaseFault | None:
        """Reads the whole database. A sound one is made private, and migrated if it must be."""
        with self._lock:
            state, earlier = file_state(self.database), self.fault
            fault = self._find_fault()
            if not fault:
                if not self.database.exists():
                    self.database.touch(PRIVATE)
                make_private(self.database)
                migrate(sqlite_url(self.database), before=self.backups.before_migration)
            self.fault, self._examined_state, self._examined_at = fault, state, time.monotonic()
            if fault and self._engine:
                self._engine.pool.dispose()
                if not earlier:
                    logger.error("%s", fault)
            return fault

    def present_fault(self, max_age_seconds: float = math.inf) -> DatabaseFault | None:
        """Returns the fault, and examines the file again only if it has changed.

        That is cheap after most saves, because they go to SQLite's log and leave the file as it is.
        """
        with self._lock:
            is_recent = time.monotonic() - self._examined_at < max_age_seconds
            is_known = is_recent and file_state(self.database) == self._examined_state
            return self.fault if is_known else self.examine()

    def newest_good_backup(self) -> Path | None:
        """Finds the newest backup that is sound and holds at least one group."""
        for backup in self.backups.newest_first():
            with suppress(OSError, sqlite3.Error):
                if keys_in(backup.path).working and not flaw_of(backup.path):
                    return backup.path
        return None

    def guard(self, engine: Engine) -> None:
        self._engine = engine
        event.listen(engine, "do_connect", self._admit)
        event.listen(engine, "checkout", self._drop_if_outdated)
        event.listen(engine, "checkin", self._close_if_faulty)

    def _find_fault(self) -> DatabaseFault | None:
        flaw = flaw_of(self.database)
        if flaw is Flaw.DAMAGED:
            return DatabaseDamaged(self.newest_good_backup())
        if flaw is Flaw.NO_TABLES and (self._engine or self.backups.newest_first()):
            return DatabaseEmptied(self.newest_good_backup())
        return None

    def _file_id(self) -> int | None:
        return None if is_blank(self.database) else self.database.stat().st_ino

    def _admit(self, _dialect: object, entry: ConnectionPoolEntry, *_arguments: object) -> None:
        entry.info["file"] = self._file_id()
        if (self.fault or entry.info["file"] is None) and (fault := self.present_fault()):
            raise fault.with_traceback(None)

    def _drop_if_outdated(self, _raw: object, entry: ConnectionPoolEntry, _proxy: object) -> None:
        """Drops the connection, as SQLite would go on writing to a deleted or replaced file."""
        if self.fault or entry.info["file"] != self._file_id():
            raise DisconnectionError

    def _close_if_faulty(self, _raw: object, entry: ConnectionPoolEntry) -> None:
        if self.fault:
            entry.invalidate()
