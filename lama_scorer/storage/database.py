"""The engine, set up for durability, and the transactions that everything runs in."""

import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import Any

import orjson
from flask import Flask
from flask_sqlalchemy import SQLAlchemy
from sqlalchemy import URL, Connection, MetaData, event, text
from sqlalchemy.orm import DeclarativeBase

from lama_scorer.errors import SetupError, Unavailable
from lama_scorer.i18n import N_

LOCK_WAIT_SECONDS = 5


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
_sqlite_writer = threading.Lock()
_LOCK_GROUP = text("SELECT pg_advisory_xact_lock(hashtextextended(:group_id, 0))")


class StorageUnavailable(Unavailable):
    code = "storage_unavailable"
    template = N_("The server cannot reach its storage just now. Try again in a moment.")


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


def connection() -> Connection:
    """The session's connection, for statements too hot to go through the ORM."""
    session = db.session()
    current: Connection | None = session.info.get("connection")
    if current is None or current.closed:
        current = session.info["connection"] = session.connection()
    return current


@contextmanager
def write_transaction(group_id: str = "", *, commit: bool = True) -> Iterator[None]:
    """Be the group's only writer, and commit to disk on leaving. Blocks must not nest."""
    current = connection()
    is_sqlite = current.dialect.name == "sqlite"
    with _sqlite_turn() if is_sqlite else nullcontext():
        try:
            if is_sqlite:
                current.exec_driver_sql("BEGIN IMMEDIATE")
            else:
                current.execute(_LOCK_GROUP, {"group_id": group_id})
            db.session.expire_all()
            yield
            if commit:
                db.session.commit()
            else:
                db.session.rollback()
        except BaseException:
            db.session.rollback()
            raise


@contextmanager
def read_snapshot() -> Iterator[None]:
    """Let several queries see one state of the database. Writers are not held up."""
    db.session.rollback()
    if db.engine.dialect.name == "sqlite":
        connection().exec_driver_sql("BEGIN")
    else:
        db.session.connection(execution_options={"isolation_level": "REPEATABLE READ"})
    try:
        yield
    finally:
        db.session.rollback()


@contextmanager
def _sqlite_turn() -> Iterator[None]:
    if not _sqlite_writer.acquire(timeout=LOCK_WAIT_SECONDS):
        raise StorageUnavailable
    try:
        yield
    finally:
        _sqlite_writer.release()


def _engine_options(url: URL) -> dict[str, Any]:
    options: dict[str, Any] = {
        "pool_size": 10,
        "pool_timeout": LOCK_WAIT_SECONDS,
        "hide_parameters": True,  # they hold keys, and errors are logged
        "json_serializer": lambda value: orjson.dumps(
            value, option=orjson.OPT_NON_STR_KEYS
        ).decode(),
        "json_deserializer": orjson.loads,
    }
    if url.get_backend_name() == "sqlite":
        connect_args = {"isolation_level": "IMMEDIATE", "timeout": LOCK_WAIT_SECONDS}
    else:
        connect_args = {
            "connect_timeout": LOCK_WAIT_SECONDS,
            "options": f"-c lock_timeout={LOCK_WAIT_SECONDS}s {url.query.get('options', '')}",
        }
    return options | {"connect_args": connect_args}


def _set_pragmas(raw: sqlite3.Connection, _record: object) -> None:
    raw.execute("PRAGMA foreign_keys = ON")
    raw.execute("PRAGMA synchronous = FULL")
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
