"""Opening the app's database, and finding the cause when it fails."""

import logging
import sqlite3
import time
from contextlib import suppress

from flask import Flask, current_app
from sqlalchemy import select
from sqlalchemy.exc import DBAPIError, InterfaceError, OperationalError
from sqlalchemy.exc import TimeoutError as PoolTimeout

from lama_scorer.config import Settings, settings
from lama_scorer.errors import SetupError, Unavailable
from lama_scorer.files import is_out_of_room, write_error
from lama_scorer.i18n import N_

from .backups import Backups
from .database import StorageUnavailable, db, init_database
from .migrating import migrate
from .models import Group
from .sqlite_files import error_name
from .watch import DatabaseWatch

_PASSING_ERRORS = (OperationalError, InterfaceError, PoolTimeout, sqlite3.OperationalError)
_DISK_ERRORS = ("SQLITE_IOERR", "SQLITE_CANTOPEN", "SQLITE_READONLY")
_DAMAGE_ERRORS = ("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_IOERR")
_POSTGRES_DISK_FULL = "53100"
_SECONDS_COUNTED_AS_FULL = 60
_SECONDS_BETWEEN_SUSPICIONS = 60

logger = logging.getLogger("lama_scorer")


class DiskFull(StorageUnavailable):
    template = N_("The host’s disk is full, so nothing can be saved until it has room again.")


class DiskReadOnly(StorageUnavailable):
    template = N_("The host’s disk cannot be written to, so nothing can be saved.")


def open_storage(app: Flask, chosen: Settings) -> None:
    """Opens and migrates the database. A damaged or emptied one refuses all use instead."""
    init_database(app, chosen.database_url)
    if chosen.sqlite_path is None:
        migrate(chosen.database_url)
        return
    watch = DatabaseWatch(Backups(chosen.sqlite_path, chosen.backup_dir))
    app.extensions["database_watch"] = watch
    try:
        watch.examine()
    except (OSError, sqlite3.Error, SetupError) as error:
        if is_out_of_room(write_error(watch.database.parent)):
            raise SetupError(f"The disk of {watch.database} is full. Make room on it.") from error
        if isinstance(error, SetupError):
            raise
        raise SetupError(f"The database {watch.database} cannot be used: {error}") from error
    with app.app_context():
        watch.guard(db.engine)


def database_watch() -> DatabaseWatch | None:
    """Returns None on PostgreSQL, which looks after its own files."""
    watch: DatabaseWatch | None = current_app.extensions.get("database_watch")
    return watch


def known_fault() -> Unavailable | None:
    return watch.fault if (watch := database_watch()) else None


def check_storage() -> None:
    """Raises the refusal that a save would get at this moment, if there is one."""
    if (watch := database_watch()) and (fault := watch.present_fault() or _disk_fault()):
        raise fault.with_traceback(None)
    # We cannot see PostgreSQL's disk, so it counts as full for a while after a refused write.
    if time.monotonic() < current_app.extensions.get("postgres_full_until", 0):
        raise DiskFull
    db.session.execute(select(Group.id).limit(1))


def storage_refusal(error: Exception) -> Unavailable | None:
    """Returns the refusal to answer with, if an unexpected error came from the storage."""
    refusal = named_cause(error)
    if refusal or isinstance(error, _PASSING_ERRORS):
        logger.error("The database failed: %s", getattr(error, "orig", error))
        return refusal or StorageUnavailable()
    return None


def named_cause(error: Exception) -> Unavailable | None:
    """Returns the refusal for a full or read-only disk or damage, if that is the cause."""
    cause = error.orig if isinstance(error, DBAPIError) and error.orig else error
    name = error_name(cause)
    if getattr(cause, "sqlstate", None) == _POSTGRES_DISK_FULL:
        current_app.extensions["postgres_full_until"] = time.monotonic() + _SECONDS_COUNTED_AS_FULL
        return DiskFull()
    if name == "SQLITE_FULL" or is_out_of_room(cause):
        return DiskFull()
    if name.startswith(_DISK_ERRORS) and (fault := _disk_fault()):
        return fault
    if watch := database_watch():
        # A garbled value can raise any error. So can a bug, which must not start a check each time.
        max_age = 0 if name.startswith(_DAMAGE_ERRORS) else _SECONDS_BETWEEN_SUSPICIONS
        with suppress(OSError, sqlite3.Error, SetupError):
            return watch.fault or watch.present_fault(max_age)
    return None


def _disk_fault() -> Unavailable | None:
    database = settings().sqlite_path
    error = write_error(database.parent) if database else None
    if error is None:
        return None
    return DiskFull() if is_out_of_room(error) else DiskReadOnly()
