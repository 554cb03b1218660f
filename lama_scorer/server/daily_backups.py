"""The daily backup, which a running server renews every few minutes while anything changes."""

import atexit
import logging
import threading
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from flask import Flask, current_app

from lama_scorer.config import settings
from lama_scorer.errors import SetupError
from lama_scorer.files import is_out_of_room
from lama_scorer.i18n import _
from lama_scorer.storage.backups import BackupFailed, UnsoundDatabase, days_then_months
from lama_scorer.storage.columns import now
from lama_scorer.storage.sqlite_files import error_name, file_state
from lama_scorer.storage.watch import DatabaseWatch

SECONDS_BETWEEN_BACKUPS = 5 * 60
logger = logging.getLogger("lama_scorer")


class DailyBackups:
    def __init__(self, watch: DatabaseWatch) -> None:
        self.watch = watch
        self.failure: Exception | None = None  # This is the error of the latest attempt.
        self.thread: threading.Thread | None = None
        self._saved_state: object = None
        self._lock = threading.Lock()
        self._stopping = threading.Event()

    def start(self) -> None:
        """Starts the thread that makes the backups, unless it is running already."""
        if self.thread is None:
            self.thread = threading.Thread(target=self._run, name="backups", daemon=True)
            self.thread.start()
            atexit.register(self.stop)

    def stop(self) -> None:
        """Makes a last backup, as a laptop serves for one evening only."""
        atexit.unregister(self.stop)
        self._stopping.set()
        self.update()

    def update(self) -> None:
        """Makes a backup if there is anything new. A failure is kept to be shown, never raised."""
        with self._lock:
            try:
                self._back_up()
            except Exception as error:
                if type(error) is not type(self.failure):  # It is logged once, not on every try.
                    is_foreseen = isinstance(error, SetupError)
                    logger.error("The daily backup failed. %s", error, exc_info=not is_foreseen)
                self.failure = error

    def _run(self) -> None:
        self.update()
        while not self._stopping.wait(SECONDS_BETWEEN_BACKUPS):
            self.update()

    def _back_up(self) -> None:
        database = self.watch.database
        # With the date in it, even an idle database is checked once a day.
        state = (now().date(), file_state(database), file_state(Path(f"{database}-wal")))
        if state == self._saved_state or self.watch.present_fault():
            return
        try:
            self.watch.backups.add(f"{database.stem}-daily", days_then_months)
        except UnsoundDatabase:
            self.watch.examine()
            raise
        self._saved_state, self.failure = state, None


@dataclass(frozen=True)
class BackupStatus:
    automatic: bool
    last_made_at: datetime | None = None
    failure: str | None = None
    folder: Path | None = None


def init_daily_backups(app: Flask) -> None:
    if watch := app.extensions.get("database_watch"):
        app.extensions["daily_backups"] = DailyBackups(watch)


def daily_backups() -> DailyBackups | None:
    """Returns None on PostgreSQL, which has its own tools for backups."""
    daily: DailyBackups | None = current_app.extensions.get("daily_backups")
    return daily


def backup_status() -> BackupStatus:
    daily = daily_backups()
    if daily is None:
        return BackupStatus(automatic=False)
    backups = daily.watch.backups
    return BackupStatus(
        automatic=daily.thread is not None,
        last_made_at=next((backup.made_at for backup in backups.newest_first()), None),
        failure=_in_words(daily.failure) if daily.failure else None,
        # Where any visitor can become a host, the server's folders are none of their business.
        folder=None if settings().open_signup else backups.folder,
    )


def _in_words(failure: Exception) -> str:
    cause = failure.cause if isinstance(failure, BackupFailed) else failure
    if is_out_of_room(cause) or error_name(cause) == "SQLITE_FULL":
        return _("The latest backup failed, as the disk for backups is full.")
    if isinstance(cause, OSError):
        return _("The latest backup failed, as its folder cannot be written to.")
    return _("The latest backup failed. The server’s log says why.")
