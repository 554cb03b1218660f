"""Bringing a database up to this release, safely when several processes start at once."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.script import ScriptDirectory
from sqlalchemy import URL, Connection, NullPool, create_engine, inspect
from sqlalchemy.exc import DBAPIError

from lama_scorer.errors import SetupError

_PACKAGE = Path(__file__).parent.parent
# The migrations lie inside the package in a wheel, and beside it in a checkout.
MIGRATIONS = next(
    folder / "migrations"
    for folder in (_PACKAGE, _PACKAGE.parent)
    if (folder / "migrations").is_dir()
)
_MIGRATION_LOCK = 0x1A3A
_WAIT_FOR_OTHERS_SECONDS = 120
_POSTGRES_ARGS = {"client_encoding": "utf8", "prepare_threshold": None}


def known_revisions() -> list[str]:
    """Lists the revisions of this release, newest first."""
    return [script.revision for script in ScriptDirectory(MIGRATIONS).walk_revisions()]


def migrate(url: URL, target: str | None = None, before: Callable[[], None] | None = None) -> None:
    """`before` is called if existing tables are about to change, while nobody else can write."""
    target = target or known_revisions()[0]
    try:
        with _connect(url) as reader:
            _require_utf8(reader)
            if _checked_revision(reader) == target:
                return
        with migration_transaction(url) as connection:
            revision = _checked_revision(connection)
            if revision == target:
                return
            if revision and before:
                before()
            upgrade(connection, target)
    except DBAPIError as error:
        raise SetupError(f"The database {url} cannot be used: {error.orig}") from error


@contextmanager
def migration_transaction(url: URL) -> Iterator[Connection]:
    """Opens one transaction that shuts out other processes that want to migrate.

    Foreign keys stay off on SQLite: rebuilding a table would otherwise delete its child rows.
    """
    with _connect(url) as connection:
        is_sqlite = connection.dialect.name == "sqlite"
        if is_sqlite:
            connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        else:
            connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})")
        yield connection
        if is_sqlite and connection.exec_driver_sql("PRAGMA foreign_key_check").first():
            raise SetupError("A migration would have broken references, and was rolled back.")
        connection.commit()


def upgrade(connection: Connection, target: str = "head") -> None:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, target)


def _connect(url: URL) -> Connection:
    sqlite_args = {"isolation_level": None, "timeout": _WAIT_FOR_OTHERS_SECONDS}
    connect_args = sqlite_args if url.get_backend_name() == "sqlite" else _POSTGRES_ARGS
    return create_engine(url, poolclass=NullPool, connect_args=connect_args).connect()


def _require_utf8(connection: Connection) -> None:
    if connection.dialect.name != "postgresql":
        return
    encoding = connection.exec_driver_sql("SHOW server_encoding").scalar()
    if encoding != "UTF8":
        raise SetupError(
            f"The database {connection.engine.url.database} has the encoding {encoding}, which "
            "cannot hold every name. lama-scorer needs UTF-8. Make such a database with: "
            "createdb --encoding=UTF8 --locale=C --template=template0 NAME"
        )


def _checked_revision(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    query = "SELECT max(version_num) FROM alembic_version"
    revision: str | None = connection.exec_driver_sql(query).scalar()
    if revision and revision not in known_revisions():
        raise SetupError(
            "This database was written by a newer release of lama-scorer, and was left untouched. "
            "Upgrade lama-scorer to open it."
        )
    return revision
