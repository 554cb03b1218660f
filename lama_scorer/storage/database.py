"""The engine, set up for durability, and the transactions that everything runs in.

All that a session reads comes from one snapshot, until it writes or ends.
"""

import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import Any

from flask import Flask
from flask_sqlalchemy import SQLAlchemy
from sqlalchemy import URL, Connection, MetaData, event, text
from sqlalchemy.orm import DeclarativeBase

from lama_scorer.errors import SetupError, Unavailable
from lama_scorer.i18n import N_

LOCK_WAIT_SECONDS = 5
# During a write, `session.info` says which group it is for, and whether it is more than a dry run.
WRITING_FOR, WILL_COMMIT = "writing_for", "will_commit"
_LARGEST_IDLE_WAL = 4 * 2**20


class Base(DeclarativeBase):
    # SQLite drops unnamed constraints when a migration rebuilds a table.
    metadata = MetaData(
        naming_convention={
            "pk": "pk_%(table_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
            "ck": "ck_%(table_name)s_%(constraint_name)s",
        }
    )


db = SQLAlchemy(model_class=Base, session_options={"expire_on_commit": False})

# SQLite lets waiting writers sleep and retry; queueing them here is much fairer.
_sqlite_writer = threading.RLock()
# This is set for each transaction, as a connection pooler hands the connection on afterwards.
_LIMIT_WAITING = text(f"SET LOCAL lock_timeout = '{LOCK_WAIT_SECONDS}s'")
_LOCK_GROUP = text("SELECT pg_advisory_xact_lock(hashtextextended(:group_id, 0))")


class StorageUnavailable(Unavailable):
    code = "storage_unavailable"
    template = N_("The games cannot be reached just now. Try again in a moment.")


def init_database(app: Flask, url: URL) -> None:
    app.config["SQLALCHEMY_DATABASE_URI"] = url
    app.config["SQLALCHEMY_ENGINE_OPTIONS"] = _engine_options(url)
    try:
        db.init_app(app)
    except ImportError as error:
        raise SetupError('PostgreSQL needs its driver: pip install ".[postgres]"') from error
    if url.get_backend_name() == "sqlite":
        with app.app_context():
            event.listen(db.engine, "connect", _set_pragmas)
            event.listen(db.engine, "begin", _begin_on_sqlite)


@contextmanager
def write_transaction(group_id: str = "", *, commit: bool = True) -> Iterator[None]:
    """Makes the block the group's only writer, and commits after it. Blocks must not nest."""
    session, is_sqlite = db.session(), db.engine.dialect.name == "sqlite"
    session.rollback()  # What was read before the lock may have changed since.
    with sqlite_write_lock() if is_sqlite else nullcontext():
        session.info.update({WRITING_FOR: group_id, WILL_COMMIT: commit})
        try:
            if is_sqlite:
                session.connection(execution_options={"begin": "BEGIN IMMEDIATE"})
            else:
                # With the usual isolation, we would read a snapshot from before the lock was
                # granted.
                session.connection(execution_options={"isolation_level": "READ COMMITTED"})
                session.execute(_LIMIT_WAITING)
                session.execute(_LOCK_GROUP, {"group_id": group_id})
            yield
            if commit:
                session.commit()
        finally:
            session.rollback()
            del session.info[WRITING_FOR], session.info[WILL_COMMIT]


@contextmanager
def sqlite_write_lock() -> Iterator[None]:
    if not _sqlite_writer.acquire(timeout=LOCK_WAIT_SECONDS):
        raise StorageUnavailable
    try:
        yield
    finally:
        _sqlite_writer.release()


def _engine_options(url: URL) -> dict[str, Any]:
    options = {
        "pool_size": 10,
        "pool_timeout": LOCK_WAIT_SECONDS,
        "hide_parameters": True,  # Parameters may hold keys, which must stay out of logged errors.
    }
    if url.get_backend_name() == "sqlite":
        # The driver would begin no transaction for reading, so `_begin_on_sqlite` does.
        return options | {"connect_args": {"isolation_level": None, "timeout": LOCK_WAIT_SECONDS}}
    return options | {
        "isolation_level": "REPEATABLE READ",
        "pool_pre_ping": True,
        # Prepared statements do not survive a connection pooler.
        "connect_args": {"connect_timeout": LOCK_WAIT_SECONDS, "prepare_threshold": None},
    }


def _begin_on_sqlite(connection: Connection) -> None:
    connection.exec_driver_sql(connection.get_execution_options().get("begin", "BEGIN"))


def _set_pragmas(raw: sqlite3.Connection, _record: object) -> None:
    raw.execute("PRAGMA foreign_keys = ON")
    raw.execute("PRAGMA synchronous = FULL")
    raw.execute("PRAGMA fullfsync = ON")  # Otherwise macOS leaves a write in the disk's cache.
    raw.execute(f"PRAGMA journal_size_limit = {_LARGEST_IDLE_WAL}")
    # Switching to WAL ignores the busy timeout, so workers that start together must retry.
    deadline = time.monotonic() + LOCK_WAIT_SECONDS
    while True:
        try:
            raw.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.05)
