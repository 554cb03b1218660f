"""Statements that run on every poll or save.

On SQLite, SQLAlchemy's work around a statement costs ten times the statement. These are
compiled once and then go straight to the driver, in the session's transaction.
"""

import sqlite3
from collections import namedtuple
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from sqlalchemy import Dialect, Insert, Select, Update
from sqlalchemy.exc import DBAPIError
from sqlalchemy.sql import Delete

from .database import connection

Statement = Select[*tuple[Any, ...]] | Insert | Update | Delete
Converter = Callable[[Any], Any] | None


class _Compiled:
    def __init__(self, statement: Statement, dialect: Dialect, names: Sequence[str]) -> None:
        compiled = statement.compile(dialect=dialect, column_keys=list(names))
        self.sql = str(compiled)
        self.inputs: list[tuple[str, Converter]] = [
            (name, compiled.binds[name].type.dialect_impl(dialect).bind_processor(dialect))
            for name in compiled.positiontup or ()
        ]
        columns: Any = statement.selected_columns if isinstance(statement, Select) else {}
        self.row: Any = namedtuple("Row", list(columns.keys()))  # type: ignore[misc]
        self.outputs: list[Converter] = [
            column.type.dialect_impl(dialect).result_processor(dialect, None)
            for column in columns.values()
        ]

    def run(self, driver: Any, values: Mapping[str, Any]) -> list[Any]:
        inputs = [
            convert(values[name]) if convert else values[name] for name, convert in self.inputs
        ]
        try:
            found = driver.execute(self.sql, inputs).fetchall()
        except sqlite3.Error as error:
            raise DBAPIError.instance(self.sql, None, error, sqlite3.Error) from error
        return [
            self.row._make(
                [convert(v) if convert else v for convert, v in zip(self.outputs, row, strict=True)]
            )
            for row in found
        ]


class Prepared:
    """Give every value by name: neither literals nor the columns' defaults are filled in."""

    def __init__(self, statement: Statement) -> None:
        self._statement = statement
        self._by_names: dict[tuple[str, ...], _Compiled] = {}

    def run(self, **values: Any) -> Sequence[Any]:
        """The rows of a select; else none."""
        current = connection()
        if current.dialect.name != "sqlite":
            result = current.execute(self._statement, values)
            return result.all() if isinstance(self._statement, Select) else []
        names = tuple(values)
        if names not in self._by_names:
            self._by_names[names] = _Compiled(self._statement, current.dialect, names)
        return self._by_names[names].run(current.connection.driver_connection, values)

    def first(self, **values: Any) -> Any:
        return next(iter(self.run(**values)), None)
